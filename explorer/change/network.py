"""The default scorer: a word's uses in resistance coordinates, compared across periods."""

import numpy as np
import polars as pl
from scipy import special

from explorer.change.contrast import Sample, contrast, sum_rows
from explorer.change.decisions import q_values
from explorer.change.evidence import Sources, run_starts
from explorer.change.task import Task
from explorer.change.uses import UseSpace, evenly, use_space
from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period

#: Sentences read for each word in each period. The standard error allows for the sampling.
MOST_USES = 1_000
PRIOR_SOURCES = 15
_BATCH_USES = 20_000


class _Sampler:
    def __init__(self, space: UseSpace, period: Period) -> None:
        self._space, self._period = space, period
        self._sources = Sources(space.corpus, period)
        self._background = space.background(period)

    def sample(self, words: np.ndarray) -> Sample:
        corpus = self._space.corpus
        chosen = [
            evenly(self._period.select(corpus, corpus.postings[word]), MOST_USES) for word in words.tolist()
        ]
        sentences = np.concatenate(chosen)
        owners = np.repeat(np.arange(len(words)), [len(each) for each in chosen])
        vectors = self._space.vectors(words[owners], sentences)
        placed = vectors[:, 0] != 0
        vectors, owners, sentences = vectors[placed], owners[placed], sentences[placed]
        vectors -= self._background
        first = run_starts(owners, self._sources.of(sentences))
        sources = np.cumsum(first) - 1
        # A source with n uses weighs √n: more than one with a single use, far less than n of them.
        weights = np.sqrt(np.bincount(sources))
        sums = sum_rows(vectors, sources, len(weights))
        sums /= weights.astype(np.float32)[:, None]
        return Sample(sums, weights, owners[first])


def network_scores(task: Task) -> pl.DataFrame:
    """For each word: its `score`, a 95% interval from `low` to `high`, and the `q` of there being no change."""
    corpus, words, periods, progress = task.corpus, task.words, task.periods, task.progress
    progress("Placing words", 0)
    space = use_space(corpus)
    earlier, later = (_Sampler(space, period) for period in periods)
    jobs = [
        words[batch]
        for batch in batches(np.minimum(corpus.postings.lengths(words), 2 * MOST_USES), _BATCH_USES)
    ]
    found = []
    for result in ordered_map(lambda job: contrast(earlier.sample(job), later.sample(job), len(job)), jobs):
        found.append([result.estimate, result.error, result.freedom])
        progress("Comparing uses", 0.4 + 0.6 * len(found) / len(jobs))
    estimate, error, freedom = np.concatenate([np.empty((3, 0)), *found], axis=1)
    error = np.where(np.isfinite(error) & (freedom > 1), np.maximum(error, 1e-6), np.nan)
    # As if PRIOR_SOURCES more sources had shown no change, so that thin evidence cannot lead the ranking.
    trust = (freedom + 1) / (freedom + 1 + PRIOR_SOURCES)
    score, margin = estimate * trust, special.stdtrit(freedom, 0.975) * error * np.sqrt(trust)
    p = np.minimum(
        2 * special.stdtr(freedom, -estimate / error), 1
    )  # Doubled: the estimate is the larger of two.
    columns = {
        "score": np.where(np.isnan(error), np.nan, score),
        "low": score - margin,
        "high": score + margin,
    }
    table = pl.DataFrame(columns | {"q": q_values(p)}, nan_to_null=True)
    return table.with_columns(
        reason=pl.when(pl.col("score").is_null()).then(pl.lit("too few uses with any context"))
    )
