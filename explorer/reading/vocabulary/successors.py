"""The rising words that stand, later, where a falling word stood earlier."""

import numpy as np
import polars as pl

from explorer.change.scorers.company import uses_of
from explorer.change.uses.coordinates import unit_rows
from explorer.corpus.arrays import batches
from explorer.corpus.cache import remembered
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.sources import counted_tokens, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, singles
from explorer.errors import LexidriftError
from explorer.reading.vocabulary.keywords import tested

_MOST_CANDIDATES, _USES_READ, _SHOWN = 3_000, 80, 10
#: A word that gained less than this share of what the other lost cannot have taken its place.
_LEAST_GAIN = 0.05
_GAIN = pl.col("later_per_million") - pl.col("earlier_per_million")


@remembered
def _risen(
    corpus: Corpus, periods: tuple[Period, Period], voice: str | None
) -> tuple[pl.DataFrame, np.ndarray]:
    """The rising words, and the direction of what each gained: its later uses, less its earlier ones at their rate."""
    rows = tested(corpus, periods, voice).filter(pl.col("trend").is_in(("new", "rising")), ~pl.col("phrase"))
    rows, sources = rows.top_k(_MOST_CANDIDATES, by=_GAIN), sources_of(corpus, periods, voice)
    words = singles(corpus, rows["number"].to_numpy())
    rates = rows.select("earlier_per_million", "later_per_million").to_numpy()

    def gained(job: slice) -> np.ndarray:
        earlier, later = (
            uses_of(words[job], each, _USES_READ).means(job.stop - job.start) for each in sources
        )
        return unit_rows(later * rates[job, 1:] - earlier * rates[job, :1])

    found = list(ordered_map(gained, batches(np.ones(len(words)), 200)))
    return rows, np.vstack(found) if found else np.empty((0, 0))


def loss_of(corpus: Corpus, target: Target, periods: tuple[Period, Period]) -> float:
    """How many fewer sentences in a million words have it later."""
    before, after = (
        len(each.select(target.sentences(corpus))) * 1e6 / max(counted_tokens(corpus, each.period), 1)
        for each in sources_of(corpus, periods, None)
    )
    return before - after


def successors(
    corpus: Corpus, target: Target, periods: tuple[Period, Period], voice: str | None
) -> pl.DataFrame:
    """Rows of `tested`, with the `likeness` of their new contexts to the target's old ones, from 0 to 1."""
    sources = sources_of(corpus, periods, voice)
    if (loss := loss_of(corpus, target, periods)) <= 0:
        raise LexidriftError(
            f"“{target.label}” is no rarer in {periods[1].label} than in {periods[0].label}."
        )
    rows, gains = _risen(corpus, periods, voice)
    likeness = gains @ unit_rows(uses_of([target], sources[0]).means(1))[0] if len(rows) else np.empty(0)
    rows = rows.with_columns(likeness=likeness).filter(_LEAST_GAIN * loss <= _GAIN, pl.col("likeness") > 0)
    return rows.sort("likeness", descending=True).head(_SHOWN)
