"""From a document's text to its sentences, a batch at a time."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TextIO

import polars as pl
import sentencex

from explorer.ingest.annotated import Token, locate, sentence_lines, spaced
from explorer.ingest.documents import Document
from explorer.ingest.text import bounded_lines

_BATCH_CHARACTERS = 2_000_000
# The splitter's time is quadratic in the length of a paragraph, so it is given this much at once.
_WINDOW = 20_000
_BLANK_LINE = re.compile(r"\n[ \t\u00a0]+\n")
_WRAP = re.compile(r"\n(?<!\n\n)(?!\n)")
_CLOSING = re.compile(r"""([.!?])["”’'»«“)\]]+(?=\s+[^\sa-z])""")
_ENCLOSING = re.compile(r"""["“”„«»‘()\[\]•]|['’](?!\w)|['’](?<!\w['’])|[?!](?=["”’'»«“)])""")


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


def _split(text: str, language: str | None) -> list[str]:
    """The splitter keeps a whole quotation or numbered paragraph in one piece, however many sentences it has.

    So it is shown the text without its quotation marks, brackets and line wraps, character for character.
    """
    shown = _WRAP.sub(" ", _BLANK_LINE.sub(lambda blank: "\n" * len(blank[0]), text))
    # A full stop moves to the end of its closing marks, and an opening mark must not pass for space.
    shown = _ENCLOSING.sub("\u2060", _CLOSING.sub(lambda end: end[1].rjust(len(end[0]), "\u2060"), shown))
    ends = [found["end_index"] for found in sentencex.get_sentence_boundaries(language or "en", shown)]
    return [text[start:end] for start, end in pairwise([0, *ends[:-1], len(text)])]


def prose_batches(text: TextIO, language: str | None) -> Iterator[pl.Series]:
    """Running text, hard-wrapped or not."""
    batch: list[str] = []
    size, unfinished = 0, ""
    while block := text.read(_WINDOW):
        block += text.readline(_WINDOW)
        *finished, unfinished = _split(unfinished + block, language)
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
