"""Uses of several targets at once: where they stand, and their vectors by any method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from explorer.corpus.store import Corpus
from explorer.corpus.targets import Run, Target, word_numbers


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
    run, words = Run.of(corpus, sentences), word_numbers(targets).astype(np.int32)
    # All single words at once, which is what makes a whole vocabulary quick.
    is_covered = run.words == np.repeat(words[owners], np.diff(run.starts))
    for number in np.flatnonzero(words < 0).tolist():
        is_own = np.repeat(owners == number, np.diff(run.starts))
        places = targets[number].covered(Run.of(corpus, sentences[owners == number]))
        is_covered[np.flatnonzero(is_own)[places]] = True
    return run, np.flatnonzero(is_covered)
