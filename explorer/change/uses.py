"""A vector for each use of a word: the weighted sum of the coordinates of the words around it."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from explorer.change.coordinates import unit_rows, word_coordinates
from explorer.corpus.arrays import starts_of
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus

REACH = 10
#: A word of probability p weighs a / (a + p) (Arora, Liang and Ma 2017).
RARITY = 1e-3

_BACKGROUND_USES = 20_000
_OFFSETS = np.array([offset for offset in range(-REACH, REACH + 1) if offset])


def evenly(items: np.ndarray, most: int) -> np.ndarray:
    """At most `most` of `items`, evenly spaced."""
    return items if len(items) <= most else items[(2 * np.arange(most) + 1) * len(items) // (2 * most)]


class UseSpace:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        coordinates = word_coordinates(corpus)
        probabilities = corpus.vocabulary.counts[: len(coordinates)] / corpus.manifest.tokens
        self._weighted = (coordinates * (RARITY / (RARITY + probabilities))[:, None]).astype(np.float32)
        self._nearness = (1 / np.sqrt(np.abs(_OFFSETS))).astype(np.float32)

    def vectors(self, words: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """A unit vector for the first use of each word in its sentence; zeros if no known word is near it."""
        tokens = self.corpus.tokens
        lengths = tokens.lengths(sentences)
        starts = starts_of(lengths)
        text = self.corpus.vocabulary.form_words[tokens.joined(sentences)]
        hits = np.flatnonzero(text == np.repeat(words.astype(text.dtype), lengths))
        places = hits[np.searchsorted(hits, starts[:-1])]
        text[hits] = len(self._weighted)  # A word is not its own context.
        inside = (starts[:-1] - places)[:, None] <= _OFFSETS
        inside &= (starts[1:] - places)[:, None] > _OFFSETS
        around = text.take(places[:, None] + _OFFSETS, mode="clip")
        inside &= around < len(self._weighted)
        contexts = sparse.csr_array(
            (
                np.broadcast_to(self._nearness, inside.shape)[inside],
                around[inside],
                starts_of(np.count_nonzero(inside, axis=1)).astype(np.int32),
            ),
            shape=(len(words), len(self._weighted)),
        )
        return unit_rows(contexts @ self._weighted)

    def background(self, period: Period) -> np.ndarray:
        """The mean use of any content word in a period. Less this, a vector is free of the whole corpus's drift."""
        corpus = self.corpus
        sizes = corpus.document_tokens * period.documents
        if not period.tokens:
            return np.zeros(self._weighted.shape[1], np.float32)
        drawn = np.random.default_rng(0).integers(
            period.tokens, size=min(2 * _BACKGROUND_USES, 4 * period.tokens)
        )
        ends = np.cumsum(sizes)
        documents = np.searchsorted(ends, drawn, side="right")
        places = np.sort(np.cumsum(corpus.document_tokens)[documents] - (ends[documents] - drawn))
        words = corpus.vocabulary.form_words[corpus.tokens.values[places]]
        content = ~corpus.vocabulary.is_stop[words]
        sentences = np.searchsorted(corpus.tokens.starts, places, side="right") - 1
        vectors = self.vectors(words[content], sentences[content])
        return vectors.sum(axis=0) / np.float32(max(vectors.any(axis=1).sum(), 1))


@lru_cache(maxsize=2)
def use_space(corpus: Corpus) -> UseSpace:
    return UseSpace(corpus)
