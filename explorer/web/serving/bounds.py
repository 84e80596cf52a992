"""What one request may cost, whatever its address or sliders say. docs/hosting.md states each bound."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from explorer.corpus.store import Corpus
from explorer.errors import BusyError, LexidriftError
from explorer.network.distribution import estimated_pairs
from explorer.wording import counted

_PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Bounds:
    #: In the whole network that resistance and paths are measured on.
    pairs: int
    sorted_lines: int
    exported_lines: int
    #: In a list to be scored.
    targets: int
    #: Sentences that the encoder reads for a ranking, unless the owner agrees to more.
    read: int = 400


OWNER = Bounds(pairs=25_000_000, sorted_lines=5_000_000, exported_lines=1_000_000, targets=100_000)
VISITOR = Bounds(pairs=5_000_000, sorted_lines=300_000, exported_lines=20_000, targets=200)

#: What a visitor's query may cost: about a second.
VISITOR_STEPS = 100_000_000

_turn = threading.Lock()


def check_lines(count: int, most: int, verb: str) -> None:
    if count > most:
        raise LexidriftError(
            f"{counted(count, 'sentence')} are too many to {verb} here. "
            f"Narrow them to {most:,} by time, group or a second word."
        )


def check_network(corpus: Corpus, min_count: int, most: int) -> None:
    if estimated_pairs(corpus, min_count) > most:
        raise LexidriftError("The whole network is too large to measure here. Ask for more shared sentences.")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """For work that takes much memory, and that must leave a core for the other readers."""
    if not _turn.acquire(timeout=_PATIENCE_SECONDS):
        raise BusyError
    try:
        yield
    finally:
        _turn.release()
