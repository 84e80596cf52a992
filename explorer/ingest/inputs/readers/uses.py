"""A row of a DWUG table: a passage in which one use of a word is marked."""

import re
from bisect import bisect_left

import regex

from explorer.corpus.queries.tokens import token_pattern
from explorer.errors import LexidriftError
from explorer.ingest.text.annotated import Token, locate

#: The column that gives the marked characters, as in 27:36.
TARGET = "indexes_target_token"


def use_tokens(name: str, text: str, cells: dict[str, str]) -> list[Token]:
    """The table's own tokens if it has them. The marked one is counted as the row's lemma, however it is spelled."""
    span, lemma = re.fullmatch(r"\s*(\d+):(\d+)\s*", cells.get(TARGET, "")), cells.get("lemma", "").strip()
    start, end = map(int, span.groups()) if span else (0, 0)
    if not (marked := regex.search(r"[\p{L}\p{N}](.*[\p{L}\p{M}\p{N}])?", text[:end], pos=start)):
        raise LexidriftError(
            f"{name} marks no word: its {TARGET} is “{cells.get(TARGET, '')[:20]}”. Give one such as 27:36."
        )
    forms, lemmas, tags = (
        cells.get(f"context_{kind}", "").split() for kind in ("tokenized", "lemmatized", "pos")
    )
    tags = tags if len(tags) == len(forms) else [""] * len(forms)
    tokens = [Token(*parts) for parts in zip(forms, forms, lemmas, tags, strict=False)]
    if forms and len(forms) == len(lemmas):
        given = cells.get(f"{TARGET}_tokenized", "").strip()
        place = (
            int(given)
            if given.isdecimal()
            else bisect_left(locate(text, tokens) or [], marked.start() + 1) - 1
        )
        if lemma and 0 <= place < len(tokens):
            tokens[place] = tokens[place]._replace(lemma=lemma)
        return tokens
    before, after = (
        [Token(word, word) for word in regex.findall(token_pattern(None), part)]
        for part in (text[: marked.start()], text[marked.end() :])
    )
    return [*before, Token(marked[0], marked[0], lemma), *after]
