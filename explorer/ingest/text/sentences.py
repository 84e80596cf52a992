"""From a document's text to its sentences."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

import polars as pl
import sentencex

from explorer.ingest.inputs.decoding import bounded_lines
from explorer.ingest.inputs.documents import Document
from explorer.ingest.text.annotated import Token, locate, sentence_lines, spaced

_PIECE_CHARACTERS = 2_000_000
# The splitter's time is quadratic in the length of a paragraph, so it is given this much at once.
_WINDOW = 20_000
# It cannot judge a boundary this near the end of what it is given.
_LOOK_AHEAD = 200

# It keeps a whole quotation or numbered paragraph in one piece, however many sentences that has. So it is shown
# the text without quotation marks, brackets and line wraps, character for character.
_SHOWN = (
    pl.col("text")
    .str.replace_all(r"\n([ \t\u00a0]*)\n", "\r\r${1}")
    .str.replace_all("\n", " ", literal=True)
    .str.replace_all("\r", "\n", literal=True)
    .str.replace_all("།", "。", literal=True)  # It does not know Tibetan's full stop.
    .str.replace_all(r"""([.!?])(["”’'»«“)\]]+)(\s+[^\sa-z]|\s*$)""", "${2}${1}${3}")
    .str.replace_all(r"""[?!](["”’'»«“)])""", "\u2060${1}")
    .str.replace_all(r"""["“”„«»‘()\[\]•]""", "\u2060")
    .str.replace_all(r"['’](\W|$)", "\u2060${1}")
    .str.replace_all(r"(^|\W)['’]", "${1}\u2060")
)


def pieces_of(document: Document, language: str | None, *, tokenised: bool) -> Iterator[str]:
    """A document's text in pieces of bounded size, each of which ends where a sentence does."""
    with document.open() as text:
        rests, carried = bounded_lines(text, document.name), ""
        while block := text.read(_PIECE_CHARACTERS):
            piece, carried = carried + block, ""
            if tokenised or document.annotated:
                piece += next(rests, "")
            elif len(block) == _PIECE_CHARACTERS:
                tail = pl.DataFrame({"text": [piece[-_WINDOW:]]}).select(_SHOWN).item()
                end = len(piece) - len(tail) + _sure_ends(tail, language)[-1]
                piece, carried = piece[:end], piece[end:]
            yield piece
        if carried:
            yield carried


def split_sentences(pieces: pl.DataFrame, language: str | None, *, tokenised: bool) -> pl.DataFrame:
    """A row for each sentence of each `text`. Tokenised and `annotated` text has one a line."""
    sentences = pieces["text"].str.split("\n")
    if not tokenised and not pieces["annotated"].all():
        prose = pl.Series(split_prose(pieces["text"].set(pieces["annotated"], ""), language))
        sentences = sentences.zip_with(pieces["annotated"], prose)
    return pieces.with_columns(text=sentences).explode("text")


def split_prose(texts: pl.Series, language: str | None) -> list[list[str]]:
    """The sentences of each text, hard-wrapped or not."""
    return [
        [text[start:end] for start, end in pairwise(_cuts(shown, language))]
        for text, shown in texts.to_frame("text").with_columns(shown=_SHOWN).iter_rows()
    ]


def _cuts(shown: str, language: str | None) -> list[int]:
    cuts = [0]
    while len(shown) - (start := cuts[-1]) > _WINDOW:
        cuts += [start + end for end in _sure_ends(shown[start : start + _WINDOW], language)]
    return [*cuts, *(start + end for end in _inner_ends(shown[start:], language)), len(shown)]


def _inner_ends(shown: str, language: str | None) -> list[int]:
    return [found["end_index"] for found in sentencex.get_sentence_boundaries(language or "en", shown)][:-1]


def _sure_ends(shown: str, language: str | None) -> list[int]:
    """Where sentences end in text that goes on. Without punctuation, that is at its last space."""
    ends = [end for end in _inner_ends(shown, language) if 0 < end < len(shown) - _LOOK_AHEAD]
    return ends or [shown.rfind(" ") + 1 or len(shown)]


def passage_lines(text: str, tokens: Sequence[Token]) -> Iterator[str]:
    """Lines for tokens that run over several sentences of `text`."""
    if (starts := locate(text, tokens)) is None:
        text = spaced(tokens)
        starts = locate(text, tokens) or []
    first = begin = end = 0
    for sentence in split_prose(pl.Series([text]), None)[0]:
        end += len(sentence)
        last = bisect_left(starts, end, first)
        if last > first and starts[last - 1] + len(tokens[last - 1].written) > end:
            continue  # The splitter cut through a token.
        yield from sentence_lines(tokens[first:last], text[begin:end].strip())
        first, begin = last, end
    yield from sentence_lines(tokens[first:], text[begin:].strip())
