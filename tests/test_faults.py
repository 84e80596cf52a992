"""Kills, full disks and damage, outside a build. test_bad_input.py and test_store.py have those of a build."""

import os
import shutil

import pytest

import explorer
from explorer import LexidriftError
from tests.naive import zipf_lines
from tests.programs import python

TRAINING = {"method": "procrustes", "dimensions": 8, "epochs": 1}


@pytest.fixture
def corpus(pair):
    return pair(zipf_lines(1, 400), zipf_lines(2, 400))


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
