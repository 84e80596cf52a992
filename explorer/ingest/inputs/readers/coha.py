"""COHA and its sister corpora: running text, or a word, lemma and tag a line. Each text opens with @@ and its id."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from explorer.ingest.inputs.decoding import bounded_lines
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File, bare_name
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.limits import MAX_SENTENCE_TOKENS
from explorer.ingest.text.annotated import Token, sentence_lines

# The newer releases put two ids before each word.
_ID = re.compile(r"\s*(?:\d+\t\d+\t)?(?:@@|##)(\d+)(?=\s|$)")
_NAME = re.compile(r"([a-z]+)_(\d{4})_(\d+)")
_TAG = re.compile(r"</?[A-Za-z]{1,2}>")
_WITHHELD = re.compile(r"@(?: +@){2,}")


def is_coha(opening: str) -> bool:
    return bool(_ID.match(opening)) and ("##" not in opening[:30] or bool(_WITHHELD.search(opening)))


def read_coha(file: File, context: Context) -> Iterator[Document]:
    name, is_tagged = _NAME.fullmatch(bare_name(file.name)), file.opening().count("\t") > 3
    fields = {"genre": name[1], "year": name[2]} if name else {}
    with file.open() as text:
        for number, (label, rows) in enumerate(
            groupby(_labelled(bounded_lines(text, file.name)), lambda row: row[0])
        ):
            lines = (line for _, line in rows)
            yield context.document(
                f"{file.name}, {label}" if number or not name else file.name,
                _sentences(lines)
                if is_tagged
                else (_TAG.sub("\n\n", _WITHHELD.sub("…", line)) for line in lines),
                fields | {"id": label},
                annotated=is_tagged,
            )


def _labelled(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    label = ""
    for line in lines:
        if found := _ID.match(line):
            label, line = found[1], "" if "\t" in line else line[found.end() :]
        if label:
            yield label, line


def _sentences(lines: Iterable[str]) -> Iterator[str]:
    tokens: list[Token] = []
    for line in filter(str.strip, lines):
        cells = [cell.strip() for cell in line.split("\t")]
        form, lemma, tag = [*cells[2 if len(cells) > 4 else 0 :], "", ""][:3]
        if form == "@":
            tokens += [Token("…", "…")] * (tokens[-1:] != [Token("…", "…")])
        elif not _TAG.fullmatch(form):
            tokens.append(Token(form, form, lemma, tag))
        if form in (".", "!", "?") or _TAG.fullmatch(form) or len(tokens) == MAX_SENTENCE_TOKENS:
            yield from sentence_lines(tokens)
            tokens = []
    yield from sentence_lines(tokens)
