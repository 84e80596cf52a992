import shutil

import numpy as np
import polars as pl
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg
from scipy.stats import ortho_group

import explorer
from explorer.change.embeddings.alignment import aligned, cca_map, cosine_distances
from explorer.change.embeddings.skipgram import Space
from explorer.errors import LexidriftError
from tests.naive import topic_lines

SMALL = {"dimensions": 8, "epochs": 12}
TARGETS = ["moved", "a1", "b1", "c1", "d1"]


@pytest.fixture(scope="module")
def corpus(pair):
    return pair(topic_lines(1, "a"), topic_lines(2, "b"))


@pytest.mark.parametrize("method", ["procrustes", "cca"])
@given(seed=st.integers(0, 9999))
def test_a_known_rotation_is_undone(method, seed):
    vectors, words = np.random.default_rng(seed).normal(0.3, 1, (60, 6)), np.arange(60)
    earlier, later = aligned(
        [Space(words, vectors), Space(words, vectors @ ortho_group.rvs(6, random_state=seed))], method
    )
    np.testing.assert_allclose(earlier.vectors, later.vectors, atol=1e-5)


@given(st.integers(0, 9999))
def test_cca_equals_the_generalised_eigenproblem(seed):
    random = np.random.default_rng(seed)
    source = random.normal(0.5, 1, (80, 5))
    target = source @ random.normal(size=(5, 5)) + random.normal(size=(80, 5))
    ss, tt, cross = source.T @ source, target.T @ target, source.T @ target
    squares, onto_source = linalg.eigh(cross @ np.linalg.solve(tt, cross.T), ss)
    onto_target = np.linalg.solve(tt, cross.T @ onto_source) / np.sqrt(squares)
    np.testing.assert_allclose(cca_map(source, target), onto_source @ np.linalg.inv(onto_target), atol=1e-6)


def test_cca_leaves_the_targets_out_of_its_dictionary():
    vectors, words = np.random.default_rng(0).normal(size=(30, 4)), np.arange(30)
    moved = vectors * np.where(words < 5, -1, 1)[:, None]
    earlier, later = aligned([Space(words, vectors), Space(words, moved)], "cca", targets=words[:5])
    np.testing.assert_allclose(
        cosine_distances(earlier.vectors, later.vectors), [2] * 5 + [0] * 25, atol=1e-5
    )


def test_training_repeats_exactly_and_is_kept(corpus):
    def run(**settings):
        table = explorer.score(explorer.open_corpus(corpus.folder), TARGETS, method="cca", **SMALL | settings)
        return table, sorted(corpus.index.glob("cache/skipgram*"))

    shutil.rmtree(corpus.index / "cache", ignore_errors=True)
    first, files = run()
    written = [path.stat().st_mtime_ns for path in files]
    assert run()[0].equals(first) and [path.stat().st_mtime_ns for path in files] == written != []
    for path in files:
        path.write_bytes(path.read_bytes()[:100])
    assert run()[0].equals(first)
    assert not run(seed=2)[0].equals(first)


def test_cancelled_training_leaves_no_space_behind(demo):
    def cancel(stage, done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        explorer.score(demo, ["energy"], method="cca", rule="mean", seed=99, progress=cancel)
    assert list(demo.index.glob("cache/skipgram*")) == []


def test_the_ranking_strategy_gives_mean_ranks_and_their_errors(corpus):
    table = explorer.score(corpus, TARGETS, method="cca", rule="ranking", runs=3, spaces=2, **SMALL)
    assert table["score"].sum() == pytest.approx(15) and table.row(0, named=True)["score"] == 5
    # With two spaces and fixed dictionaries, the error is half the difference between two whole ranks.
    by_space = [
        explorer.score(corpus, TARGETS, method="cca", **SMALL | {"dimensions": size})["score"].rank()
        for size in (8, 18)
    ]
    np.testing.assert_allclose(
        table["standard_error"], np.abs(np.subtract(*(r.cast(float) for r in by_space))) / 2
    )


@pytest.mark.parametrize("binary", [False, True])
def test_exported_vectors_give_the_scores_in_gensim(corpus, tmp_path, binary):
    paths = explorer.export_vectors(corpus, tmp_path, align="procrustes", binary=binary, **SMALL)
    earlier, later = (KeyedVectors.load_word2vec_format(str(path), binary=binary) for path in paths)
    for word, score in (
        explorer.score(corpus, TARGETS, method="procrustes", **SMALL).select("word", "score").rows()
    ):
        assert score == pytest.approx(
            1 - later.cosine_similarities(earlier[word], [later[word]])[0], abs=1e-5
        )


def test_nearest_neighbours_follow_the_word(corpus):
    table = explorer.nearest(corpus, "moved", count=5, **SMALL)
    assert [word[0] for word in table["word"]] == [*"maaaaa", *"mbbbbb"]
    start, end = table.filter(pl.col("word") == "moved").select("x", "y").rows()
    assert start[0] < end[0] and start[1] == pytest.approx(end[1], abs=1e-4)


def test_too_few_shared_words_to_align_is_an_error(corpus):
    with pytest.raises(LexidriftError, match="too few for 100 dimensions"):
        explorer.score(corpus, method="procrustes", epochs=1)
