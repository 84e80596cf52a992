"""How much of one stretch of words another has. A word is shared if the other has it beside the same word."""

from dataclasses import dataclass

import numpy as np

from explorer.corpus.arrays import Ragged, spans
from explorer.corpus.repeats.wording import scrambled

#: A key has a row's number, a hash of two adjacent words, a side, and a place among that side's words.
_HASH_BITS, _PLACE_BITS = 26, 20
#: So that rows and places fit their bits, compare about this many words at a time, and at least 4 a row.
RUN_WORDS = 100_000


@dataclass(frozen=True)
class Overlap:
    #: For each word of each side, whether it is shared.
    own: Ragged
    other: Ragged
    #: For each row: how many different pairs of words its own side has, and how much further along its row
    #: the other side has the typical shared pair.
    variety: np.ndarray
    offsets: np.ndarray


def total(flags: Ragged) -> np.ndarray:
    return np.add.reduceat(flags.values, flags.starts[:-1], dtype=np.int64)


def _keys(words: Ragged, side: int) -> np.ndarray:
    rows = np.repeat(np.arange(len(words)), np.diff(words.starts))
    places = np.flatnonzero(rows[:-1] == rows[1:])
    pairs = scrambled(words.values[:-1] * 3 + words.values[1:]) >> 32 - _HASH_BITS
    return (((rows[:-1] << _HASH_BITS | pairs) << 1 | side) << _PLACE_BITS)[places] | places


def _covered(words: Ragged, places: np.ndarray) -> Ragged:
    flags = np.zeros(len(words.values), bool)
    flags[places] = flags[places + 1] = True
    return Ragged(flags, words.starts)


def overlap(own: Ragged, other: Ragged) -> Overlap:
    """Compares each row of `own` with the same row of `other`."""
    keys = np.sort(np.concatenate([_keys(own, 0), _keys(other, 1)]))
    places, kinds = keys & (1 << _PLACE_BITS) - 1, keys >> _PLACE_BITS
    # A group is one pair of words on one side of one row. The other side's comes straight after.
    heads = np.flatnonzero(np.diff(kinds, prepend=-1))
    sizes, kinds = np.diff(heads, append=len(keys)), kinds[heads]
    rows = kinds >> _HASH_BITS + 1
    shared = np.flatnonzero(kinds[:-1] ^ kinds[1:] == 1)
    # A pair counts only as often as both sides have it.
    counts = np.minimum(sizes[shared], sizes[shared + 1])
    here, there = places[spans(heads[shared], counts)], places[spans(heads[shared + 1], counts)]
    owners = np.repeat(rows[shared], counts)
    moves = (there - other.starts[owners]) - (here - own.starts[owners])
    ordered = np.sort((owners << _PLACE_BITS + 1) + moves) - (owners << _PLACE_BITS + 1)
    cuts = owners.searchsorted(np.arange(len(own) + 1))
    return Overlap(
        _covered(own, here),
        _covered(other, there),
        np.bincount(rows[kinds & 1 == 0], minlength=len(own)),
        np.append(ordered, 0)[(cuts[:-1] + cuts[1:]) // 2],
    )
