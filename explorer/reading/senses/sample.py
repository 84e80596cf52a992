"""The random sample that a reader tags blind. It is the start of one fixed order, so it never has to be stored."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.corpus.periods import Period
from explorer.corpus.sources import Sources
from explorer.reading.senses.inference import Estimate, estimate
from explorer.reading.senses.model import Senses
from explorer.reading.senses.space import POOL

#: A period's shares rest on the sample once it has this many tags.
FEWEST_TAGS = 10
SHARPNESS = 12


@dataclass(frozen=True)
class Sample:
    #: A period's uses in their random order, and how many from the start the reader has tagged blind.
    order: np.ndarray
    size: int


def sample_of(senses: Senses, period: Period) -> Sample:
    """Blind tags past the first gap were drawn for other periods, so here they would not be random."""
    uses = senses.uses
    order = uses.order[period.holds(uses.corpus, uses.sentences[uses.order])]
    is_tagged = np.isin(order, [place for place, tag in senses.own_tags.items() if tag.blind])
    return Sample(order, int(np.append(is_tagged, False).argmin()))


def next_in(samples: Sequence[Sample]) -> int | None:
    """The use to tag next. The periods keep level, in no order that would give the date away."""
    waiting = [
        (each.size, int(each.order[each.size]) * 40_503 % 65_536, int(each.order[each.size]))
        for each in samples
        if each.size < len(each.order)
    ]
    return min(waiting)[-1] if waiting else None


def estimates(senses: Senses, periods: Sequence[Sources]) -> list[tuple[int, Estimate | None]]:
    """For each period, the size of its sample and what follows from that."""
    samples = [sample_of(senses, each.period) for each in periods]
    found: list[tuple[int, Estimate | None]] = []
    if any(each.size >= FEWEST_TAGS for each in samples):
        predicted = np.exp(SHARPNESS * senses.scores_without_sample())
        predicted /= predicted.sum(axis=1, keepdims=True)
    for sources, sample in zip(periods, samples, strict=True):
        if sample.size < FEWEST_TAGS:
            found.append((sample.size, None))
            continue
        # The rest of the pool was chosen by time or by the reader, and not by chance.
        random = sample.order[: max(sample.size, np.isin(sample.order, senses.uses.order[:POOL]).sum())]
        truth = senses.numbers[random[: sample.size], None] == np.arange(len(senses.scheme.senses))
        owners = sources.of(senses.uses.sentences[random])
        found.append(
            (
                sample.size,
                estimate(
                    predicted[senses.pool.places.searchsorted(random)],
                    truth.astype(float),
                    owners,
                    len(sample.order),
                ),
            )
        )
    return found
