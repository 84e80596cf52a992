"""The concordance."""

import datetime

import explorer
from explorer import Document
from explorer.corpus.targets import resolve, sentences_with
from explorer.reading.concordance import form_counts, highlighted


def test_lines_sort_by_their_context(pair):
    corpus = pair(["b z X m", "X m a", "c a X"], ["a z X b"])
    texts = {sort: explorer.lines(corpus, "X", sort=sort)["text"].to_list() for sort in ("left", "right")}
    assert texts["left"] == ["X m a", "c a X", "a z X b", "b z X m"]
    assert texts["right"] == ["c a X", "a z X b", "b z X m", "X m a"]


def test_highlights_mark_tokens_not_look_alikes(tmp_path):
    text = "Apart from art, the Arts of party-art and ART."
    corpus = explorer.build([Document("text", text)], tmp_path / "c", language="en")
    art = resolve(corpus, "art")
    pieces = highlighted(corpus, 0, [art])
    assert [piece for piece, _ in pieces] == [
        "Apart from ",
        "art",
        ", the ",
        "Arts",
        " of party-art and ",
        "ART",
        ".",
    ]
    assert sorted(form_counts(corpus, art, sentences_with(corpus, [art]))) == [
        ("ART", 1),
        ("Arts", 1),
        ("art", 1),
    ]


def test_a_links_count_is_the_number_of_its_lines(demo):
    graph = explorer.graph(demo, "energy")
    for word, data in graph["energy_c2"].items():
        periods = explorer.lines(demo, "energy", beside=word)["period"]
        assert (periods == graph.nodes["energy_c2"]["period"]).sum() == data["count"]


def test_days_order_the_lines_and_metadata_marks_the_fingerprint(tmp_path):
    def built(party):
        documents = [
            Document("x", f"war {month}", date=datetime.date(1850, month, 1), metadata={"party": party})
            for month in (12, 1, 6)
        ]
        return explorer.build(documents, tmp_path / party)

    assert explorer.lines(built("a"), "war")["text"].to_list() == ["war 1", "war 6", "war 12"]
    assert built("a").manifest.fingerprint != built("b").manifest.fingerprint
