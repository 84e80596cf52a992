"""A vector for each use of a word: its topic, from the words around it, and then the word on each side of it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from explorer.change.uses.coordinates import unit_rows, whitening, word_coordinates
from explorer.corpus.arrays import starts_of
from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period
from explorer.corpus.queries.matching import Run
from explorer.corpus.sources import counted_in
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

REACH = 10
#: A word d tokens away weighs 1 / d**DECAY.
DECAY = 0.75
#: A word of probability p weighs a / (a + p) (Arora, Liang and Ma 2017).
RARITY = 1e-3
#: The dimensions of the word on each side, and its squared length beside the topic's 1.
SIDE_DIMENSIONS = 60
SIDE_WEIGHT = 0.4
TOPIC = slice(-2 * SIDE_DIMENSIONS)

_TOKENS_DRAWN = 40_000


class UseSpace:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        coordinates = word_coordinates(corpus)
        probabilities = corpus.vocabulary.counts[: len(coordinates)] / corpus.manifest.tokens
        self._weighted = (coordinates * (RARITY / (RARITY + probabilities))[:, None]).astype(np.float32)
        leading = coordinates[:, :SIDE_DIMENSIONS]
        #: The last row is for no word.
        self._sides = np.zeros((len(leading) + 1, SIDE_DIMENSIONS), np.float32)
        self._sides[:-1, : leading.shape[1]] = unit_rows(leading @ whitening(leading, 0.5, probabilities))
        self._sides *= np.sqrt(SIDE_WEIGHT)
        offsets = np.arange(-REACH, REACH + 1)
        self._nearness = (np.maximum(np.abs(offsets), 1) ** -DECAY).astype(np.float32)
        before, after = np.indices((REACH + 1, REACH + 1)).reshape(2, -1, 1)
        self._reaches = (-before <= offsets) & (offsets <= after)

    def vectors(self, words: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """A vector for the first use of each word in its sentence; zeros if no known word is near it."""
        run = Run.of(self.corpus, sentences)
        return self.around(
            run, np.flatnonzero(run.words == np.repeat(words.astype(np.int32), np.diff(run.starts)))
        )

    def target_vectors(self, target: Target, sentences: np.ndarray) -> np.ndarray:
        run = Run.of(self.corpus, sentences)
        return self.around(run, target.uses(run).covered())

    def subjects(self, target: Target, sentences: np.ndarray) -> np.ndarray:
        """A unit vector for each whole sentence, from its content words less the target's."""
        bags = self.corpus.bags.take(sentences)
        words, size = bags.values, len(self._weighted)
        counted = ((words < size) & ~np.isin(words, target.members)).astype(np.float32)
        rows = (counted, np.minimum(words, size - 1), bags.starts)
        return unit_rows(sparse.csr_array(rows, shape=(len(sentences), size)) @ self._weighted)

    def around(self, run: Run, hits: np.ndarray) -> np.ndarray:
        """A vector for the first of `hits` in each sentence."""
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
        topics = sparse.csr_array(rows, shape=(len(places), len(self._weighted))) @ self._weighted
        beside = slice(REACH - 1, REACH + 2, 2)
        sides = self._sides.take(np.where(inside[:, beside], around[:, beside], -1), axis=0)
        return np.hstack([unit_rows(topics, out=topics), sides.reshape(len(places), 2 * SIDE_DIMENSIONS)])

    def background(self, period: Period, drawn: int = _TOKENS_DRAWN) -> np.ndarray:
        """The mean use of any content word in a period. Less this, a vector is free of the whole corpus's drift."""
        vectors = self.typical_uses(period, drawn)
        return vectors.sum(axis=0) / np.float32(max(len(vectors), 1))

    def typical_uses(self, period: Period, most: int = _TOKENS_DRAWN) -> np.ndarray:
        """Uses of content words, drawn at random."""
        corpus = self.corpus
        ends = np.cumsum(corpus.document_tokens * period.documents)
        drawn = np.random.default_rng(0).integers(max(ends[-1], 1), size=min(most, 4 * ends[-1]))
        documents = np.searchsorted(ends, drawn, side="right")
        places = np.sort(np.cumsum(corpus.document_tokens)[documents] - (ends[documents] - drawn))
        words = corpus.vocabulary.form_words[corpus.tokens.values[places]]
        sentences = np.searchsorted(corpus.tokens.starts, places, side="right") - 1
        kept = ~corpus.vocabulary.is_stop[words] & counted_in(corpus, period)[sentences]
        vectors = self.vectors(words[kept], sentences[kept])
        return vectors[vectors.any(axis=1)]


def use_space(corpus: Corpus) -> UseSpace:
    """A subcorpus has the coordinates of the whole, which more text has made better."""
    return corpus.whole.cache.get(UseSpace, lambda: UseSpace(corpus.whole.weakly))


@remembered
def background(corpus: Corpus, period: Period) -> np.ndarray:
    return use_space(corpus).background(period)
