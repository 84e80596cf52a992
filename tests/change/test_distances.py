import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.change.scorers.distances import degree_parts, path_distances, resistance_distances
from tests.naive import naive_network, zipf_lines


def matrix(graph):
    return nx.to_scipy_sparse_array(graph, nodelist=sorted(graph), dtype=float)


def oracle(graph, first, second):
    if first not in graph or second not in graph or not nx.has_path(graph, first, second):
        return None
    component = graph.subgraph(nx.node_connected_component(graph, first))
    return nx.resistance_distance(component, first, second, weight="weight", invert_weight=False)


def test_circuits_worked_on_paper():
    # From 0 to 2: 1/2 + 1/4 in series, in parallel with 1/1, is 3/7. Nodes 3 and 4 are apart, and 5 is alone.
    graph = nx.Graph(
        [(0, 1, {"weight": 2}), (1, 2, {"weight": 4}), (0, 2, {"weight": 1}), (3, 4, {"weight": 5})]
    )
    graph.add_node(5)
    network, pairs = matrix(graph), np.array([[0, 2], [3, 4], [0, 3], [0, 5]])
    np.testing.assert_allclose(resistance_distances(network, pairs), [3 / 7, 1 / 5, np.nan, np.nan])
    np.testing.assert_allclose(path_distances(network, pairs), [3 / 4, 1 / 5, np.nan, np.nan])
    np.testing.assert_allclose(degree_parts(network, pairs), [1 / 3 + 1 / 5, 2 / 5, 1 / 3 + 1 / 5, np.nan])


def test_a_long_chain_of_uneven_links_is_their_sum():
    weights = 10 ** np.random.default_rng(0).uniform(-2, 1, 1500)
    chain = nx.Graph((node, node + 1, {"weight": weight}) for node, weight in enumerate(weights))
    assert resistance_distances(matrix(chain), np.array([[0, 1500]])) == pytest.approx(
        [(1 / weights).sum()], rel=1e-9
    )


@given(st.integers(0, 9999), st.integers(4, 80), st.floats(0.02, 0.4))
def test_resistance_equals_networkx(seed, size, density):
    graph, random = nx.gnp_random_graph(size, density, seed), np.random.default_rng(seed)
    nx.set_edge_attributes(graph, {edge: random.uniform(0.05, 9) for edge in graph.edges}, "weight")
    pairs = np.array([random.choice(size, 2, replace=False) for _ in range(5)])
    expected = np.array([oracle(graph, *pair) for pair in pairs.tolist()], float)
    np.testing.assert_allclose(resistance_distances(matrix(graph), pairs), expected, atol=1e-9)


@pytest.mark.parametrize("settings", [{}, {"min_ppmi": 0.5, "min_pair_count": 2}, {"min_ppmi": 0, "rank": 4}])
def test_the_scorers_equal_the_papers_method_done_naively(pair, settings):
    periods, targets = (
        [zipf_lines(1, 900, 250), zipf_lines(2, 900, 250)],
        ["w1", "w6", "w12", "w20", "w25", "w30"],
    )
    pairs = naive_network(periods, targets)
    once = [score for (first, second), (score, _) in pairs.items() if first < second]
    least = settings.get("min_ppmi", np.percentile(once, 90)) + 1e-12
    kept = {
        ends: s
        for ends, (s, count) in pairs.items()
        if s > least and count >= settings.get("min_pair_count", 1)
    }
    corpus, graph = pair(*periods), nx.Graph()
    for word in {first for first, _ in kept}:
        # Ties go to the commoner word, and targets come last.
        links = sorted(
            (-round(s, 9), ("_" in b and (1, b)) or (0, corpus.vocabulary.find(b)), b)
            for (a, b), s in kept.items()
            if a == word
        )
        graph.add_weighted_edges_from((word, b, kept[word, b]) for _, _, b in links[: settings.get("rank")])
    resistances, paths = (
        explorer.score(corpus, targets, method=name, **settings) for name in ("resistance", "path")
    )
    assert resistances["score"].count() >= 2
    for row, path in zip(resistances.to_dicts(), paths["score"], strict=True):
        ends = f"{row['word']}_c1", f"{row['word']}_c2"
        if (expected := oracle(graph, *ends)) is None:
            assert (row["score"], row["changed"], path) == (None, None, None) and "not connected" in row[
                "reason"
            ]
        else:
            assert row["score"] == pytest.approx(expected, abs=1e-9)
            assert row["degree_part"] == pytest.approx(sum(1 / graph.degree(end, "weight") for end in ends))
            assert path == pytest.approx(
                nx.dijkstra_path_length(graph, *ends, lambda a, b, edge: 1 / edge["weight"])
            )
