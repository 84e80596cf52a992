"""UWB's scorers: the cosine distance between a word's two vectors, once the spaces are aligned."""

from dataclasses import replace

import numpy as np
import polars as pl

from explorer.change.embeddings.alignment import aligned, cosine_distances, dictionary, fit, prepared
from explorer.change.embeddings.skipgram import Space, trained_spaces
from explorer.change.scorers.task import Task
from explorer.change.scoring import MEAN_RANKS
from explorer.corpus.targets import word_numbers
from explorer.progress import part

DICTIONARY_WORDS = 5_000
#: For mean ranks, each space has this many dimensions more than the last.
DIMENSION_STEP = 10


def aligned_scores(task: Task) -> pl.DataFrame:
    if task.scoring.rule == MEAN_RANKS:
        return _mean_ranks(task)
    spaces = trained_spaces(task.corpus, task.periods, task.scoring.training, task.progress)
    earlier, later = aligned(spaces, task.scoring.scorer, _listed(task))
    known, words = _known(task, spaces)
    return _table(task, known, score=cosine_distances(earlier.of(words), later.of(words)))


def _mean_ranks(task: Task) -> pl.DataFrame:
    """The paper's ranking strategy. The standard error counts spaces, not runs, since runs share their training."""
    scoring, alignment = task.scoring, task.scoring.scorer
    random = np.random.default_rng(scoring.training.seed)
    by_space = []
    for number in range(scoring.spaces):
        training = replace(scoring.training, dimensions=scoring.training.dimensions + number * DIMENSION_STEP)
        progress = part(task.progress, number / scoring.spaces, (number + 1) / scoring.spaces)
        spaces = trained_spaces(task.corpus, task.periods, training, part(progress, 0, 0.9))
        earlier, later = (prepared(space, alignment) for space in spaces)
        shared = dictionary(earlier, later, alignment, _listed(task))
        known, words = _known(task, spaces)
        before, after = earlier.of(words), later.of(words)
        ranks = []
        for run in range(scoring.runs):
            progress("Aligning", 0.9 + 0.1 * run / scoring.runs)
            anchors = random.permutation(shared)[:DICTIONARY_WORDS]
            distances = cosine_distances(before @ fit(earlier, later, alignment, anchors), after)
            ranks.append(pl.Series(distances).rank().to_numpy())
        by_space.append(np.mean(ranks, axis=0))
    error = np.std(by_space, axis=0, ddof=1) / np.sqrt(len(by_space))
    return _table(task, known, score=np.mean(by_space, axis=0), standard_error=error)


def _listed(task: Task) -> np.ndarray | None:
    return None if task.targets is None else word_numbers(task.targets)


def _known(task: Task, spaces: list[Space]) -> tuple[np.ndarray, np.ndarray]:
    """Which of the task's words have a vector in both spaces, and those words."""
    words = word_numbers(task.words)
    known = np.isin(words, np.intersect1d(spaces[0].words, spaces[1].words))
    return known, words[known]


def _table(task: Task, known: np.ndarray, **columns: np.ndarray) -> pl.DataFrame:
    values = np.full((len(known), len(columns)), np.nan)
    values[known] = np.column_stack(list(columns.values()))
    rare = f"used under {task.scoring.training.min_count} times in a period"
    reason = pl.Series(
        ["embeddings hold single words only" if word.lemma is None else rare for word in task.words]
    )
    table = pl.DataFrame(values, list(columns), orient="row").fill_nan(None)
    return table.with_columns(reason=pl.when(pl.col("score").is_null()).then(reason))
