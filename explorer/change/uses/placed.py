"""Uses of several targets at once: where they stand, and their vectors by any method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import spans
from explorer.corpus.queries.matching import Run
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target


@dataclass(frozen=True)
class Uses:
    """A row for the first use of a target in a sentence, in order of target."""

    #: The number of its target.
    owners: np.ndarray
    sentences: np.ndarray
    vectors: np.ndarray

    def where(self, kept: np.ndarray) -> "Uses":
        return self if kept.all() else Uses(*(each.compress(kept, axis=0) for each in vars(self).values()))

    def means(self, targets: int) -> np.ndarray:
        shares = 1 / np.bincount(self.owners)[self.owners].astype(np.float32)
        rows = (shares, self.owners, np.arange(len(shares) + 1))
        return sparse.csc_array(rows, (targets, len(shares))) @ self.vectors


def located(
    corpus: Corpus, targets: Sequence[Target], owners: np.ndarray, sentences: np.ndarray
) -> tuple[Run, np.ndarray]:
    """The words of `sentences`, and the sorted places among them that each one's own target covers."""
    run = Run.of(corpus, sentences)
    words, lengths = (
        np.array([-1 if each.word is None else each.word for each in targets], np.int32),
        np.diff(run.starts),
    )
    # All single words at once, which is what makes a whole vocabulary quick.
    is_covered = run.words == np.repeat(words[owners], lengths)
    for number in np.flatnonzero(words < 0).tolist():
        rows = np.flatnonzero(owners == number)
        places = targets[number].uses(Run.of(corpus, sentences[rows])).covered()
        is_covered[spans(run.starts[rows], lengths[rows])[places]] = True
    return run, np.flatnonzero(is_covered)
