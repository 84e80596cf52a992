"""A notebook that the first release stored opens whole."""

import shutil
from pathlib import Path
from urllib.parse import parse_qs

import polars as pl
import pytest

import explorer
from explorer.corpus.identities import locate
from explorer.notebook.store import Notebook
from tests.pages import Page

STORED = Path(__file__).parents[1] / "stored/format-1-notebook.zip"
SENTENCE = "a4 a4 a5 a10 a2 a8 moved"


@pytest.mark.parametrize("rebuilt_first", [False, True])
def test_entries_and_names_are_all_there(tmp_path, rebuilt_first):
    shutil.unpack_archive(STORED, tmp_path)
    corpus = explorer.open_corpus(tmp_path)
    if rebuilt_first:
        corpus = explorer.set_stopwords(corpus, ["a11", "a4", "c4", "c7"])
    star, lines, copy, binned = entries = Notebook(corpus).entries()
    assert [(each.note, each.deleted) for each in entries] == [
        ("Starred before a rebuild.", False),
        ("Kept open.", False),
        ("From a second tab.", False),
        ("Deleted.", True),
    ]
    [opened] = parse_qs(lines.content.query)["open"]
    assert (
        corpus.text(locate(corpus, star.content.identity)) == corpus.text(locate(corpus, opened)) == SENTENCE
    )
    assert (
        copy.content.copy_of == lines.id and len(lines.content.quotes) == 10 and len(binned.content.table) > 2
    )

    # As that release counted them, with three senses.
    counts = dict(explorer.senses(corpus, "moved").group_by("sense").agg(pl.sum("sentences")).rows())
    assert (counts["the a sense"], counts["the c sense"], counts["hidden by a rebuild"]) == (66, 42, 0)
    assert "hidden by a rebuild" in Page.of_owner(corpus).text("senses", "word=moved")
