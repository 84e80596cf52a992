"""Kills, full disks and damage, outside a build. test_bad_input.py and test_store.py have those of a build."""

import os
import shutil
import subprocess
import sys

import pytest

import explorer
from explorer import LexidriftError
from explorer.notebook import FILE_NAME, Notebook
from tests.naive import zipf_lines
from tests.test_bad_input import posix_only

TRAINING = {"method": "procrustes", "dimensions": 8, "epochs": 1}


def python(script, *arguments):
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=False
    )


@pytest.fixture
def corpus(pair):
    return pair(zipf_lines(1, 400), zipf_lines(2, 400))


@pytest.fixture
def notebook(tmp_path):
    notebook = Notebook(tmp_path)
    notebook.write_note(notebook.add("note", {}), "saved " * 3_000, 0)
    return notebook


@pytest.mark.parametrize("dying", ["gensim.models.Word2Vec.train", "pathlib.Path.replace"])
def test_a_killed_training_leaves_no_half_space(corpus, tmp_path, dying):
    expected = explorer.score(
        explorer.open_corpus(shutil.copytree(corpus.folder, tmp_path / "copy")), **TRAINING
    )
    script = f"""import explorer, gensim, os, pathlib, sys
{dying} = lambda *_, **__: os._exit(9)
explorer.score(explorer.open_corpus(sys.argv[1]), **{TRAINING})"""
    assert python(script, corpus.folder).returncode == 9
    assert explorer.score(corpus, **TRAINING).equals(expected)
    assert not list(corpus.index.glob("cache/*.partial"))


def test_a_truncated_cache_is_worked_out_again(corpus):
    expected = explorer.score(corpus, **TRAINING)
    caches = corpus.index.glob("cache/*")
    for path, kept in zip(caches, (0, 0.5, 0.999), strict=True):
        os.truncate(path, int(path.stat().st_size * kept))
    assert explorer.score(explorer.open_corpus(corpus.folder), **TRAINING).equals(expected)


@pytest.mark.parametrize("name", ["words.parquet", "report.json"])
def test_an_overwritten_table_is_named_as_damage(corpus, name):
    (corpus.index / name).write_bytes(bytes((corpus.index / name).stat().st_size))
    with pytest.raises(LexidriftError, match=f"is damaged: {name}"):
        explorer.report(explorer.open_corpus(corpus.folder))


@pytest.mark.parametrize("delay", [0, 0.013, 0.05])
def test_a_kill_during_saves_loses_none_that_was_confirmed(notebook, tmp_path, delay):
    script = """import itertools, os, pathlib, sys, threading
from explorer.notebook import Notebook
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
from explorer.notebook import Notebook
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
