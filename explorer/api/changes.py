"""Calls on change: scores, their evaluation, and embeddings."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.api.corpora import StrPath
from explorer.api.subcorpora import narrowed
from explorer.change.embeddings.training import Training
from explorer.change.scorers import ALIGNMENTS
from explorer.change.scoring import Listing, Scoring
from explorer.corpus.comparison import Comparison, Narrowing
from explorer.errors import LexidriftError, writing
from explorer.progress import Progress, silent
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.change.embeddings.skipgram import Space
    from explorer.change.ranking import Ranking
    from explorer.corpus.store import Corpus


@takes(Scoring, Training, Listing, Narrowing)
def score(
    corpus: Corpus,
    targets: StrPath | Iterable[str] | None = None,
    *,
    progress: Progress = silent,
    **keywords: object,
) -> pl.DataFrame:
    """How much each of `targets` (a list, or a file of them) changed; without them, the whole vocabulary ranked."""
    return found_ranking(narrowed(corpus, keywords), targets, progress, keywords).table()


def found_ranking(
    corpus: Corpus,
    targets: StrPath | Iterable[str] | None,
    progress: Progress,
    keywords: Mapping[str, object],
) -> Ranking:
    from explorer.change.scores import score_words
    from explorer.notebook.entries import decisions
    from explorer.notebook.store import Notebook

    scoring = Scoring.among(keywords, training=Training.among(keywords))
    if isinstance(targets, str | os.PathLike):
        from explorer.evaluation.wordlists import parse_targets, read_list

        targets = parse_targets(read_list(Path(targets).expanduser()), str(targets))
    scores = score_words(corpus, None if targets is None else list(targets), scoring, progress)
    reviews = decisions(corpus, Notebook(corpus).reviews(), scores.periods)
    return scores.decided(scoring.threshold, Listing.among(keywords), reviews)


@takes()
def evaluate(scores: pl.DataFrame | StrPath, truth: StrPath) -> pl.DataFrame:
    """The agreement of `scores` (a table, a file or an answer folder) with the gold labels in a folder or file."""
    from explorer.evaluation.agreement import agreement
    from explorer.evaluation.labels import UNNAMED, read_labels

    given = (
        read_labels(Path(scores).expanduser(), "answer")
        if isinstance(scores, str | os.PathLike)
        else {UNNAMED: scores}
    )
    return agreement(given, read_labels(Path(truth).expanduser(), "truth"))


def _spaces(
    corpus: Corpus, align: str | None, progress: Progress, keywords: Mapping[str, object]
) -> list[Space]:
    from explorer.change.embeddings.alignment import aligned
    from explorer.change.embeddings.skipgram import trained_spaces
    from explorer.corpus.periods import timeline

    if align not in (None, *ALIGNMENTS):
        raise LexidriftError(f"“{align}” is not an alignment. It must be one of: {', '.join(ALIGNMENTS)}.")
    periods = timeline(narrowed(corpus, keywords)).ends(Comparison.among(keywords).when)
    spaces = trained_spaces(corpus, periods, Training.among(keywords), progress)
    return list(aligned(spaces, align)) if align else spaces


@takes(Comparison, Training, Narrowing)
def nearest(
    corpus: Corpus,
    word: str,
    *,
    count: int = 10,
    align: str = "procrustes",
    progress: Progress = silent,
    **keywords: object,
) -> pl.DataFrame:
    """The word and its nearest neighbours in each period's embeddings, with places on a plane of the aligned space."""
    from explorer.change.embeddings.drift import drift_table

    target = corpus.vocabulary.require(word)
    return drift_table(corpus, _spaces(corpus, align, progress, keywords), target, count)


@takes(Comparison, Training, Narrowing)
def export_vectors(
    corpus: Corpus,
    out: StrPath,
    *,
    align: str | None = None,
    binary: bool = False,
    progress: Progress = silent,
    **keywords: object,
) -> list[Path]:
    """Write each period's embeddings into the folder `out`, in word2vec format, and give the two paths."""
    from explorer.change.embeddings.skipgram import save_word2vec
    from explorer.network.view import PERIOD_NAMES

    folder = Path(out).expanduser()
    paths = [folder / f"{side}.{'bin' if binary else 'vec'}" for side in PERIOD_NAMES]
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for path, space in zip(paths, _spaces(corpus, align, progress, keywords), strict=True):
            save_word2vec(corpus, space, path, binary=binary)
    return paths
