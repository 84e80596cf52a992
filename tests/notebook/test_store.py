"""The notebook's file."""

import os
import sqlite3
from contextlib import closing

import pytest

from explorer import LexidriftError
from explorer.notebook.entries import Entry
from explorer.notebook.store import FILE_NAME, Edit, Notebook
from tests.pages import Page
from tests.programs import posix_only, python

OPENING = """import itertools, os, resource, sys, threading, explorer
from explorer.notebook.store import Edit, Notebook
notebook = Notebook(explorer.open_corpus(sys.argv[1]))
"""


@pytest.fixture
def corpus(pair):
    return pair(["a b"], ["a c"])


@pytest.fixture
def notebook(corpus):
    notebook = Notebook(corpus)
    notebook.write_note(Edit("n", "saved " * 3_000, 0, "tab", 1))
    return notebook


def execute(corpus, statement):
    with closing(sqlite3.connect(corpus.folder / FILE_NAME)) as database, database:
        database.execute(statement)


def test_an_edit_from_a_stale_tab_loses_neither_text_and_names_its_entry(notebook):
    assert notebook.write_note(Edit("n", "first tab", 1, "one", 1)) == ("n", 2)
    for keystroke, text in enumerate(("second tab", "second tab, more")):
        notebook.write_note(Edit("n", text, 1, "two", keystroke))
    assert [(each.note, each.content.copy_of) for each in notebook.entries()] == [
        ("first tab", ""),
        ("second tab, more", "n"),
    ]


def test_an_edit_whose_reply_was_lost_or_that_comes_late_is_no_conflict(notebook):
    for keystroke in (2, 2, 4, 3):
        notebook.write_note(Edit("n", f"text {keystroke}", 1, "other", keystroke))
    assert [each.note for each in notebook.entries()] == ["text 4"]


def test_only_what_is_still_in_the_bin_is_purged(notebook):
    for name in "ab":
        notebook.add(Entry(name, "note", {}))
        notebook.set_deleted(name, True)
    notebook.add(Entry("a", "note", {}))
    notebook.purge(["a", "b", "n"])
    assert [each.id for each in notebook.entries()] == ["n", "a"]


@pytest.mark.parametrize("damage", ["'{'", "'[1]'", "x'ff00'", """'{"pieces": 3}'"""])
def test_a_damaged_entry_keeps_its_note_and_spares_the_others(corpus, notebook, damage):
    notebook.add(Entry("s", "sentence", {}, "my thought"))
    execute(corpus, f"UPDATE entries SET content = {damage} WHERE id = 's'")
    page = Page.of_owner(corpus)
    entries = page.data("notebook-entries")
    assert [(each["kind"], each["note"][:10]) for each in entries] == [
        ("note", "saved save"),
        ("damaged", "my thought"),
    ]
    report = page.post("notebook-page", entries=entries).text
    assert "my thought" in report and "is damaged" in report


def test_a_notebook_from_a_newer_release_is_left_alone(corpus, notebook):
    execute(corpus, "PRAGMA user_version = 99")
    with pytest.raises(LexidriftError, match="newer Lexidrift"):
        notebook.add(Entry("m", "note", {}))


@posix_only
@pytest.mark.parametrize("delay", [0, 0.013, 0.05])
def test_a_kill_during_saves_loses_none_that_was_confirmed(corpus, notebook, delay):
    script = """for count in itertools.count(2):
    notebook.write_note(Edit("n", f"{count} " * 200_000, 1, "tab", count))
    print(count, flush=True)
    if count == 3:
        threading.Timer(float(sys.argv[2]), os._exit, [9]).start()"""
    confirmed = int(python(OPENING + script, corpus.folder, str(delay)).stdout.split()[-1])
    [entry] = notebook.entries()
    assert entry.note in (f"{confirmed} " * 200_000, f"{confirmed + 1} " * 200_000)


@posix_only
def test_a_full_disk_refuses_a_note_and_keeps_the_last(corpus, notebook):
    script = """resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
notebook.write_note(Edit("n", "more " * 100_000, 1, "tab", 2))"""
    assert "cannot be used just now" in python(OPENING + script, corpus.folder).stderr
    assert notebook.entries()[0].note == "saved " * 3_000


@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.99])
def test_a_truncated_notebook_is_named_and_left_as_it_is(corpus, notebook, kept):
    path = corpus.folder / FILE_NAME
    os.truncate(path, int(path.stat().st_size * kept))
    remains = path.read_bytes()
    for attempt in (notebook.entries, lambda: notebook.add(Entry("m", "note", {}))):
        with pytest.raises(LexidriftError, match="is damaged"):
            attempt()
    assert path.read_bytes() == remains


def test_a_second_clash_does_not_overwrite_the_first(tmp_path):
    notebook = Notebook(tmp_path)
    for keystroke, (note, revision, writer) in enumerate(
        [("b1", 0, "B"), ("a1", 0, "A"), ("b2", 1, "B"), ("a2", 1, "A")]
    ):
        notebook.write_note(Edit("clash", note, revision, writer, keystroke + 1))
    assert {each.note for each in notebook.entries()} == {"a1", "b2", "a2"}
