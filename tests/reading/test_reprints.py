"""Counts stay exact, and say when they rest on reprints."""

import pytest

import explorer
from explorer.api.reading import found_lines
from explorer.corpus.targets import resolve
from explorer.network.ego import ego_graph
from explorer.network.notes import notes_on
from explorer.network.view import View
from explorer.reading.evidence import thin_support
from tests.naive import prose
from tests.programs import run

NOTICE = "This licence lets any reader copy the whole book without paying a fee. Keep it intact."


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Twenty texts with a notice, the latest first, and two other uses of “licence”."""
    texts = [f"{prose(n, 5)} {NOTICE}" for n in range(20)] + ["A poet takes licence.", "His licence ran out."]
    documents = [
        explorer.Document(f"text{n}", text, year=1950 - n, metadata={"printed": "London"})
        for n, text in enumerate(texts)
    ]
    return explorer.build(documents, tmp_path_factory.mktemp("notices"), language="en", min_count=1)


def test_the_concordance_has_every_printing_and_says_how_many_are_reprints(corpus):
    found = found_lines(corpus, "licence", None, {})
    assert len(found.table()) == 22 and found.verdict == "19 of the 22 lines are reprints of others."
    assert found_lines(corpus, "poet", None, {}).verdict == ""


@pytest.mark.parametrize("sort", ["date", "left", "right"])
def test_folding_keeps_the_earliest_printing_with_its_count(corpus, sort):
    table = explorer.lines(corpus, "licence", fold=True, sort=sort)
    assert dict(table.select("year", "printed").rows()) == {1929: 1, 1930: 1, 1931: 20}
    assert set(table["printed (metadata)"]) == {"London"}


def test_folding_counts_within_the_filters_and_before_the_limit(corpus):
    assert explorer.lines(corpus, "licence", fold=True, within="1946..", limit=1)["printed"].to_list() == [5]
    assert explorer.lines(corpus, "licence", fold=True, beside="intact").is_empty()
    done = run("lines", corpus.folder, "licence", "--fold")
    assert len(done.stdout.splitlines()) == 4 and "Folded from 22 lines, with 19 reprints" in done.stderr


def test_evidence_and_notes_say_what_rests_on_reprints(corpus):
    sentences = resolve(corpus, "licence").sentences(corpus)
    assert thin_support(corpus, sentences, None) == "Rests on reprints: only 3 passages"
    assert thin_support(corpus, sentences[-4:], None) is None

    def notes(word):
        view = View.among({"split": 1941, "min_ppmi": 0, "min_pair_count": 2}, words=(word,))
        return [note.text for note in notes_on(corpus, ego_graph(corpus, view)) if "reprints" in note.text]

    words, links = notes("licence")
    assert "(9 of 12 sentences)" in words and "(9 of 10 sentences)" in words
    assert links.startswith("Links that rest mostly on reprints") and notes("poet") == []


def test_the_report_lists_a_notice_once(corpus):
    assert explorer.report(corpus)["repeats"] == [
        {"name": "text0", "text": NOTICE, "sentences": 2, "printed": 20}
    ]
    printed = run("info", corpus.folder, "--report").stdout
    assert f"Printed 20 times: “{NOTICE}” (2 sentences, first in text0)" in printed
