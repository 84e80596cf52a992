"""Periods, phrases, measures, timelines, senses and the concordance."""

import math
from collections import Counter

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import explorer
from explorer import Document, LexidriftError
from explorer.corpus.concordance import form_counts, highlighted
from explorer.corpus.periods import timeline
from explorer.corpus.targets import resolve
from explorer.drawing.layout import LAYOUTS
from explorer.drawing.picture import picture_of
from explorer.network.structure import cliques
from explorer.network.view import SETTINGS
from explorer.notebook import Notebook
from tests import experiments
from tests.naive import naive_network, topic_lines, zipf_lines

TEXTS = [zipf_lines(seed, 150, 60) for seed in range(4)]
EVERYTHING = {"min_ppmi": 0, "min_pair_count": 1, "rank": 999, "links": 999}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    documents = [
        Document(str(n), "\n".join(lines), year=1900 + n, metadata={"party": ["Whig", "Tory; old"][n % 2]})
        for n, lines in enumerate(TEXTS)
    ]
    return explorer.build(
        documents, tmp_path_factory.mktemp("study"), tokenised=True, min_count=1, stopwords="none"
    )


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
def test_any_periods_equal_rewriting_the_text(corpus, periods, members):
    texts = [[line for number in numbers for line in TEXTS[number]] for numbers in members]
    outside = [
        line for number in range(4) if all(number not in each for each in members) for line in TEXTS[number]
    ]
    graph = explorer.graph(corpus, "w3", periods=periods, **EVERYTHING)
    assert_edges_are(graph, naive_network(texts, ["w3"], outside=outside))
    assert f"w3_c{len(periods)}" in graph


@pytest.mark.parametrize(
    ("periods", "message"),
    [
        (["1900..1901", "1901.."], "share documents"),
        (["1700", "1900"], "No document"),
        (["party=Green", "1900"], "Whig"),
        (["x", "1900"], "fields are: party"),
    ],
)
def test_periods_that_cannot_be_compared_are_refused(corpus, periods, message):
    with pytest.raises(LexidriftError, match=message):
        explorer.graph(corpus, "w3", periods=periods)


def test_a_series_covers_the_corpus_in_about_equal_parts(demo):
    tokens = [period.tokens for period in timeline(demo).periods(explorer.series(demo, 5))]
    assert sum(tokens) == demo.manifest.tokens and max(tokens) < 1.15 * min(tokens)


@pytest.mark.parametrize("members", [[[0, 1], [2, 3]], [[0], [1, 2], [3]], [[0], [2, 3]]])
def test_side_by_side_each_period_counts_only_its_own_sentences(corpus, members):
    periods = [f"{1900 + numbers[0]}..{1900 + numbers[-1]}" for numbers in members]
    graph = explorer.graph(
        corpus, "w3", periods=periods, arrangement="apart", order=2, ranking="logdice", **EVERYTHING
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


@given(
    st.lists(
        st.lists(st.sampled_from(["w0", "w1", "w2"]), min_size=1, max_size=2).map(" ".join),
        min_size=1,
        max_size=3,
    )
)
def test_phrases_and_sets_find_the_sentences_that_a_plain_search_does(corpus, phrases):
    expected = [
        line for lines in TEXTS for line in lines if any(f" {phrase} " in f" {line} " for phrase in phrases)
    ]
    query = " + ".join(phrases)
    assert explorer.lines(corpus, query)["text"].to_list() == expected
    graph, label = explorer.graph(corpus, query, split=1902, **EVERYTHING), resolve(corpus, query).label
    for word in ("w5", "w9"):
        counted = (
            graph.nodes[word]["earlier_count"] + graph.nodes[word]["later_count"] if word in graph else None
        )
        assert counted in (None, sum(word in line.split() for line in expected))
    assert graph.nodes[f"{label}_c1"]["sentences"] + graph.nodes[f"{label}_c2"]["sentences"] == len(expected)


def test_a_phrase_works_wherever_a_word_does(demo):
    target = resolve(demo, "Human Rights")
    sentences = target.sentences(demo)
    assert form_counts(demo, target, sentences)[0][0] == "human rights"
    assert all(
        any(" " in text for text, number in highlighted(demo, s, [target]) if number == 0) for s in sentences
    )
    assert not {"human", "right"} & set(explorer.graph(demo, "human rights"))
    scores = explorer.score(demo, ["public debt", "liberty + freedom", "energy", "purple debt"])
    assert scores["score"].is_not_null().to_list() == [True, True, True, False]
    assert scores["score"][2] == pytest.approx(explorer.score(demo, ["energy"])["score"][0], abs=1e-5)
    assert explorer.score(demo, ["public debt"], method="resistance", min_ppmi=2)["score"][0] > 0


def test_the_other_measures_follow_their_definitions(corpus):
    sentences = [set(line.split()) for lines in TEXTS for line in lines]
    for ranking in ("logdice", "llr", "npmi", "tscore"):
        graph = explorer.graph(corpus, "w3", ranking=ranking, min_ppmi=0, min_pair_count=2)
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


def test_the_shortest_path_equals_networkx_on_a_naive_network(corpus):
    pairs = naive_network([[line for lines in TEXTS for line in lines]], [])
    naive = nx.Graph(
        (a, b, {"weight": 1 / score}) for (a, b), (score, count) in pairs.items() if score > 1 and count >= 2
    )
    for end in list(naive)[5:12]:
        found = explorer.path(corpus, "w20", end, min_pair_count=2, rank=999)
        assert (found[0], found[-1]) == ("w20", end)
        assert nx.path_weight(naive, found, "weight") == pytest.approx(
            nx.dijkstra_path_length(naive, "w20", end)
        )
    assert explorer.path(corpus, "w20", "w21", min_ppmi=12) == []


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


@pytest.mark.parametrize("layout", SETTINGS["layout"].choices)
@pytest.mark.parametrize("settings", [{}, {"min_ppmi": 20}, {"arrangement": "apart"}])
def test_every_layout_keeps_earlier_on_the_left(demo, layout, settings):
    at = picture_of(explorer.graph(demo, "energy", layout=layout, **settings)).positions
    assert at["energy_c1"][0] < at["energy_c2"][0] and np.isfinite(list(at.values())).all()
    assert LAYOUTS.keys() == SETTINGS["layout"].choices.keys()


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


def test_lines_sort_by_their_context(pair):
    corpus = pair(["b z X m", "X m a", "c a X"], ["a z X b"])
    texts = {sort: explorer.lines(corpus, "X", sort=sort)["text"].to_list() for sort in ("left", "right")}
    assert texts["left"] == ["X m a", "c a X", "a z X b", "b z X m"]
    assert texts["right"] == ["c a X", "a z X b", "b z X m", "X m a"]


def test_a_history_counts_what_the_lines_show(demo):
    table = explorer.history(demo, "energy")
    for row, period in zip(table.to_dicts(), timeline(demo).slices, strict=True):
        assert row["sentences"] == len(explorer.lines(demo, "energy", within=period.description))
        assert row["per_million"] == pytest.approx(row["sentences"] / period.tokens * 1e6)
    scored = table.drop_nulls("score")
    assert (
        scored["score"][-4:].min() > scored["score"][:2].max() and 1945 <= table["turning_point"][0] <= 1975
    )


def test_planted_turning_points_are_found_within_one_slice(demo, tmp_path):
    corpus, planted = experiments.planted_turn(demo, tmp_path / "c", seed=7)
    found = {word: explorer.history(corpus, word)["turning_point"][0] for word in planted}
    # Half of a word's uses change, which is too few to stand out in some. None may get a wrong year.
    errors = [abs(found[word] - year) for word, (year, _) in planted.items() if found[word]]
    assert max(errors) <= 10 and len(errors) >= 2 * len(planted) / 3
    untouched = ["government", "country", "war", "law", "treaty", "people"]
    assert [explorer.history(corpus, word)["turning_point"][0] for word in untouched] == [None] * 6


def test_planted_senses_are_recovered_and_marked_and_can_be_merged(pair, demo):
    purity, by_guessing = experiments.sense_purity(demo, seed=7)
    assert purity > 0.78 > 0.65 > by_guessing
    corpus = pair(topic_lines(1, "a"), topic_lines(2, "b"))
    table = explorer.senses(corpus, "moved", senses=2)
    assert {(name[0], change) for name, change in table.select("sense", "change").rows()} == {
        ("a", "lost"),
        ("b", "gained"),
    }
    for row in table.to_dicts():
        lines = explorer.lines(corpus, "moved", sense=row["number"], senses=2, sort="typical")
        assert (lines["period"] == row["period"]).sum() == row["sentences"] and row["share"] in (0, 1)
    Notebook(corpus.folder).name_senses("moved", dict.fromkeys(table["sense"], "both"))
    assert (
        explorer.senses(corpus, "moved", senses=2).select("sense", "share", "change").rows()
        == [("both", 1, None)] * 2
    )


def test_a_word_with_a_handful_of_uses_shows_no_change(pair):
    corpus = pair(["rare a"], ["rare b"], ["rare"])
    assert explorer.senses(corpus, "rare")["change"].to_list() == [None, None]
    assert explorer.history(corpus, "rare").select("score", "turning_point").rows() == [(None, None)] * 3


def test_a_sense_from_one_document_is_not_gained(tmp_path):
    documents = [
        Document(str(n), "\n".join(topic_lines(n, "ab"[n == 19], 300 + 900 * (n == 19))), year=1900 + n)
        for n in range(20)
    ]
    corpus = explorer.build(documents, tmp_path / "c", tokenised=True)
    table = explorer.senses(corpus, "moved", senses=2, split=1910)
    assert (
        table.filter(pl.col("sense").str.starts_with("b"))["share"][1] > 0.2
        and table["change"].null_count() == 4
    )
