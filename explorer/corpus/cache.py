"""What is slow to derive from a corpus, kept in memory while it is open, and on disk with its index."""

from __future__ import annotations

import mmap
import secrets
import sys
import threading
import weakref
import zipfile
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
import polars as pl

if TYPE_CHECKING:
    from explorer.corpus.store import Corpus

Arrays = dict[str, np.ndarray]
Derived = TypeVar("Derived")
Derive = TypeVar("Derive", bound=Callable[..., Any])

MOST_BYTES = 500_000_000
# NumPy reads a header with Python's own parser, which two threads can upset in Python 3.11.
_parsing = threading.Lock()


class Cache:
    """An open corpus's derived values. Past `MOST_BYTES`, those that have lain unused longest are dropped."""

    def __init__(self) -> None:
        self.bytes = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._turns: weakref.WeakValueDictionary[Hashable, threading.Semaphore] = (
            weakref.WeakValueDictionary()
        )
        self._lock = threading.Lock()

    def peek(self, key: Hashable) -> Any:
        """The value under `key`, or None."""
        entry = self._entry(key)
        return entry and entry[0]

    def get(self, key: Hashable, compute: Callable[[], Derived]) -> Derived:
        """The value under `key`, computed first if need be. Threads that want the same one share the work."""
        if entry := self._entry(key):
            return entry[0]
        with self._lock:
            turn = self._turns.setdefault(key, threading.Semaphore())
        with turn:
            if entry := self._entry(key):
                return entry[0]
            value = compute()
            size = _bytes_of((key, value), set())
            with self._lock:
                self._entries[key] = value, size
                self.bytes += size
                while self.bytes > MOST_BYTES and len(self._entries) > 1:
                    self.bytes -= self._entries.popitem(last=False)[1][1]
            return value

    def _entry(self, key: Hashable) -> tuple[Any, int] | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry


def _bytes_of(value: object, seen: set[int]) -> int:
    """The memory that `value` keeps in use. Mapped files are the system's to drop, so they count for nothing."""
    if id(value) in seen or type(value) in weakref.ProxyTypes:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return _bytes_of(value.base, seen) if isinstance(value.base, np.ndarray | mmap.mmap) else value.nbytes
    if isinstance(value, pl.DataFrame | pl.Series):
        return int(value.estimated_size())
    fields = value if isinstance(value, dict) else {} if callable(value) else getattr(value, "__dict__", {})
    parts = value if isinstance(value, list | tuple) else fields.values()
    return sys.getsizeof(value) + sum(_bytes_of(part, seen) for part in parts)


def remembered(derive: Derive) -> Derive:
    """Keep what a function of a corpus, and of hashable arguments, gives in that corpus's cache."""

    @wraps(derive)
    def recall(corpus: Corpus, *arguments: Hashable) -> Any:
        # By a weak reference, so that what is kept does not keep its corpus open.
        return corpus.cache.get((derive, *arguments), lambda: derive(corpus.weakly, *arguments))

    return cast(Derive, recall)


def _path(corpus: Corpus, name: str) -> Path:
    return corpus.index / "cache" / f"{name}.npz"


def is_stored(corpus: Corpus, name: str) -> bool:
    return zipfile.is_zipfile(_path(corpus, name))


def stored(corpus: Corpus, name: str, compute: Callable[[], Arrays]) -> Arrays:
    """The arrays kept on disk under `name`, computed first if they are missing or damaged. Subcorpora share them."""
    return corpus.whole.cache.get(name, lambda: load(corpus, name) or save(corpus, name, compute()))


def stored_like(corpus: Corpus, pattern: str) -> list[str]:
    return sorted(path.stem for path in (corpus.index / "cache").glob(f"{pattern}.npz"))


def load(corpus: Corpus, name: str) -> Arrays | None:
    """None if the arrays are missing or damaged."""
    with (
        _parsing,
        suppress(OSError, ValueError, EOFError, zipfile.BadZipFile),
        _path(corpus, name).open("rb") as file,
    ):
        return dict(np.load(file, allow_pickle=False))
    return None


def save(corpus: Corpus, name: str, arrays: Arrays) -> Arrays:
    path = _path(corpus, name)
    partial = path.with_suffix(f".{secrets.token_hex(4)}.partial")
    with suppress(OSError):  # A corpus on a read-only or full disk still works, only more slowly.
        path.parent.mkdir(exist_ok=True)
        try:
            with partial.open("wb") as file:
                np.savez(file, allow_pickle=False, **arrays)
            partial.replace(path)
        finally:
            for leftover in path.parent.glob(f"{path.stem}.*.partial"):  # Also that of a killed process.
                leftover.unlink()
    return arrays
