"""Words, phrases and sets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import UnknownWordError
from explorer.corpus.queries.forms import form_counts
from explorer.corpus.targets import resolve
from explorer.reading.concordance import highlighted
from tests.naive import EVERYTHING, TEXTS


@given(
    st.lists(
        st.lists(st.sampled_from(["w0", "w1", "w2"]), min_size=1, max_size=2).map(" ".join),
        min_size=1,
        max_size=3,
    )
)
def test_phrases_and_sets_find_the_sentences_that_a_plain_search_does(parties, phrases):
    expected = [
        line for lines in TEXTS for line in lines if any(f" {phrase} " in f" {line} " for phrase in phrases)
    ]
    query = " + ".join(phrases)
    assert explorer.lines(parties, query)["text"].to_list() == expected
    graph, label = explorer.graph(parties, query, split=1902, **EVERYTHING), resolve(parties, query).label
    neighbours = {word: data for word, data in graph.nodes(data=True) if data["role"] == "neighbour"}
    assert len(neighbours) >= 3
    for word, data in neighbours.items():
        assert data["earlier_count"] + data["later_count"] == sum(word in line.split() for line in expected)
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


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("Energies", "energy"),
        ("POWERS", "power"),
        ("The", "the"),
        ("was", "be"),
        (" States ", "state"),
        ("vetoing", "veto"),
    ],
)
def test_a_query_finds_its_lemma(demo, query, word):
    assert demo.vocabulary[demo.vocabulary.require(query)] == word


def test_an_unknown_word_gets_near_spellings(demo):
    with pytest.raises(UnknownWordError, match="Did you mean: energy"):
        explorer.graph(demo, "enregy")
