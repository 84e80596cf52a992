"""The default scorer, `network`: the company that a word keeps, in resistance coordinates, compared across periods."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import special

from explorer.change.attestation import Sources
from explorer.change.rules import q_values
from explorer.change.scorers.contrast import Contrast, Sample, contrast, summed_by_source
from explorer.change.scorers.task import Task
from explorer.change.uses.counts import background, use_space
from explorer.corpus.arrays import batches, evenly
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

#: Sentences read for each word in each period. The standard error allows for the sampling.
MOST_USES = 1_000
PRIOR_SOURCES = 15
_BATCH_USES = 20_000


class _Sampler:
    def __init__(self, corpus: Corpus, period: Period) -> None:
        self._space, self._period = use_space(corpus), period
        self._sources = Sources(corpus, period)
        self._background = background(corpus, period)

    def _chosen(self, sentences: np.ndarray) -> np.ndarray:
        return evenly(self._period.select(self._space.corpus, sentences), MOST_USES)

    def sample(self, targets: Sequence[Target]) -> Sample:
        chosen = [self._chosen(target.sentences(self._space.corpus)) for target in targets]
        sentences = np.concatenate(chosen)
        owners = np.repeat(np.arange(len(targets)), [len(each) for each in chosen])
        words = [target.word for target in targets]
        if None in words:
            vectors = np.vstack([*map(self._space.target_vectors, targets, chosen)])
        else:  # All at once, which is what makes a whole vocabulary quick.
            vectors = self._space.vectors(np.array(words)[owners], sentences)
        placed = vectors[:, 0] != 0
        vectors = vectors if placed.all() else vectors.compress(placed, axis=0)
        vectors -= self._background
        return summed_by_source(vectors, owners[placed], self._sources.of(sentences[placed]))[0]


def company_scores(task: Task) -> pl.DataFrame:
    """For each word: its `score`, a 95% interval from `low` to `high`, and the `q` of there being no change."""
    task.progress("Placing words", 0)
    earlier, later = (_Sampler(task.corpus, period) for period in task.periods)
    costs = np.array([min(len(target.sentences(task.corpus)), 2 * MOST_USES) for target in task.words])
    jobs = [task.words[batch] for batch in batches(costs, _BATCH_USES)]
    found = []
    for result in ordered_map(lambda job: contrast(earlier.sample(job), later.sample(job), len(job)), jobs):
        found.append([result.estimate, result.error, result.freedom])
        task.progress("Comparing uses", 0.4 + 0.6 * len(found) / len(jobs))
    table = score_columns(Contrast(*np.concatenate([np.empty((3, 0)), *found], axis=1)))
    table = table.with_columns(q=pl.Series(q_values(table["p"].to_numpy()), nan_to_null=True)).drop("p")
    reason = pl.when(pl.col("score").is_null()).then(pl.lit("too few uses with any context"))
    return table.with_columns(reason=reason)


def score_columns(found: Contrast, prior: float = PRIOR_SOURCES) -> pl.DataFrame:
    estimate, freedom = found.estimate, found.freedom
    error = np.where(np.isfinite(found.error) & (freedom > 1), np.maximum(found.error, 1e-6), np.nan)
    # As if `prior` more sources had shown no change, so that thin evidence cannot lead the ranking.
    trust = (freedom + 1) / (freedom + 1 + prior)
    score = np.where(np.isnan(error), np.nan, estimate * trust)
    margin = special.stdtrit(freedom, 0.975) * error * np.sqrt(trust)
    p = np.minimum(
        2 * special.stdtr(freedom, -estimate / error), 1
    )  # Doubled: the estimate is the larger of two.
    return pl.DataFrame(
        {"score": score, "low": score - margin, "high": score + margin, "p": p}, nan_to_null=True
    )
