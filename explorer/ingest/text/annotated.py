"""Text that comes with its own tokens, lemmas and tags, as lines that the build can split at speed.

A line is a sentence's text, then `TOKENS`, then its tokens apart by `NEXT`, each with its fields apart by `FIELD`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.ingest.limits import MAX_SENTENCE_TOKENS, RUN_TOKENS

TOKENS, NEXT, FIELD = "\x01", "\x02", "\x03"
_RESERVED = str.maketrans(dict.fromkeys(f"{TOKENS}{NEXT}{FIELD}\n\r", " "))
_NO_VALUE = {"_", "<unknown>", "@card@", "--", "-"}
_IS_WORD = re.compile(r"[^\W_]").search


class Token(NamedTuple):
    """`written` is what stands in the text: for the parts of “del”, it is “del” and then nothing."""

    written: str
    form: str
    lemma: str = ""
    tag: str = ""


def spaced(tokens: Sequence[Token]) -> str:
    """A sentence for tokens that came without one."""
    text = " ".join(token.written for token in tokens if token.written)
    return re.sub(r" ([.,;:!?)\]]+)(?= |$)", r"\1", text)


def locate(text: str, tokens: Sequence[Token]) -> list[int] | None:
    """Where each token starts in `text`, or None if they are not all there in order."""
    starts, end = [], 0
    for token in tokens:
        if (start := text.find(token.written, end)) < 0:
            return None
        starts.append(start)
        end = start + len(token.written)
    return starts


def sentence_lines(tokens: Sequence[Token], text: str | None = None) -> Iterator[str]:
    """One line or, for a sentence past the limit, one for each run. Punctuation stays in the text only."""
    if len(tokens) > MAX_SENTENCE_TOKENS:
        for start in range(0, len(tokens), RUN_TOKENS):
            yield from sentence_lines(tokens[start : start + RUN_TOKENS])
        return
    if text is None or locate(text, tokens) is None:
        text = spaced(tokens)
    if words := [_encoded(token) for token in tokens if _IS_WORD(token.form)]:
        yield f"{text.translate(_RESERVED)}{TOKENS}{NEXT.join(words)}\n"


def _encoded(token: Token) -> str:
    fields: tuple[str, ...] = (
        token.written,
        token.form,
        # A tagger that cannot decide gives several lemmas, the likeliest first.
        "" if token.lemma in _NO_VALUE else token.lemma.lstrip("|").partition("|")[0],
        "" if token.tag in _NO_VALUE else token.tag,
    )
    if not "".join(fields).isprintable():
        fields = tuple(value.translate(_RESERVED) for value in fields)
    return FIELD.join((fields[0].strip(), *fields[1:]))
