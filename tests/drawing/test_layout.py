"""Where nodes go."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.drawing import springs
from explorer.drawing.layout import LAYOUTS, arrange
from explorer.drawing.picture import picture_of
from explorer.network.ego import ego_graph
from explorer.network.view import SETTINGS, View


@pytest.mark.parametrize("layout", SETTINGS["layout"].choices)
@pytest.mark.parametrize("settings", [{}, {"min_ppmi": 20}, {"arrangement": "apart"}])
def test_every_layout_keeps_earlier_on_the_left(demo, layout, settings):
    at = picture_of(ego_graph(demo, View(words=("energy",), layout=layout, **settings))).positions
    assert at["energy_c1"][0] < at["energy_c2"][0] and np.isfinite(list(at.values())).all()
    assert LAYOUTS.keys() == SETTINGS["layout"].choices.keys()


@given(st.integers(1, 60), st.integers(1, 60), st.sampled_from([(700, 560), (200, 200)]))
def test_no_boxes_overlap_and_pinned_nodes_stay(demo, first_rank, second_rank, frame):
    positions = {}
    for rank in (first_rank, second_rank):
        graph = explorer.graph(demo, "state", rank=rank)
        sizes = {node: (10 + 8 * len(node), 24) for node in graph}
        pinned, positions = positions, arrange(graph, sizes, frame, "springs", pinned=positions)
        assert all(positions[node] == place for node, place in pinned.items() if node in graph)
        assert positions["state_c1"][0] < positions["state_c2"][0]
        for a, b in combinations(graph, 2):
            gaps = [abs(positions[a][i] - positions[b][i]) - (sizes[a][i] + sizes[b][i]) / 2 for i in (0, 1)]
            assert max(gaps) > -1e-9


@pytest.mark.parametrize("seed", range(3))
def test_the_springs_equal_those_of_networkx(seed, monkeypatch):
    monkeypatch.setattr(springs, "_BLOCK_CELLS", 500)
    graph, random = nx.gnp_random_graph(40, 0.1, seed), np.random.default_rng(seed)
    nx.set_edge_attributes(graph, {edge: random.uniform(0.1, 1) for edge in graph.edges}, "weight")
    start = random.normal(size=(40, 2))
    expected = nx.spring_layout(graph, 0.2, dict(enumerate(start)), [0, 1], 15, threshold=0, method="force")
    found = springs.relaxed(start, nx.to_scipy_sparse_array(graph, format="coo"), np.arange(40) < 2, 0.2, 15)
    np.testing.assert_allclose(found, list(expected.values()), atol=1e-8)


def test_a_large_network_is_pushed_apart_about_as_far_by_samples(monkeypatch):
    graph, start = nx.random_regular_graph(4, 600, 0), np.random.default_rng(0).normal(size=(600, 2))
    given = (start, nx.to_scipy_sparse_array(graph, format="coo"), np.zeros(600, bool), 0.04, 40)
    exact = springs.relaxed(*given)
    monkeypatch.setattr(springs, "_MOST_PUSHES", 200 * 600)
    sampled = springs.relaxed(*given)
    assert not np.allclose(sampled, exact)
    assert sampled.std() == pytest.approx(exact.std(), rel=0.1)
