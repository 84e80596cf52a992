"""What counts as independent evidence: each passage once, and each voice as one source."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period
from explorer.corpus.reprints import once, printings
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.wording import counted

#: A word must be in this many of a period's sources, or in half of them if that is fewer.
FEW_SOURCES = 5
PASSAGE_SENTENCES = 10
# The likeliest first.
_VOICES = (
    "author",
    "writer",
    "creator",
    "speaker",
    "president",
    "country",
    "newspaper",
    "journal",
    "publi",
    "source",
)


@remembered
def _reprinted(corpus: Corpus) -> np.ndarray:
    firsts = printings(corpus)
    later = np.flatnonzero(firsts != np.arange(len(firsts), dtype=firsts.dtype))
    return np.union1d(later, firsts[later]).astype(np.int32)


@remembered
def counted_in(corpus: Corpus, period: Period) -> np.ndarray:
    """For each sentence, whether it is in the period and is the first printing there."""
    marks, reprinted = period.documents[corpus.sentence_documents], period.select(corpus, _reprinted(corpus))
    marks[reprinted] = False
    marks[once(corpus, reprinted)] = True
    return marks


@remembered
def counted_tokens(corpus: Corpus, period: Period) -> int:
    reprinted = period.select(corpus, _reprinted(corpus))
    return period.tokens - int(corpus.tokens.lengths(reprinted[~counted_in(corpus, period)[reprinted]]).sum())


@remembered
def suggested_voice(corpus: Corpus) -> str | None:
    """The field whose name says that it holds who speaks, if its values join some documents but not all."""
    named = (column for hint in _VOICES for column in corpus.metadata if hint in column.name.lower())
    return next(
        (column.name for column in named if 1 < column.drop_nulls().n_unique() < column.count()), None
    )


@remembered
def _voices(corpus: Corpus, field: str | None) -> np.ndarray:
    """For each document, the first that has its value of `field`, in any case. One without a value stands alone."""
    numbers = pl.int_range(corpus.manifest.documents, eager=True).alias("number")
    if field is None:
        return numbers.to_numpy()
    table = pl.DataFrame([numbers, corpus.metadata[field].str.to_lowercase().alias("value")])
    first = pl.when(pl.col("value").is_not_null()).then(pl.col("number").min().over("value"))
    return table.select(first.otherwise("number")).to_series().to_numpy()


def voice_field(corpus: Corpus, typed: str | None) -> str | None:
    names = corpus.metadata.columns
    if typed is None or typed in names:
        return typed
    if found := next((name for name in names if name.lower() == typed.strip().lower()), None):
        return found
    fields = f"The fields are: {', '.join(names)}." if names else "This corpus has none."
    raise LexidriftError(f"There is no field “{typed}” to tell voices by. {fields}")


@dataclass(frozen=True)
class Sources:
    """The sources of one period."""

    corpus: Corpus
    period: Period
    #: The field that makes documents one source.
    voice: str | None
    #: What a source is called, and how many sentences make one if it is not a document.
    unit: str
    stretch: int
    #: How many texts or voices the period has, and how many sources a word must be in.
    texts: int
    needed: int

    def of(self, sentences: np.ndarray) -> np.ndarray:
        if self.stretch:
            return sentences // self.stretch
        return self.of_documents(self.corpus.sentence_documents[sentences])

    def of_documents(self, documents: np.ndarray) -> np.ndarray:
        return _voices(self.corpus, self.voice)[documents] if self.voice else documents

    def select(self, sentences: np.ndarray) -> np.ndarray:
        """Those of the sorted `sentences` that are in this period, with one printing of each passage."""
        return once(self.corpus, self.period.select(self.corpus, sentences))

    @property
    def _field(self) -> str | None:
        return self.voice or suggested_voice(self.corpus)

    @property
    def has_voices(self) -> bool:
        """Whether the period has several, by the field that the user named or else by the one suggested."""
        return bool(np.count_nonzero(_sizes(self.corpus, self.period, self._field)) > 1)

    def voices(self, sentences: np.ndarray) -> np.ndarray:
        return _voices(self.corpus, self._field)[self.corpus.sentence_documents[sentences]]

    def leaning(self, sentences: np.ndarray) -> str | None:
        """The voice that has most of those of `sentences` that count, if the period has others."""
        if not self.has_voices:
            return None
        return leading_voice(self.corpus, self.select(sentences), self._field, f"uses in {self.period.label}")


def leading_voice(corpus: Corpus, sentences: np.ndarray, field: str | None, what: str) -> str | None:
    """In words, the voice that has more than half of `sentences`, if one has."""
    counts = np.bincount(_voices(corpus, field)[corpus.sentence_documents[sentences]], minlength=1)
    if 2 * counts.max() <= len(sentences):
        return None
    return f"{_name(corpus, field, int(counts.argmax()))} ({counts.max():,} of {len(sentences):,} {what})"


@remembered
def _sizes(corpus: Corpus, period: Period, field: str | None) -> np.ndarray:
    return np.bincount(_voices(corpus, field), corpus.document_tokens * period.documents)


@remembered
def holdings(corpus: Corpus, period: Period) -> str:
    """Its documents, its words and its largest sources, in words."""
    field, count = suggested_voice(corpus), int(period.documents.sum())
    sizes, said = (
        _sizes(corpus, period, field),
        f"{counted(count, 'document')}, {counted(period.tokens, 'word')}",
    )
    largest = [
        f"{_name(corpus, field, first)} ({sizes[first] / period.tokens:.0%})"
        for first in np.argsort(-sizes, kind="stable")[:3].tolist()
        if sizes[first]
    ]
    return f"{said}; most from {', '.join(largest)}" if count > 1 else said


def _name(corpus: Corpus, field: str | None, document: int) -> str:
    return (field and corpus.metadata[field][document]) or corpus.documents["name"][document].rpartition("/")[
        2
    ]


def sources_of(corpus: Corpus, periods: Sequence[Period], voice: str | None) -> tuple[Sources, ...]:
    voice = voice_field(corpus, voice)
    sizes = [_sizes(corpus, period, voice) for period in periods]
    texts = [int(np.count_nonzero(each)) for each in sizes]
    if max(texts) < 2:
        # Single texts show nothing of how texts vary, so their parts stand in. Shared tasks shuffle their sentences.
        unit, stretch = (
            ("sentence", 1) if corpus.manifest.unit == "tokens" else ("passage", PASSAGE_SENTENCES)
        )
        return tuple(Sources(corpus, period, voice, unit, stretch, 1, FEW_SOURCES) for period in periods)
    # Sources of unequal size are as good as fewer equal ones.
    halves = [int(np.ceil(each.sum() ** 2 / max(each @ each, 1) / 2)) for each in sizes]
    return tuple(
        Sources(corpus, period, voice, "source" if voice else "document", 0, count, min(half, FEW_SOURCES))
        for period, count, half in zip(periods, texts, halves, strict=True)
    )
