"""What is slow to derive from a corpus, kept in memory while it is open or on disk with its index."""

import secrets
import threading
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import TypeVar

import numpy as np

from explorer.corpus.store import Corpus

Arrays = dict[str, np.ndarray]
Derived = TypeVar("Derived")

_locks: dict[Path, threading.Lock] = {}
# NumPy reads a header with Python's own parser, which two threads can upset in Python 3.11.
_parsing = threading.Lock()


def once_a_corpus(derive: Callable[[Corpus], Derived]) -> Callable[[Corpus], Derived]:
    """However many corpora are open, and however many threads ask at once."""

    @wraps(derive)
    def remembered(corpus: Corpus) -> Derived:
        lock, found = corpus.derived.setdefault(derive, (threading.Lock(), []))
        with lock:
            if not found:
                found.append(derive(corpus))
        return found[0]

    return remembered


def is_cached(corpus: Corpus, key: str) -> bool:
    return zipfile.is_zipfile(corpus.index / "cache" / f"{key}.npz")


def cached(corpus: Corpus, key: str, compute: Callable[[], Arrays]) -> Arrays:
    """The arrays stored under `key`, computed first if they are missing or damaged."""
    path = corpus.index / "cache" / f"{key}.npz"
    with _locks.setdefault(path, threading.Lock()):  # Two readers who want the same arrays share the work.
        return _load_or_compute(path, compute)


def _load_or_compute(path: Path, compute: Callable[[], Arrays]) -> Arrays:
    with _parsing, suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        return dict(np.load(file, allow_pickle=False))
    arrays = compute()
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
