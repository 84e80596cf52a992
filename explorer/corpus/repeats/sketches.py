"""A few numbers for each sentence, by which its likely printings are found without comparing all pairs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.corpus.arrays import Ragged, spans, starts_of
from explorer.corpus.parallel import ordered_map
from explorer.corpus.repeats.wording import Tokens, words_of

_SHINGLE = 4
#: Each puts the shingles in another order, and so gives another min-hash.
_ORDERS = (0x1CE4E5B9, 0x94D049BB, 0xED558CCD)
_STEP = 0xC2B2AE35
_HALF = 32
_RUN_TOKENS = 250_000
_RUN_KEYS = 500_000


@dataclass(frozen=True)
class Sketches:
    #: The place of each sentence's first word, and then the number of words.
    starts: np.ndarray
    #: A hash of each sentence's whole wording.
    wholes: np.ndarray
    #: A row for each order: the hash of each sentence's first shingle in that order.
    least: np.ndarray
    #: Each of a sentence's words sets one of 64 bits.
    marks: np.ndarray

    def resemble(self, these: np.ndarray, those: np.ndarray) -> np.ndarray:
        """Whether two sentences have enough words in common to be worth reading."""
        one, other = self.marks[these], self.marks[those]
        return np.bitwise_count(one & other) >= 0.6 * np.bitwise_count(one | other)

    def may_lie_in(self, these: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Whether the sentences from `first` to `last` have enough of a sentence's words to be worth reading."""
        own, sizes = self.marks[these], last - first + 1
        others = np.bitwise_or.reduceat(self.marks[spans(first, sizes)], starts_of(sizes)[:-1])
        return np.bitwise_count(own & ~others) <= (np.bitwise_count(own) + 1) // 3


def sketch(mapped: Tokens, codes: np.ndarray) -> Sketches:
    count = len(mapped())
    starts, marks = np.zeros(count + 1, np.int32), np.zeros(count, np.uint64)
    wholes, least = np.zeros(count, np.uint32), np.zeros((len(_ORDERS), count), np.uint32)
    step = _RUN_TOKENS * count // max(len(mapped().values), 1) + 1

    def fill(first: int) -> None:
        tokens = mapped()
        cuts = tokens.starts[first : first + step + 1]
        words = words_of(Ragged(tokens.values[cuts[0] : cuts[-1]], cuts - cuts[0]), codes)
        filled = np.flatnonzero(lengths := np.diff(words.starts))
        rows, heads, ends = first + filled, words.starts[filled], words.starts[filled + 1]
        starts[rows + 1] = lengths[filled]
        marks[rows] = np.bitwise_or.reduceat(np.uint64(1) << (words.values >> 26), heads)
        shingles = words.values.copy()
        for ahead in range(1, _SHINGLE):
            shingles *= _STEP
            shingles[:-ahead] += words.values[ahead:]
        shingles ^= shingles >> 16
        # A shingle that would run past the end of its sentence stands for its first word alone in the whole,
        # and gives way to the sentence's first shingle in the min-hashes.
        tails = np.maximum(ends - np.arange(1, _SHINGLE)[:, None], heads)
        shingles[tails] = words.values[tails]
        wholes[rows] = np.add.reduceat(shingles, heads, dtype=np.uint32)
        shingles[tails] = shingles[heads]
        for row, order in zip(least, _ORDERS, strict=True):
            row[rows] = np.minimum.reduceat(shingles * order, heads)

    list(ordered_map(fill, range(0, count, step)))
    return Sketches(np.cumsum(starts, out=starts), wholes, least, marks)


def sharing(keys: np.ndarray, sentences: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Sentences with the first that has the same key, then with the one before: two pairs each, however many share it.

    The one before is for when the first has the key only by a common phrase.
    """
    packed = keys.astype(np.uint64)
    packed <<= _HALF
    packed |= sentences.view(np.uint32)
    packed.sort()
    for start in range(0, len(packed), _RUN_KEYS):
        run = packed[start : start + _RUN_KEYS + 1]
        later = start + 1 + np.flatnonzero(np.diff(run >> _HALF) == 0)
        first = packed.searchsorted(packed[later] >> _HALF << _HALF)
        for these, those in ((later, first), (later[later > first + 1], later[later > first + 1] - 1)):
            yield packed[these].astype(np.int32), packed[those].astype(np.int32)
