"""Reading a corpus in context: what is read, what is kept, and that no order of reading changes a score."""

import shutil
from collections import Counter

import numpy as np
import pytest
from polars.testing import assert_frame_equal

import explorer
from explorer.change.encoder.running import Encoder
from explorer.change.scorers import context
from explorer.change.scores import score_words
from explorer.change.scoring import Scoring
from explorer.change.uses.draws import drawn, drawn_from
from explorer.corpus.periods import timeline
from explorer.corpus.sources import counted_in
from explorer.corpus.targets import resolve
from explorer.progress import CancelledError
from tests.naive import topic_lines
from tests.pages import Page


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Twelve years, in the second half of which “moved” has another topic."""
    documents = [
        explorer.Document(str(n), "\n".join(topic_lines(n, "ab"[n // 6], 150)), 1900 + n) for n in range(12)
    ]
    return explorer.build(documents, tmp_path_factory.mktemp("years") / "c", tokenised=True, stopwords="none")


@pytest.fixture
def fresh(built, tmp_path):
    return lambda name="c": explorer.open_corpus(shutil.copytree(built.folder, tmp_path / name))


@pytest.fixture
def passes(monkeypatch):
    """The text of every passage that is read."""
    texts, vectors = [], Encoder.vectors
    monkeypatch.setattr(
        Encoder,
        "vectors",
        lambda self, given: texts.extend(each.text for each in given) or vectors(self, given),
    )
    return texts


@pytest.fixture
def method(small_model):
    return {"method": "context", "model": small_model}


def test_a_word_scores_the_same_alone_and_costs_only_its_own_sentences(fresh, method, passes):
    alone = explorer.score(corpus := fresh(), ["moved"], **method)
    assert alone["verdict"].to_list() == ["meaning changed"] and alone["model"][0].startswith("small@")
    passes.clear()
    explorer.score(corpus, ["c3"], **method)
    assert passes and all("c3" in text.split() for text in passes)
    whole = explorer.score(fresh("whole"), **method)
    assert_frame_equal(alone.drop("q"), whole.head(1).drop("q"), rel_tol=1e-5)


def test_a_reading_is_kept_and_serves_any_split_and_stop_list(fresh, method, passes):
    first = explorer.score(corpus := fresh(), **method)
    passes.clear()
    assert_frame_equal(explorer.score(explorer.open_corpus(corpus.folder), **method), first)
    assert explorer.score(corpus, split=1904, **method)["word"][0] == "moved"
    explorer.set_stopwords(corpus, ["f1"])
    assert explorer.score(explorer.open_corpus(corpus.folder), **method)["word"][0] == "moved"
    assert passes == []
    next((explorer.open_corpus(corpus.folder).index / "cache").glob("reading-*-part-*")).write_bytes(
        b"damaged"
    )
    assert explorer.score(explorer.open_corpus(corpus.folder), **method)["score"][0] == pytest.approx(
        first["score"][0], 0.05
    )
    assert passes


def test_the_likeliest_words_come_first_and_a_stopped_reading_goes_on(
    fresh, small_model, passes, monkeypatch
):
    monkeypatch.setattr(context, "_STAGE_SENTENCES", 200)
    corpus, scoring, seen = fresh(), Scoring(scorer="context", model=small_model), []

    def stop(scores):
        seen.append(scores.rows.drop_nulls("score")["word"].to_list())
        if len(seen) == 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        score_words(corpus, None, scoring, so_far=stop)
    assert seen[0][0] == "moved" and len(seen[0]) < len(seen[1]) < 73
    assert "in company" not in (page := Page.of_owner(corpus)).text(
        "standing"
    ) and "Scorer: Network" in page.text("standing")
    resumed, cost = score_words(explorer.open_corpus(corpus.folder), None, scoring), len(passes)
    assert_frame_equal(
        resumed.rows, score_words(fresh("whole"), None, scoring).rows, rel_tol=1e-4, abs_tol=1e-6
    )
    assert len(passes) == 2 * cost


def test_once_a_corpus_is_read_every_view_uses_that_and_says_so(fresh, method):
    row = explorer.score(corpus := fresh(), **method).row(0, named=True)
    page = Page.of_visitor(corpus)
    for panel in ("standing", "history", "senses", "changes"):
        said = page.text(panel, "word=moved")
        assert (
            " meaning from 1900–1905 to 1906–1911" in said
            and f"Meaning in context, by {row['model']}" in said
        )
        assert "Scorer: Network" in page.text(panel, "word=moved&method=network")
    assert explorer.history(corpus, "moved", **method)["turning_point"][0] == 1906
    senses = explorer.senses(corpus, "moved", senses=2, **method)
    assert sorted(senses["share"].round()) == [0, 0, 1, 1] and row["model"] in senses["scored_by"][0]
    assert len(set(explorer.lines(corpus, "moved", senses=2, sense="1", **method)["period"])) == 1
    exported = page.export("changes", "csv").text
    assert "--method=context --model=FOLDER" in exported and method["model"] not in exported
    assert "Visitors cannot start that" in Page.of_visitor(fresh("unread")).text(
        "changes", "method=context", go=True
    )


def test_a_phrase_and_a_set_are_read_too(fresh, method):
    table = explorer.score(fresh(), ["a1 a2", "moved + f1", "f2 + f1", "unheard"], min_sentences=5, **method)
    assert table["changed"].to_list() == [0, 1, 0, None]
    assert explorer.score(fresh("other"), ["unheard"], **method)["reason"].to_list() == ["not in the corpus"]


@pytest.mark.parametrize("most", [5, 40, 300])
def test_a_draw_is_even_over_time_and_owes_nothing_to_other_words(demo, most):
    line, words = (
        timeline(demo),
        [resolve(demo, word) for word in ("railroad", "nation", "human rights", "climate")],
    )
    together = drawn(demo, words, line.slices, most)
    for number, word in enumerate(words):
        own = drawn(demo, [word], line.slices, most)
        assert own.tolist() == (together[together >> 32 == number] - (number << 32)).tolist()
        held = [counted_in(demo, each)[word.sentences(demo)].sum() for each in line.slices]
        taken = Counter(line.document_slices[demo.sentence_documents[own]].tolist())
        assert len(own) == min(most, sum(held)) and np.isin(own, word.sentences(demo)).all()
        assert all(taken[n] >= min(count, max(taken.values()) - 1) for n, count in enumerate(held))
    thin = drawn_from(demo, words[1:2], line.ends(2024), line.slices)[1]
    assert (
        10 <= len(thin) < 20 and (demo.documents["year"].gather(demo.sentence_documents[thin]) >= 2024).all()
    )
