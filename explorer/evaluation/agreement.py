"""Agreement with gold labels, beside what simple baselines reach."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import polars as pl

from explorer.errors import LexidriftError

RESAMPLES = 2_000
_SCHEMA = {
    "set": pl.String,
    "measure": pl.String,
    "value": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "words": pl.Int64,
}

Statistic = Callable[[np.ndarray, np.ndarray], np.ndarray]


def spearman(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Of two vectors, or of each pair of rows. NaN where one side is constant."""
    from scipy import stats  # Slow to import, and the app seldom needs it.

    varied = (np.ptp(first, axis=-1) > 0) & (np.ptp(second, axis=-1) > 0)
    if first.ndim == 1:
        return np.asarray(stats.spearmanr(first, second).statistic if varied else np.nan)
    # spearmanr would compare every row with every other, and a call for each row takes far longer.
    found = np.full(len(first), np.nan)
    ranks = (stats.rankdata(side[varied], axis=-1) for side in (first, second))
    found[varied] = stats.pearsonr(*ranks, axis=-1).statistic
    return found


def accuracy(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first == second).mean(axis=-1)


def balanced_accuracy(given: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """The mean of the shares right among changed and among unchanged words. NaN where the gold has only one kind."""
    with np.errstate(invalid="ignore"):
        shares = [
            ((given == gold) & (gold == kind)).sum(axis=-1) / (gold == kind).sum(axis=-1) for kind in (0, 1)
        ]
    return np.mean(shares, axis=0)


def resampled(statistic: Statistic, first: np.ndarray, second: np.ndarray, seed: int = 0) -> np.ndarray:
    """The statistic on each bootstrap resample of the words."""
    random = np.random.default_rng(seed)
    sizes = map(len, np.array_split(range(RESAMPLES), min(len(first) // 100 + 1, 20)))  # To bound the memory.
    draws = (random.integers(len(first), size=(size, len(first))) for size in sizes)
    return np.concatenate([statistic(first[drawn], second[drawn]) for drawn in draws])


def _measured(statistic: Statistic, pairs: pl.DataFrame) -> tuple[Any, ...]:
    first, second = pairs.cast(pl.Float64).drop_nulls().to_numpy().T
    if not len(first) or np.isnan(value := statistic(first, second)):
        return None, None, None, len(first)
    return (
        float(value),
        *np.nanpercentile(resampled(statistic, first, second), [2.5, 97.5]).tolist(),
        len(first),
    )


def agreement(scores: Mapping[str, pl.DataFrame], truths: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    """A row for each measure on each set of labels that shares words with the scores. Unscored words are left out."""
    rows = []
    for name, truth in truths.items():
        own = scores.get(name, next(iter(scores.values())) if len(scores) == 1 else None)
        if own is None:
            own = max(scores.values(), key=lambda table: table["word"].is_in(truth["word"].implode()).sum())
        both = _matched(truth.rename(lambda column: f"gold_{column}"), own)
        if both["word"].count():
            rows += [(name, measure, *figures) for measure, figures in _measures(both).items()]
    if not rows:
        examples = [", ".join(next(iter(tables.values()))["word"].head(3)) for tables in (scores, truths)]
        raise LexidriftError(
            f"The scores ({examples[0]}…) and the gold labels ({examples[1]}…) have no word in common."
        )
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _matched(truth: pl.DataFrame, scores: pl.DataFrame) -> pl.DataFrame:
    """Words match exactly or, failing that, in any case."""
    spelled = scores["word"].str.normalize("NFC").to_list()
    places = {word.lower(): place for place, word in enumerate(spelled)} | {
        word: place for place, word in enumerate(spelled)
    }
    rows = pl.Series(
        [places.get(word, places.get(word.lower())) for word in truth["gold_word"]], dtype=pl.Int64
    )
    return truth.hstack(scores.select(pl.all().gather(rows)))


def _measures(both: pl.DataFrame) -> dict[str, tuple[Any, ...]]:
    answered = both.filter(pl.any_horizontal(pl.col("^(score|changed)$").is_not_null()))
    measures: dict[str, tuple[Any, ...]] = {"coverage": (len(answered) / len(both), None, None, len(both))}
    shift = pl.col("frequency_shift").abs()
    if "gold_score" in both and "score" in both:
        measures["spearman"] = _measured(spearman, answered.select("score", "gold_score"))
        if "frequency_shift" in both:
            measures["spearman_frequency_baseline"] = _measured(
                spearman, answered.select(shift, "gold_score")
            )
    if "gold_changed" in both and "changed" in both:
        gold = pl.col("gold_changed")
        measures["accuracy"] = _measured(accuracy, answered.select("changed", gold))
        measures["accuracy_majority_baseline"] = _measured(
            accuracy, answered.select(gold, majority=gold.mean() > 0.5)
        )
        if "frequency_shift" in both:
            measures["accuracy_frequency_baseline"] = _measured(
                accuracy, answered.select(shift > shift.mean(), gold)
            )
        measures["balanced_accuracy"] = _measured(balanced_accuracy, answered.select("changed", gold))
    if len(measures) == 1:
        raise LexidriftError(
            "One side has only graded scores and the other only 0 or 1 labels, so nothing can be compared."
        )
    return measures
