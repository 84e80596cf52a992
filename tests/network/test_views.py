"""Networks of any periods, under each setting."""

import math
from collections import Counter
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.stats import chi2_contingency

import explorer
from explorer.network.separate import network_of
from explorer.network.structure import cliques
from explorer.network.whole import whole_network
from tests.naive import EVERYTHING, TEXTS, naive_network


def assert_edges_are(graph, expected, name=lambda node: node):
    assert graph.number_of_edges() > 50
    for first, second, data in graph.edges(data=True):
        assert (data["ppmi"], data["count"]) == pytest.approx(expected[name(first), name(second)])


@pytest.mark.parametrize(
    ("periods", "members"),
    [
        (["1900", "1901..1902", "1903.."], [[0], [1, 2], [3]]),
        (["party=whig", "Party=Tory; old"], [[0, 2], [1, 3]]),
        (["party=Whig;1901..", "party=Tory; old;..1902"], [[2], [1]]),
    ],
)
def test_any_periods_equal_rewriting_the_text(parties, periods, members):
    texts = [[line for number in numbers for line in TEXTS[number]] for numbers in members]
    outside = [
        line for number in range(4) if all(number not in each for each in members) for line in TEXTS[number]
    ]
    graph = explorer.graph(parties, "w3", periods=periods, **EVERYTHING)
    assert_edges_are(graph, naive_network(texts, ["w3"], outside=outside))
    assert f"w3_c{len(periods)}" in graph


@pytest.mark.parametrize("members", [[[0, 1], [2, 3]], [[0], [1, 2], [3]], [[0], [2, 3]]])
def test_side_by_side_each_period_counts_only_its_own_sentences(parties, members):
    periods = [f"{1900 + numbers[0]}..{1900 + numbers[-1]}" for numbers in members]
    graph = explorer.graph(
        parties, "w3", periods=periods, arrangement="apart", order=2, ranking="logdice", **EVERYTHING
    )
    for panel, numbers in enumerate(members):
        lines = [line for number in numbers for line in TEXTS[number]]
        part = graph.subgraph(node for node, number in graph.nodes(data="panel") if number == panel)
        assert_edges_are(part, naive_network([lines], []), lambda node: node[:-3])
        holding = Counter(f"{word}_c{panel + 1}" for line in lines for word in set(line.split()))
        for first, second, data in part.edges(data=True):
            log_dice = 14 + math.log2(2 * data["count"] / (holding[first] + holding[second]))
            assert data["strength"] == pytest.approx(log_dice)
    assert nx.number_connected_components(graph) == len(members)


def test_the_other_measures_follow_their_definitions(parties):
    sentences = [set(line.split()) for lines in TEXTS for line in lines]
    for ranking in ("logdice", "llr", "npmi", "tscore"):
        graph = explorer.graph(parties, "w3", ranking=ranking, min_ppmi=0, min_pair_count=2)
        edges = [edge for edge in graph.edges(data="strength") if "_" not in edge[0]]
        assert len(edges) > 20
        for first, second, strength in edges:
            n, a, b, c = (
                sum(wanted <= words for words in sentences)
                for wanted in (set(), {first}, {second}, {first, second})
            )
            table = [[c, a - c], [b - c, n - a - b + c]]
            expected = {
                "logdice": 14 + math.log2(2 * c / (a + b)),
                "llr": chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic,
                "npmi": math.log(a * b / n**2) / math.log(c / n) - 1,
                "tscore": (c - a * b / n) / c**0.5,
            }
            assert strength == pytest.approx(expected[ranking])


@pytest.mark.parametrize("rank", [1, 2, 5])
def test_a_path_keeps_to_the_links_that_either_end_ranks(demo, rank):
    matrix = whole_network(network_of(demo, [], []), min_ppmi=1, min_count=3, rank=rank, measure="weighted")
    matrix.data = 1 / matrix.data
    words = np.flatnonzero(demo.vocabulary.is_context)[:3_000]
    start, *ends = np.random.default_rng(rank).choice(words, 9, replace=False).tolist()
    for end, length in zip(ends, sparse.csgraph.dijkstra(matrix, indices=start)[ends], strict=True):
        found = explorer.path(demo, demo.vocabulary[start], demo.vocabulary[end], min_pair_count=3, rank=rank)
        steps = [matrix[pair] for pair in pairwise(map(demo.vocabulary.words.index_of, found))]
        assert all(steps) and (sum(steps) or np.inf) == pytest.approx(length)


def test_the_shortest_path_equals_networkx_on_a_naive_network(parties):
    pairs = naive_network([[line for lines in TEXTS for line in lines]], [])
    naive = nx.Graph(
        (a, b, {"weight": 1 / score}) for (a, b), (score, count) in pairs.items() if score > 1 and count >= 2
    )
    for end in list(naive)[5:12]:
        found = explorer.path(parties, "w20", end, min_pair_count=2, rank=999)
        assert (found[0], found[-1]) == ("w20", end)
        assert nx.path_weight(naive, found, "weight") == pytest.approx(
            nx.dijkstra_path_length(naive, "w20", end)
        )
    assert explorer.path(parties, "w20", "w21", min_ppmi=12) == []


def test_hiding_expanding_pruning_centrality_and_cliques(demo):
    plain = explorer.graph(demo, "power")
    assert "vest" in plain and "vest" not in explorer.graph(demo, "power", hide=["vest"])
    opened = explorer.graph(demo, "power", expand=["dam"])
    assert len(added := set(opened) - set(plain)) == 10 and added <= set(opened["dam"])
    among = plain.subgraph(node for node in plain if not node.startswith("power_"))
    assert (
        set(explorer.graph(demo, "power", min_links=4))
        == {*nx.k_core(among, 4), "power_c1", "power_c2"}
        < set(plain)
    )
    assert nx.get_node_attributes(
        explorer.graph(demo, "power", size="betweenness"), "centrality"
    ) == pytest.approx(nx.betweenness_centrality(among))
    assert (
        all(nx.density(among.subgraph(words)) == 1 for words in cliques(plain)) and len(cliques(plain)[0]) > 3
    )


def test_differences_agree_with_the_graph_and_the_lines(demo):
    table, graph = explorer.differences(demo, "energy"), explorer.graph(demo, "energy")
    sides = {"lost": "earlier", "kept": "shared", "gained": "later"}
    assert set(table["change"]) == set(sides)
    assert all(
        graph.nodes[word]["side"] == sides[change] for word, change, *_ in table.rows() if word in graph
    )
    for row in explorer.differences(demo, ["liberty", "freedom"], rank=3).to_dicts():
        assert [row["first_count"], row["second_count"]] == [
            len(explorer.lines(demo, w, beside=row["word"])) for w in ("liberty", "freedom")
        ]


def test_a_path_keeps_to_the_chosen_periods(parties):
    pairs = naive_network([[*TEXTS[0], *TEXTS[3]]], [])
    naive = nx.Graph((a, b, {"weight": 1 / score}) for (a, b), (score, _) in pairs.items() if score > 1)
    for end in list(naive)[5:12]:
        found = explorer.path(parties, "w20", end, periods=["1900", "1903"], min_pair_count=1, rank=999)
        assert nx.path_weight(naive, found, "weight") == pytest.approx(
            nx.dijkstra_path_length(naive, "w20", end)
        )
