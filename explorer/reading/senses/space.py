"""Where a word's uses lie. A random pool of them is looked at closely, and the rest are placed by counts alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.change.uses.coordinates import unit_rows
from explorer.corpus.arrays import batches, evenly
from explorer.corpus.cache import remembered
from explorer.corpus.parallel import ordered_map
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.reading.senses.uses import UseList, use_list
from explorer.reading.trace import ByCounts, Lens, slice_numbers

#: A few seconds' reading for the encoder.
POOL = 600
#: So that a busy decade does not drown a quiet one.
_LEAST_A_SLICE = 12
_ROUGH_DIMENSIONS = 48
#: A use is smoothed with this many of its nearest, or with this share of the pool if that is more.
_NEAREST, _NEAREST_SHARE = 7, 1 / 30


@dataclass(frozen=True)
class Pool:
    #: Sorted places in the list of uses, each with a unit vector.
    places: np.ndarray
    vectors: np.ndarray

    @cached_property
    def nearest(self) -> np.ndarray:
        """For each use, the rows of those that are most like it, with its own among them."""
        size = len(self.places)
        count = min(max(_NEAREST, int(size * _NEAREST_SHARE)), size // 4)
        likeness = self.vectors @ self.vectors.T + np.eye(size, dtype=np.float32)
        return np.argpartition(-likeness, count, axis=1)[:, : count + 1]

    @cached_property
    def smoothed(self) -> np.ndarray:
        """One sentence's accidents average out among its like, which leaves the sense."""
        weights = np.zeros((len(self.places),) * 2, np.float32)
        np.put_along_axis(weights, self.nearest, 1, axis=1)
        return unit_rows(weights @ self.vectors)

    @cached_property
    def kernel(self) -> np.ndarray:
        """How alike any two are in what sets this word's uses apart. The diagonal is 1 on average."""
        centred = self.vectors + self.smoothed
        centred -= centred.mean(axis=0)
        products = centred @ centred.T
        return products / max(products.diagonal().mean(), 1e-9)


def _vectors(uses: UseList, lens: Lens, places: np.ndarray) -> np.ndarray:
    turns = list(uses.by_turn(places))
    found = [lens.sense_vectors(uses.corpus, target, uses.sentences[places[own]]) for target, own in turns]
    return np.vstack(found)[np.argsort(np.concatenate([own for _, own in turns]))]


@remembered
def _drawn(corpus: Corpus, target: Target, lens: Lens) -> Pool:
    uses = use_list(corpus, target)
    slices = slice_numbers(corpus, uses.sentences[uses.order])
    firsts = (uses.order[slices == number][:_LEAST_A_SLICE] for number in np.unique(slices))
    places = np.unique(np.concatenate([uses.order[:POOL], *firsts]))
    return Pool(places, _vectors(uses, lens, places))


def pool_of(corpus: Corpus, target: Target, lens: Lens, tagged: np.ndarray) -> Pool:
    """The random pool, with any `tagged` uses that it lacks."""
    drawn = _drawn(corpus, target, lens)
    more = np.setdiff1d(tagged, drawn.places)
    return _extended(corpus, target, lens, tuple(more.tolist())) if len(more) else drawn


@remembered
def _extended(corpus: Corpus, target: Target, lens: Lens, more: tuple[int, ...]) -> Pool:
    drawn = _drawn(corpus, target, lens)
    places = np.concatenate([drawn.places, more])
    vectors = np.vstack([drawn.vectors, _vectors(use_list(corpus, target), lens, np.array(more))])
    return Pool(np.sort(places), vectors[np.argsort(places)])


@remembered
def rough_vectors(corpus: Corpus, target: Target) -> np.ndarray:
    """A short vector by counts for every use."""
    uses, lens = use_list(corpus, target), ByCounts()
    every = np.arange(len(uses.keys))
    sample = _vectors(uses, lens, evenly(every, 2_000))
    axes = np.linalg.eigh(sample.T @ sample)[1][:, -_ROUGH_DIMENSIONS:]
    runs = batches(corpus.tokens.lengths(uses.sentences), 500_000)
    return np.vstack([*ordered_map(lambda run: _vectors(uses, lens, every[run]) @ axes, runs)])
