"""From a document's text to its sentences, a batch at a time."""

import io
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TextIO

import polars as pl
import sentencex

from explorer.ingest.annotated import Token, locate, sentence_lines, spaced
from explorer.ingest.documents import Document
from explorer.ingest.text import bounded_lines

_BATCH_CHARACTERS = 2_000_000
# The splitter's time is quadratic in the length of a paragraph, so it is given this much at once.
_WINDOW = 20_000


def sentence_batches(document: Document, language: str | None, *, tokenised: bool) -> Iterator[pl.Series]:
    with document.open() as text:
        yield from (
            line_batches(text, document.name)
            if tokenised or document.annotated
            else prose_batches(text, language)
        )


def line_batches(text: TextIO, name: str) -> Iterator[pl.Series]:
    """One sentence a line."""
    rests = bounded_lines(text, name)
    while block := text.read(_BATCH_CHARACTERS):
        yield pl.Series((block + next(rests, "")).split("\n"), dtype=pl.String)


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


def passage_lines(text: str, tokens: Sequence[Token]) -> Iterator[str]:
    """Lines for tokens that run over several sentences of `text`."""
    if (starts := locate(text, tokens)) is None:
        text = spaced(tokens)
        starts = locate(text, tokens) or []
    first = begin = end = 0
    for sentence in (sentence for batch in prose_batches(io.StringIO(text), None) for sentence in batch):
        end = text.find(sentence, end) + len(sentence)
        last = bisect_left(starts, end, first)
        if last > first and starts[last - 1] + len(tokens[last - 1].written) > end:
            continue  # The splitter cut through a token.
        yield from sentence_lines(tokens[first:last], text[begin:end].strip())
        first, begin = last, end
    yield from sentence_lines(tokens[first:], text[begin:].strip())
