"""The concordance."""

import datetime
import re

import pytest

import explorer
from explorer import Document
from explorer.corpus.identities import sentence_identity
from explorer.corpus.queries.forms import form_counts
from explorer.corpus.targets import resolve, sentences_with
from explorer.reading.concordance import highlighted
from tests.pages import Page, arguments_of, components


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


def test_the_keyword_is_marked_inside_a_phrase_that_stands_beside_it(demo):
    rows = [
        each
        for each in components(Page.of_visitor(demo).reply("lines", 'word=right&beside="human rights"'))
        if each.get("className") == "after"
    ]
    assert len(rows) == 25 and {row["children"][0]["props"]["children"].lower() for row in rows} <= {
        "right",
        "rights",
    }


def test_a_document_is_read_on_and_back_with_no_gap(demo):
    page = Page.of_visitor(demo)
    query, shown = f"word=war&open={sentence_identity(demo, 50_000)}", []
    for step in (1, 1, 0, 0, 0):
        reply = page.reply("lines", query)
        shown.append([int(each) for each in re.search(r"Shown: (\d+)–(\d+)", str(reply)).groups()])
        query += f"&start={[each for each in arguments_of(reply, 'change') if each.keys() == {'start'}][step]['start']}"
    assert [shown[1][0], shown[2][0]] == [shown[0][1] + 1, shown[1][1] + 1] and shown[3:] == [
        shown[1],
        shown[0],
    ]


@pytest.mark.parametrize("side", ["left", "right"])
def test_context_sorts_as_written_whatever_the_case_or_accents(tmp_path, side):
    words = "Æsop after are Bad being cool co-operate élan Ember était ever is Łódź lot Straße strata was Zoo иск йод"
    lines = [f"{word} bank" if side == "left" else f"bank {word}" for word in words.split()]
    documents = [Document(str(n), line) for n, line in enumerate(reversed(lines))]
    corpus = explorer.build(documents, tmp_path / "c", language="en")
    assert explorer.lines(corpus, "bank", sort=side)["text"].to_list() == lines


def test_words_that_differ_in_case_or_accents_leave_the_order_to_the_next(pair):
    lines = ["X", "X , b", "X . a", "X côte a", "X Cote b", "X cote c", "X CÔTÉ d"]
    assert explorer.lines(pair(lines[::-1]), "X", sort="right")["text"].to_list() == lines


def test_lines_with_the_same_context_stay_in_order(pair):
    lines = [f"X {'ba'[n % 2]} c d {99 - n}" for n in range(60)]
    assert explorer.lines(pair(lines), "X", sort="right")["text"].to_list() == lines[1::2] + lines[::2]
