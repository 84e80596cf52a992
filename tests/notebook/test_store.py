"""The notebook's file."""

import os
import sqlite3

import pytest

from explorer import LexidriftError
from explorer.notebook.store import FILE_NAME, Notebook
from tests.programs import posix_only, python


def test_an_edit_from_a_stale_tab_loses_neither_text(tmp_path):
    notebook = Notebook(tmp_path)
    entry = notebook.add("note", {})
    assert notebook.write_note(entry, "first tab", 0) == (entry, 1)
    copy, revision = notebook.write_note(entry, "second tab", 0)
    notebook.write_note(copy, "second tab, more", revision)
    assert [each["note"] for each in Notebook(tmp_path).entries()] == ["first tab", "second tab, more"]


def test_a_notebook_from_a_newer_release_is_left_alone(tmp_path):
    Notebook(tmp_path).add("note", {})
    sqlite3.connect(tmp_path / "notebook.sqlite").execute("PRAGMA user_version = 99").connection.close()
    with pytest.raises(LexidriftError, match="newer Lexidrift"):
        Notebook(tmp_path).add("note", {})


@pytest.fixture
def notebook(tmp_path):
    notebook = Notebook(tmp_path)
    notebook.write_note(notebook.add("note", {}), "saved " * 3_000, 0)
    return notebook


@pytest.mark.parametrize("delay", [0, 0.013, 0.05])
def test_a_kill_during_saves_loses_none_that_was_confirmed(notebook, tmp_path, delay):
    script = """import itertools, os, pathlib, sys, threading
from explorer.notebook.store import Notebook
for revision in itertools.count(1):
    Notebook(pathlib.Path(sys.argv[1])).write_note(1, f"{revision} " * 200_000, revision)
    print(revision, flush=True)
    if revision == 2:
        threading.Timer(float(sys.argv[2]), os._exit, [9]).start()"""
    confirmed = int(python(script, tmp_path, str(delay)).stdout.split()[-1])
    [entry] = notebook.entries()
    assert entry["note"] in (f"{confirmed} " * 200_000, f"{confirmed + 1} " * 200_000)


@posix_only
def test_a_full_disk_refuses_a_note_and_keeps_the_last(notebook, tmp_path):
    script = """import pathlib, resource, sys
from explorer.notebook.store import Notebook
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
Notebook(pathlib.Path(sys.argv[1])).write_note(1, "more " * 100_000, 1)"""
    assert "cannot be used just now" in python(script, tmp_path).stderr
    assert notebook.entries()[0]["note"] == "saved " * 3_000


@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.99])
def test_a_truncated_notebook_is_named_and_left_as_it_is(notebook, tmp_path, kept):
    path = tmp_path / FILE_NAME
    os.truncate(path, int(path.stat().st_size * kept))
    remains = path.read_bytes()
    for attempt in (notebook.entries, lambda: notebook.add("note", {})):
        with pytest.raises(LexidriftError, match="is damaged"):
            attempt()
    assert path.read_bytes() == remains
