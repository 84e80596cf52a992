"""The default scorer, `network`: the company that a word keeps, in resistance coordinates, compared across periods."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import compress

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.rules import q_values
from explorer.change.scorers.contrast import Sample, Spread, contrast, spread_of
from explorer.change.scorers.task import Task
from explorer.change.uses.counts import background, use_space
from explorer.corpus.arrays import batches, evenly
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.sources import Sources, counted_in, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, singles

#: Sentences read for each word in each period. The interval allows for the sampling.
MOST_USES = 500
_BATCH_USES = 20_000
_ORDINARY_WORDS = 200
_ORDINARY_USES = 150


def sample_of(targets: Sequence[Target], sources: Sources, most: int = MOST_USES) -> Sample:
    corpus, space = sources.corpus, use_space(sources.corpus)
    counted, lists = counted_in(corpus, sources.period), (target.sentences(corpus) for target in targets)
    chosen = [evenly(own[counted.take(own)], most) for own in lists]
    sentences = np.concatenate(chosen)
    owners = np.repeat(np.arange(len(targets)), [len(each) for each in chosen])
    words = [target.word for target in targets]
    if None in words:
        vectors = np.vstack([*map(space.target_vectors, targets, chosen)])
    else:  # All at once, which is what makes a whole vocabulary quick.
        vectors = space.vectors(np.array(words)[owners], sentences)
    placed = vectors[:, 0] != 0
    vectors = vectors if placed.all() else vectors.compress(placed, axis=0)
    vectors -= background(corpus, sources.period)
    return Sample.of(vectors, owners[placed], sources.of(sentences[placed]), len(targets))


@dataclass(frozen=True)
class Ordinary:
    """What a comparison shows of words in general. It is the same whichever words are asked about."""

    spread: Spread
    #: The median estimate.
    estimate: float


@remembered
def ordinary(corpus: Corpus, periods: tuple[Period, Period], voice: str | None) -> Ordinary:
    vocabulary, sources = corpus.vocabulary, sources_of(corpus, periods, voice)
    # A word this common is likely to be well attested in the smaller period.
    common = 4 * FEW_SENTENCES * corpus.manifest.tokens / min(period.tokens for period in periods)
    numbers = np.flatnonzero(vocabulary.is_context & ~vocabulary.is_name)
    numbers = numbers[: max(np.count_nonzero(vocabulary.counts[numbers] >= common), _ORDINARY_WORDS)]
    words = singles(corpus, evenly(numbers, _ORDINARY_WORDS))
    if not (words := list(compress(words, attest(words, sources, FEW_SENTENCES).enough))):
        return Ordinary(Spread(), 0)
    earlier, later = ordered_map(lambda each: sample_of(words, each, _ORDINARY_USES), sources)
    spread = spread_of(earlier, later)
    # As if ten more had not changed, so that the few words of a tiny corpus are not their own measure.
    return Ordinary(spread, float(np.nanmedian([*contrast(earlier, later, spread).estimate, *[0] * 10])))


def company_scores(task: Task) -> pl.DataFrame:
    """For each word: its `score`, its `estimate` from `low` to `high`, and the `p` and `q` of there being no change."""
    task.progress("Placing words", 0)
    spread, sources = ordinary(task.corpus, task.periods, task.scoring.voice).spread, task.sources
    costs = np.array([min(len(target.sentences(task.corpus)), 2 * MOST_USES) + 50 for target in task.words])
    jobs = [task.words[batch] for batch in batches(costs, _BATCH_USES)]
    found = []
    for result in ordered_map(
        lambda job: contrast(sample_of(job, sources[0]), sample_of(job, sources[1]), spread), jobs
    ):
        found.append(pl.DataFrame(asdict(result), nan_to_null=True))
        task.progress("Comparing uses", 0.4 + 0.6 * len(found) / len(jobs))
    table = pl.concat(found)
    return table.with_columns(
        q=pl.Series(q_values(table["p"].to_numpy()), nan_to_null=True),
        reason=pl.when(pl.col("score").is_null()).then(pl.lit("too few uses with any context")),
    )
