"""How often several targets are used, through time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.corpus.comparison import Voicing
from explorer.corpus.periods import Period, timeline
from explorer.corpus.sources import Sources, counted_in, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.subcorpus import compared_in
from explorer.corpus.targets import Target
from explorer.reading.vocabulary.rates import Rates
from explorer.results import Command, Result

_HEADINGS = {
    "word": "Word",
    "period": "Period",
    "sentences": "Sentences",
    "per_million": "Sentences per million words",
    "low": "95% low",
    "high": "95% high",
}


@dataclass(frozen=True, kw_only=True)
class Frequencies(Result):
    rows: pl.DataFrame
    slices: tuple[Period, ...]

    def table(self) -> pl.DataFrame:
        return self.rows

    def headed(self) -> pl.DataFrame:
        return self.rows.rename(_HEADINGS)


def find_frequencies(corpus: Corpus, targets: Sequence[Target], voicing: Voicing) -> Frequencies:
    corpus = compared_in(corpus, voicing)
    slices, parts = timeline(corpus).slices, []
    for sources in sources_of(corpus, slices, voicing.voice):
        sizes = _sizes(corpus, sources)
        counts = np.array(
            [
                np.bincount(sources.of(sources.select(each.sentences(corpus))), minlength=len(sizes))
                for each in targets
            ]
        )
        rates = Rates(counts.sum(axis=1), counts @ sizes, (counts**2).sum(axis=1), sizes[sizes > 0])
        figures = (each * 1e6 for each in (rates.rate, *rates.interval()))
        columns = ([each.label for each in targets], sources.period.label, rates.uses, *figures)
        parts.append(pl.DataFrame(dict(zip(_HEADINGS, columns, strict=True))).with_row_index())
    return Frequencies(
        title="Frequency through time",
        command=Command("frequencies", [each.label for each in targets], voicing.options()),
        rows=pl.concat(parts).sort("index", maintain_order=True).drop("index"),
        slices=slices,
    )


def _sizes(corpus: Corpus, sources: Sources) -> np.ndarray:
    """The tokens that count, of each source."""

    def measure() -> np.ndarray:
        sentences = np.flatnonzero(sources.period.documents[corpus.sentence_documents])
        return np.bincount(
            sources.of(sentences),
            corpus.tokens.lengths(sentences) * counted_in(corpus, sources.period)[sentences],
        )

    return corpus.cache.get((_sizes, sources.period, sources.voice, sources.stretch), measure)
