"""A subcorpus: the same stored corpus, in which every period and every target keeps to some documents."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from explorer.corpus.cache import Cache
from explorer.corpus.comparison import Comparison
from explorer.corpus.periods import timeline, together
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError


@dataclass(frozen=True)
class _Shelf:
    """Its part of the whole corpus's cache."""

    cache: Cache
    filters: tuple[str, ...]

    def peek(self, key: Hashable) -> Any:
        return self.cache.peek((self.filters, key))

    def get(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        return self.cache.get((self.filters, key), compute)


class _Subcorpus:
    def __init__(self, whole: Corpus, filters: tuple[str, ...], included: np.ndarray) -> None:
        self.whole, self.filters, self.included = whole, filters, included

    def __getattr__(self, name: str) -> Any:
        return getattr(self.whole, name)

    @property
    def cache(self) -> _Shelf:
        return _Shelf(self.whole.cache, self.filters)

    @property
    def weakly(self) -> "_Subcorpus":
        return _Subcorpus(self.whole.weakly, self.filters, self.included)


def within(corpus: Corpus, filters: Sequence[str]) -> Corpus:
    """The documents that all of `filters` describe."""
    if not filters:
        return corpus
    every, line = (*corpus.filters, *filters), timeline(corpus.whole)
    included = np.all([line.described(each).documents for each in every], axis=0)
    if not (included & ~np.isnan(line.times)).any():
        raise LexidriftError(f"No dated document is within {' and '.join(f'“{each}”' for each in every)}.")
    return cast(Corpus, _Subcorpus(corpus.whole, every, included))


def compared_in(corpus: Corpus, comparison: Comparison) -> Corpus:
    """The years and groups that are compared. A split compares all."""
    if not comparison.periods:
        return corpus
    return within(corpus, [together(timeline(corpus).periods(comparison.when)).description])
