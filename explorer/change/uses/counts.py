"""A vector for each use of a word: the weighted sum of the coordinates of the words around it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from explorer.change.uses.coordinates import unit_rows, word_coordinates
from explorer.corpus.arrays import starts_of
from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Run, Target

REACH = 10
#: A word d tokens away weighs 1 / d**DECAY.
DECAY = 0.75
#: A word of probability p weighs a / (a + p) (Arora, Liang and Ma 2017).
RARITY = 1e-3
#: The power of the variance that is divided out; 0.5 would be full whitening.
WHITENING = 0.25

_TOKENS_DRAWN = 40_000


class UseSpace:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        coordinates = word_coordinates(corpus)
        probabilities = corpus.vocabulary.counts[: len(coordinates)] / corpus.manifest.tokens
        self._weighted = (coordinates * (RARITY / (RARITY + probabilities))[:, None]).astype(np.float32)
        offsets = np.arange(-REACH, REACH + 1)
        self._nearness = (np.maximum(np.abs(offsets), 1) ** -DECAY).astype(np.float32)
        before, after = np.indices((REACH + 1, REACH + 1)).reshape(2, -1, 1)
        self._reaches = (-before <= offsets) & (offsets <= after)
        self.whitening = _whitening(self._typical_uses(corpus.document_tokens))
        self._weighted = self._weighted @ self.whitening

    def vectors(self, words: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """A unit vector for the first use of each word in its sentence; zeros if no known word is near it."""
        run = Run.of(self.corpus, sentences)
        return self._around(
            run, np.flatnonzero(run.words == np.repeat(words.astype(np.int32), np.diff(run.starts)))
        )

    def target_vectors(self, target: Target, sentences: np.ndarray) -> np.ndarray:
        run = Run.of(self.corpus, sentences)
        return self._around(run, target.covered(run))

    def subjects(self, target: Target, sentences: np.ndarray) -> np.ndarray:
        """A unit vector for each whole sentence, from its content words less the target's."""
        bags = self.corpus.bags.take(sentences)
        words, size = bags.values, len(self._weighted)
        counted = ((words < size) & ~np.isin(words, target.members)).astype(np.float32)
        rows = (counted, np.minimum(words, size - 1), bags.starts)
        return unit_rows(sparse.csr_array(rows, shape=(len(sentences), size)) @ self._weighted)

    def _around(self, run: Run, hits: np.ndarray) -> np.ndarray:
        text, starts, places = run.words, run.starts, run.first(hits)
        text[hits] = len(self._weighted)  # A word is not its own context.
        # Which places of a window are in the sentence is looked up, by how far that reaches on each side.
        before, after = np.minimum(places - starts[:-1], REACH), np.minimum(starts[1:] - places - 1, REACH)
        inside = self._reaches.take(before * (REACH + 1) + after, axis=0)
        around = sliding_window_view(np.pad(text, (REACH, REACH + 1)), 2 * REACH + 1)[places]
        inside &= around < len(self._weighted)
        kept = np.flatnonzero(inside)
        rows = (
            np.tile(self._nearness, len(places)).take(kept),
            around.take(kept),
            starts_of(np.einsum("ij->i", inside.view(np.uint8))).astype(np.int32),
        )
        vectors = sparse.csr_array(rows, shape=(len(places), len(self._weighted))) @ self._weighted
        return unit_rows(vectors, out=vectors)

    def background(self, period: Period, drawn: int = _TOKENS_DRAWN) -> np.ndarray:
        """The mean use of any content word in a period. Less this, a vector is free of the whole corpus's drift."""
        vectors = self._typical_uses(self.corpus.document_tokens * period.documents, drawn)
        return vectors.sum(axis=0) / np.float32(max(len(vectors), 1))

    def _typical_uses(self, sizes: np.ndarray, most: int = _TOKENS_DRAWN) -> np.ndarray:
        """Uses of content words, drawn at random from the documents whose size is given as more than 0."""
        corpus, ends = self.corpus, np.cumsum(sizes)
        drawn = np.random.default_rng(0).integers(max(ends[-1], 1), size=min(most, 4 * ends[-1]))
        documents = np.searchsorted(ends, drawn, side="right")
        places = np.sort(np.cumsum(corpus.document_tokens)[documents] - (ends[documents] - drawn))
        words = corpus.vocabulary.form_words[corpus.tokens.values[places]]
        content = ~corpus.vocabulary.is_stop[words]
        sentences = np.searchsorted(corpus.tokens.starts, places, side="right") - 1
        vectors = self.vectors(words[content], sentences[content])
        return vectors[vectors.any(axis=1)]


def _whitening(vectors: np.ndarray) -> np.ndarray:
    """Damps the directions in which all uses vary, such as register, so that unrelated words look unrelated."""
    if len(vectors) < 2 or not np.ptp(vectors, axis=0).any():
        return np.eye(vectors.shape[1], dtype=np.float32)
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(vectors.T)))
    return (axes * (variances + variances.mean() / 10) ** -WHITENING @ axes.T).astype(np.float32)


@remembered
def use_space(corpus: Corpus) -> UseSpace:
    return UseSpace(corpus)


@remembered
def background(corpus: Corpus, period: Period) -> np.ndarray:
    return use_space(corpus).background(period)
