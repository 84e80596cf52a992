import math
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.network.communities import METHODS
from explorer.network.ego import ego_graph
from explorer.network.notes import notes_on
from explorer.network.view import SETTINGS, View
from tests.naive import naive_network, zipf_lines

PERIODS = [zipf_lines(1, 300, 120), zipf_lines(2, 300, 120)]
NAIVE = naive_network(PERIODS, ["w5"])


@pytest.fixture(scope="module")
def corpus(pair):
    return pair(*PERIODS)


def notes(corpus, word, **settings):
    return notes_on(corpus, ego_graph(corpus, View(words=(word,), **settings)))


def strengths(word, min_ppmi, min_count, ranking="ppmi"):
    return {
        other: score if ranking == "ppmi" else score * math.log(count)
        for (first, other), (score, count) in NAIVE.items()
        if first == word and score > min_ppmi and count >= min_count
    }


@given(
    st.floats(0, 3),
    st.integers(1, 12),
    st.integers(1, 4),
    st.integers(1, 3),
    st.sampled_from(["ppmi", "weighted"]),
)
def test_edges_pass_the_thresholds_and_targets_keep_their_strongest(
    corpus, min_ppmi, rank, count, order, ranking
):
    graph = explorer.graph(
        corpus, "w5", min_ppmi=min_ppmi, rank=rank, min_pair_count=count, order=order, ranking=ranking
    )
    for first, second, data in graph.edges(data=True):
        assert (data["ppmi"], data["count"]) == pytest.approx(NAIVE[first, second])
        assert data["ppmi"] > min_ppmi and data["count"] >= count
    for target in ("w5_c1", "w5_c2"):
        offered = strengths(target, min_ppmi, count, ranking)
        kept = sorted((offered[word] for word in graph[target]), reverse=True)
        assert kept == pytest.approx(sorted(offered.values(), reverse=True)[:rank])
    near = nx.multi_source_dijkstra_path_length(graph, {"w5_c1", "w5_c2"}, cutoff=order)
    assert near.keys() == set(graph)


def test_a_second_step_adds_each_neighbours_strongest(corpus):
    settings = {"min_ppmi": 0, "rank": 3, "min_pair_count": 2, "ranking": "ppmi"}
    first, second = (explorer.graph(corpus, "w5", order=order, **settings) for order in (1, 2))
    offers = [strengths(word, 0, 2) for word in first]
    assert set(second) == set(first).union(*(sorted(offer, key=offer.get)[-3:] for offer in offers))
    assert len(second) > len(first)


def test_each_neighbour_links_to_its_strongest_in_the_view(corpus):
    graph = explorer.graph(corpus, "w5", min_ppmi=0, min_pair_count=2, links=1, ranking="ppmi")
    words = set(graph) - {"w5_c1", "w5_c2"}
    offers = {
        word: {other: s for other, s in strengths(word, 0, 2).items() if other in words} for word in words
    }
    expected = {frozenset((word, max(offer, key=offer.get))) for word, offer in offers.items() if offer}
    assert {frozenset(edge) for edge in graph.subgraph(words).edges} == expected != set()


def test_a_side_follows_the_thresholds_not_the_rank(corpus):
    graph = explorer.graph(corpus, "w5", min_ppmi=0, min_pair_count=2, rank=8)
    earlier, later = strengths("w5_c1", 0, 2), strengths("w5_c2", 0, 2)
    sides = {word: side for word, side in graph.nodes(data="side") if not word.startswith("w5_")}
    assert sides == {
        w: "shared" if w in earlier and w in later else "earlier" if w in earlier else "later" for w in sides
    }
    assert any(
        side == "shared" and len({"w5_c1", "w5_c2"} & {*graph[word]}) == 1 for word, side in sides.items()
    )


def test_a_token_spelled_like_a_target_node_stays_apart(pair):
    graph = explorer.graph(pair(["bank bank_c1", "x y"], ["bank loan"]), "bank", min_ppmi=0)
    assert list(graph["bank_c1"]) == ["bank_c1 (word)"]


def test_the_cap_counts_what_it_hid_and_its_remedy_works(demo):
    whole, capped = (explorer.graph(demo, "war", order=2, max_nodes=cap) for cap in (None, 100))
    assert len(capped) == 102 and capped.graph["hidden"] == len(whole) - len(capped)
    (note,) = notes(demo, "war", order=2, max_nodes=100)
    assert explorer.graph(demo, "war", order=2, max_nodes=100, **note.changes).graph["hidden"] == 0


@pytest.mark.parametrize(
    ("word", "settings", "text"),
    [("program", {}, "does not occur in 1790–1901"), ("war", {"min_ppmi": 15}, "No link")],
)
def test_a_gap_is_explained_and_its_remedy_works(demo, word, settings, text):
    (note,) = notes(demo, word, **settings)
    assert text in note.text
    assert notes(demo, word, **settings | note.changes) == []


def test_the_minimum_count_adapts_to_a_rare_word_but_not_to_thresholds(demo):
    def used(word, **settings):
        return explorer.graph(demo, word, **settings).graph["settings"]["min_pair_count"]

    assert (used("power"), used("engine"), used("engine", min_ppmi=8)) == (3, 2, 2)


@pytest.mark.parametrize("method", SETTINGS["communities"].choices)
def test_each_method_finds_planted_senses(pair, method):
    senses = [[f"{letter}{number}" for number in range(5)] for letter in "abc"]
    lines = [f"t {first} {second}" for sense in senses for first, second in combinations(sense, 2)] * 3
    graph = explorer.graph(pair(lines, lines), "t", min_ppmi=0, communities=method)
    found = [{graph.nodes[word]["community"] for word in sense} for sense in senses]
    assert sorted(map(list, found)) == [[0], [1], [2]]
    assert METHODS.keys() == SETTINGS["communities"].choices.keys()
