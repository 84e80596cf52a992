"""One text in two files, a sentence a line: as lemmas, and as it was written."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from explorer.ingest.inputs.decoding import bounded_lines
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.limits import MAX_SENTENCE_TOKENS
from explorer.ingest.text.annotated import FIELD, NEXT, TOKENS, Token, sentence_lines

_LEMMAS = re.compile(r"(?i)(?<![a-z])lemma(?:s|ta|ti[sz]ed)?(?![a-z])")
_FORMS = re.compile(r"(?i)(?<![a-z])(?:tokens?|tokeni[sz]ed|forms?|words?|raw)(?![a-z])")
_LINES_SAMPLED = 300


def twins(files: Sequence[File]) -> dict[File, File]:
    """Each file of lemmas, with the file of forms whose path differs only in saying so."""

    def shape(file: File) -> str:
        return _FORMS.sub("\0", _LEMMAS.sub("\0", file.name))

    lemmas = [file for file in files if _LEMMAS.search(file.name) and file.suffix in (".txt", "")]
    forms = {shape(file): file for file in set(files) - set(lemmas)} if lemmas else {}
    return {file: forms[shape(file)] for file in lemmas if shape(file) in forms}


def read_twins(lemmas: File, forms: File, context: Context) -> Iterator[Document]:
    """The lemmas are counted exactly as they stand. If the two do not run side by side, they are the text too."""
    if _run_together(lemmas, forms):
        lines = (line for pair in zip(_rows(lemmas), _rows(forms), strict=True) for line in _joined(*pair))
        yield context.document(lemmas.name, lines, annotated=True)
    else:
        context.notices.append(
            f"{forms.name} does not match {lemmas.name} line by line, so only the lemmas were read."
        )
        yield context.document(lemmas.name, (" ".join(row) + "\n" for row in _rows(lemmas)))


def _rows(file: File) -> Iterator[list[str]]:
    with file.open() as text:
        yield from (line.split() for line in bounded_lines(text, file.name))


def _keys(words: list[str]) -> list[str]:
    return [word[:2].lower() for word in words]


def _run_together(lemmas: File, forms: File) -> bool:
    with lemmas.open() as one, forms.open() as other:
        if sum(1 for _ in bounded_lines(one, lemmas.name)) != sum(
            1 for _ in bounded_lines(other, forms.name)
        ):
            return False
    pairs = [
        (set(_keys(one)), set(_keys(other)))
        for one, other in islice(zip(_rows(lemmas), _rows(forms), strict=True), _LINES_SAMPLED)
    ]
    return sum(len(one & other) for one, other in pairs) > 0.6 * sum(len(one) for one, _ in pairs)


def _joined(lemmas: list[str], forms: list[str]) -> Iterator[str]:
    text, written = " ".join(forms), _aligned(lemmas, forms) if len(forms) != len(lemmas) else forms
    if len(lemmas) > MAX_SENTENCE_TOKENS or not (text + "".join(lemmas)).isprintable():
        yield from sentence_lines(
            [Token(form, form or lemma, lemma) for form, lemma in zip(written, lemmas, strict=True)], text
        )
    elif lemmas:  # The same, several times as fast.
        tokens = (
            f"{form}{FIELD}{form or lemma}{FIELD}{lemma}{FIELD}"
            for form, lemma in zip(written, lemmas, strict=True)
        )
        yield f"{text}{TOKENS}{NEXT.join(tokens)}\n"


def _aligned(lemmas: list[str], forms: list[str]) -> list[str]:
    """Each lemma's form, or nothing. Lemmas often leave out the punctuation."""
    from rapidfuzz.distance import Levenshtein

    words = [form for form in forms if any(map(str.isalnum, form))]
    if len(words) == len(lemmas):
        return words
    written = [""] * len(lemmas)
    if max(len(lemmas), len(forms)) <= 10 * MAX_SENTENCE_TOKENS:
        for step in Levenshtein.opcodes(_keys(lemmas), _keys(forms)):
            if step.tag in ("equal", "replace"):
                written[step.src_start : step.src_end] = forms[step.dest_start : step.dest_end]
    return written
