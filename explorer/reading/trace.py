"""A target's uses through time, by counts or by the encoder. Its history and its senses are made from these."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from explorer.change.encoder.models import Model
from explorer.change.scorers.context import encoder_spread
from explorer.change.scorers.contrast import Spread
from explorer.change.uses.coordinates import unit_rows, whitening
from explorer.change.uses.counts import TOPIC, use_space
from explorer.change.uses.draws import drawn
from explorer.change.uses.encoded import reading_of
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import remembered, stored
from explorer.corpus.comparison import CONTEXT, Method
from explorer.corpus.periods import timeline
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

USES_A_SLICE = 200
_TOKENS_DRAWN = 12_000
_READ_FOR_A_TRACE = 400
#: In a use's vector for senses: the weight of the words on each side, and that of all counts beside the encoder.
_SIDES, _COUNTS = 0.6, 0.5


@remembered
def _backgrounds(corpus: Corpus) -> np.ndarray:
    """The mean use in each slice, and last the mean of those, for undated documents."""

    def compute() -> dict[str, np.ndarray]:
        rows = [use_space(corpus).background(each, _TOKENS_DRAWN) for each in timeline(corpus).slices]
        return {"rows": np.vstack([*rows, np.mean(rows, axis=0)])}

    return (compute() if corpus.filters else stored(corpus, "slice-backgrounds-3", compute))["rows"]


def slice_numbers(corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
    return timeline(corpus).document_slices[corpus.sentence_documents[sentences]]


@dataclass(frozen=True)
class Trace:
    """A sample of uses, in corpus order."""

    sentences: np.ndarray
    slices: np.ndarray
    vectors: np.ndarray


class Lens(Protocol):
    """A way to give a target's uses their vectors."""

    #: The dimensions in which a change of sense shows, and how far apart two senses lie.
    topic: ClassVar[slice]
    sense_distance: ClassVar[float]

    @property
    def words(self) -> str:
        """What it goes by, for a paragraph on methods."""

    def trace(self, corpus: Corpus, target: Target) -> Trace:
        """Uses from every slice of time, so that a busy decade does not drown a quiet one."""

    def spread(self, company: Spread) -> Spread: ...

    def sense_vectors(self, corpus: Corpus, target: Target, sentences: np.ndarray) -> np.ndarray: ...


@dataclass(frozen=True)
class ByCounts:
    topic: ClassVar[slice] = TOPIC
    sense_distance: ClassVar[float] = 0.8

    @property
    def words(self) -> str:
        return "the words around it"

    def trace(self, corpus: Corpus, target: Target) -> Trace:
        sentences, line = target.sentences(corpus), timeline(corpus)
        parts = [
            part
            for each in (*line.slices, line.undated)
            if len(part := once(corpus, each.select(corpus, sentences)))
        ]
        most = max(USES_A_SLICE, 8 * USES_A_SLICE // max(len(parts), 1))
        sample = np.sort(np.concatenate([sentences[:0], *(evenly(part, most) for part in parts)]))
        vectors = _centred(corpus, target, sample)
        placed = vectors[:, 0] != 0
        return Trace(sample[placed], slice_numbers(corpus, sample[placed]), vectors[placed])

    def spread(self, company: Spread) -> Spread:
        return company

    def sense_vectors(self, corpus: Corpus, target: Target, sentences: np.ndarray) -> np.ndarray:
        """The words nearby tell constructions apart, and the whole sentence tells subjects apart. A sense is both."""
        vectors = _centred(corpus, target, sentences)
        views = vectors[:, TOPIC], use_space(corpus).subjects(target, sentences)
        topics = unit_rows(np.add(*(unit_rows(view @ _whitening(corpus)) for view in views)))
        return unit_rows(np.hstack([topics, _SIDES * vectors[:, TOPIC.stop :]]).astype(np.float32))


def _centred(corpus: Corpus, target: Target, sentences: np.ndarray) -> np.ndarray:
    """Use vectors less the drift of the whole corpus. A use with no context stays zero."""
    vectors = use_space(corpus).target_vectors(target, sentences)
    return vectors - _backgrounds(corpus)[slice_numbers(corpus, sentences)] * (vectors[:, :1] != 0)


@remembered
def _whitening(corpus: Corpus) -> np.ndarray:
    """Damps the directions in which all uses vary, such as register, so that those do not pass for senses."""
    return whitening(use_space(corpus).typical_uses(timeline(corpus).everything)[:, TOPIC], 0.25)


@dataclass(frozen=True)
class ByEncoder:
    model: str | None
    topic: ClassVar[slice] = slice(None)
    sense_distance: ClassVar[float] = 0.2

    @property
    def words(self) -> str:
        return f"the words around it and its vector in context by {Model(self.model).label}"

    def trace(self, corpus: Corpus, target: Target) -> Trace:
        sample = drawn(corpus, [target], timeline(corpus).slices, _READ_FOR_A_TRACE)
        return Trace(sample, slice_numbers(corpus, sample), self._read(corpus, target, sample))

    def spread(self, company: Spread) -> Spread:
        return encoder_spread(company)

    def sense_vectors(self, corpus: Corpus, target: Target, sentences: np.ndarray) -> np.ndarray:
        counts = ByCounts().sense_vectors(corpus, target, sentences)
        return unit_rows(np.hstack([self._read(corpus, target, sentences), _COUNTS * counts]))

    def _read(self, corpus: Corpus, target: Target, sentences: np.ndarray) -> np.ndarray:
        return reading_of(corpus, self.model).uses([target], sentences.astype(np.int64)).vectors


def lens_of(corpus: Corpus, method: Method) -> Lens:
    """Counts also serve where the encoder does not know the language."""
    if method.scorer == CONTEXT and reading_of(corpus, method.model).knows_the_language:
        return ByEncoder(method.model)
    return ByCounts()


@remembered
def trace(corpus: Corpus, target: Target, lens: Lens) -> Trace:
    return lens.trace(corpus, target)
