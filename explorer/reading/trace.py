"""A target's uses through time, which its history and its senses are both made from."""

from dataclasses import dataclass

import numpy as np

from explorer.change.uses.counts import use_space
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import remembered, stored
from explorer.corpus.periods import timeline
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

#: Read from each slice of time, so that a busy decade does not drown a quiet one.
USES_A_SLICE = 200
_TOKENS_DRAWN = 12_000


def _backgrounds(corpus: Corpus) -> np.ndarray:
    """The mean use in each slice, and last the mean of those, for undated documents."""

    def compute() -> dict[str, np.ndarray]:
        rows = [use_space(corpus).background(each, _TOKENS_DRAWN) for each in timeline(corpus).slices]
        return {"rows": np.vstack([*rows, np.mean(rows, axis=0)])}

    return stored(corpus, "slice-backgrounds-3", compute)["rows"]


def slice_numbers(corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
    return timeline(corpus).document_slices[corpus.sentence_documents[sentences]]


def centred_uses(corpus: Corpus, target: Target, sentences: np.ndarray) -> np.ndarray:
    """Use vectors less the drift of the whole corpus. A use with no context stays zero."""
    vectors = use_space(corpus).target_vectors(target, sentences)
    return vectors - _backgrounds(corpus)[slice_numbers(corpus, sentences)] * (vectors[:, :1] != 0)


@dataclass(frozen=True)
class Trace:
    """A sample of uses, in corpus order."""

    sentences: np.ndarray
    slices: np.ndarray
    vectors: np.ndarray


@remembered
def trace(corpus: Corpus, target: Target) -> Trace:
    sentences = target.sentences(corpus)
    line = timeline(corpus)
    parts = [
        part
        for each in (*line.slices, line.undated)
        if len(part := once(corpus, each.select(corpus, sentences)))
    ]
    most = max(USES_A_SLICE, 8 * USES_A_SLICE // len(parts))
    sample = np.sort(np.concatenate([evenly(part, most) for part in parts]))
    vectors = centred_uses(corpus, target, sample)
    placed = vectors[:, 0] != 0
    return Trace(sample[placed], slice_numbers(corpus, sample[placed]), vectors[placed])
