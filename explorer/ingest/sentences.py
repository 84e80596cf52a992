"""From a document's text to its sentences, a batch at a time."""

from collections.abc import Iterator
from typing import TextIO

import polars as pl
import sentencex

from explorer.errors import LexidriftError

_BATCH_CHARACTERS = 2_000_000
# The splitter's time is quadratic in the length of a paragraph, so it is given this much at once.
_WINDOW = 20_000
MAX_LINE_CHARACTERS = 100_000_000


def line_batches(text: TextIO, name: str) -> Iterator[pl.Series]:
    """One sentence a line."""
    while block := text.read(_BATCH_CHARACTERS):
        rest = text.readline(MAX_LINE_CHARACTERS)
        if len(rest) == MAX_LINE_CHARACTERS:
            raise LexidriftError(
                f"{name} has a line of over {MAX_LINE_CHARACTERS:,} characters. Put one sentence on each line."
            )
        yield pl.Series((block + rest).split("\n"), dtype=pl.String)


def prose_batches(text: TextIO, language: str | None) -> Iterator[pl.Series]:
    """Running text, hard-wrapped or not."""
    batch: list[str] = []
    size, unfinished = 0, ""
    while block := text.read(_WINDOW):
        block += text.readline(_WINDOW)
        *finished, unfinished = sentencex.segment(language or "en", unfinished + block) or [""]
        if len(unfinished) > _WINDOW:  # Text without punctuation: pass it on, to be cut by length.
            head, space, unfinished = unfinished.rpartition(" ")
            finished.append(head if space else unfinished)
            unfinished = unfinished if space else ""
        batch += finished
        size += len(block)
        if size >= _BATCH_CHARACTERS:
            yield pl.Series(batch, dtype=pl.String)
            batch, size = [], 0
    yield pl.Series([*batch, unfinished], dtype=pl.String)
