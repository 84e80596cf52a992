"""The default scorer, `network`: the company that a word keeps, in resistance coordinates, compared across periods."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.rules import UNCHANGED_SHARE, least_distance
from explorer.change.scorers import ESTIMATE
from explorer.change.scorers.contrast import Contrast, Sample, Spread, contrast, spread_of
from explorer.change.scorers.task import Task
from explorer.change.uses.counts import TOPIC, background, use_space
from explorer.change.uses.placed import Uses, located
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import FEW_SENTENCES, Judging
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.sources import Sources, counted_in, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, singles

#: Sentences read for each word in each period. The interval allows for the sampling.
MOST_USES = 500
_ORDINARY_WORDS = 200
_ORDINARY_USES = 150


def uses_of(targets: Sequence[Target], sources: Sources, most: int = MOST_USES) -> Uses:
    corpus = sources.corpus
    counted, lists = counted_in(corpus, sources.period), (target.sentences(corpus) for target in targets)
    chosen = [evenly(own[counted.take(own)], most) for own in lists]
    owners, sentences = np.repeat(np.arange(len(targets)), [*map(len, chosen)]), np.concatenate(chosen)
    vectors = use_space(corpus).around(*located(corpus, targets, owners, sentences))
    placed = vectors[:, 0] != 0
    vectors -= background(corpus, sources.period)
    return Uses(owners, sentences, vectors).where(placed)


def samples_of(
    uses: Sequence[Uses], sources: Sequence[Sources], words: int, topic: slice = TOPIC
) -> list[Sample]:
    return [
        Sample.of(own.vectors, own.owners, each.of(own.sentences), words, topic)
        for own, each in zip(uses, sources, strict=True)
    ]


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
    uses = list(ordered_map(lambda each: uses_of(words, each, _ORDINARY_USES), sources))
    earlier, later = samples_of(uses, sources, len(words))
    spread = spread_of(earlier, later)
    # As if ten more had not changed, so that the few words of a tiny corpus are not their own measure.
    return Ordinary(spread, float(np.nanmedian([*contrast(earlier, later, spread).estimate, *[0] * 10])))


def figures_of(found: Contrast, company_changed: np.ndarray) -> pl.DataFrame:
    figures = {name: getattr(found, name) for name in ("score", *ESTIMATE, "p")}
    return pl.DataFrame(figures | {"company_changed": company_changed}, nan_to_null=True)


class Company:
    reads_meaning = False

    def __init__(self, corpus: Corpus, periods: tuple[Period, Period], judging: Judging) -> None:
        self.sources, usual = (
            sources_of(corpus, periods, judging.voice),
            ordinary(corpus, periods, judging.voice),
        )
        self.spread, self.cut = usual.spread, least_distance(usual.estimate)

    def stages(self, task: Task) -> Iterator[np.ndarray]:
        yield np.arange(len(task.words))

    def uses(self, words: Sequence[Target]) -> list[Uses]:
        return [uses_of(words, each) for each in self.sources]

    def figures(self, uses: Sequence[Uses], words: int) -> pl.DataFrame:
        return figures_of(found := self.contrast(uses, words), found.estimate > self.cut)

    def contrast(self, uses: Sequence[Uses], words: int) -> Contrast:
        earlier, later = samples_of(uses, self.sources, words)
        return contrast(earlier, later, self.spread)

    def ordering(self, score: pl.Expr, has_changed: pl.Series, looks_like: pl.Expr) -> pl.Expr:
        return score * pl.when(has_changed).then(1).otherwise(UNCHANGED_SHARE)
