"""One token a line: CoNLL-U, DIACR-Ita's three columns, and vertical files with <doc> and <s> tags."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from explorer.errors import LexidriftError
from explorer.ingest.annotated import Token, sentence_lines
from explorer.ingest.documents import Document
from explorer.ingest.files import File
from explorer.ingest.limits import MAX_SENTENCE_TOKENS
from explorer.ingest.readers.context import Context
from explorer.ingest.text import bounded_lines, open_text

_TAG = re.compile(r"<(/?)([A-Za-z?!][\w.-]*)([^\t]*)>$")
_ATTRIBUTE = re.compile(r"""([\w.-]+)=(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_CONLLU_ID = re.compile(r"\d+([-.]\d+)?$")
_DOCUMENT_TAGS = ("doc", "text")
_SAMPLE = 20_000


def _token_rows(lines: Iterable[str]) -> list[list[str]]:
    return [
        line.split("\t")
        for line in lines
        if line.strip() and not _TAG.match(line.strip()) and line[:2] != "# "
    ]


def is_vertical(file: File) -> bool:
    """Nearly every line is a token with its annotation, and sentences are set apart."""
    with file.path.open("rb") as raw:
        lines = raw.read(_SAMPLE).replace(b"\0", b"").decode("latin-1").splitlines()
    rows = _token_rows(lines)
    tokens = sum(len(row) > 2 and not any(" " in cell.strip() for cell in row[:3]) for row in rows)
    return len(rows) < len(lines) and tokens > max(0.8 * len(rows), 1)


def _lemma_column(rows: list[list[str]]) -> int:
    """Some files put the tag before the lemma, and some after. The lemma is the one that looks like the form."""
    likeness = [
        sum(row[0][:2].lower() == "".join(row[c : c + 1])[:2].lower() for row in rows) for c in (1, 2)
    ]
    return 1 if likeness[0] > likeness[1] else 2


@dataclass
class _Parser:
    """Takes lines, and gives each finished sentence with the number of its document."""

    name: str
    is_conllu: bool
    lemma_column: int
    fields: list[dict[str, str]] = field(default_factory=lambda: [{}])
    tokens: list[Token] = field(default_factory=list)
    text: str | None = None
    contraction: tuple[str, int] = ("", 0)

    def parse(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(lines, 1):
            stripped = line.strip()
            tag = _TAG.match(stripped) if stripped[:1] == "<" else None
            if not stripped or (tag and tag[2] in ("s", "p", *_DOCUMENT_TAGS)):
                yield from self._finish()
                if tag and not tag[1] and tag[2] in _DOCUMENT_TAGS:
                    self._open_document(
                        {key: html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[3])}
                    )
            elif line[0] == "#" and (self.is_conllu or "\t" not in line):
                self._comment(*(half.strip() for half in line[1:].partition("=")[::2]))
            elif not tag:
                (self._conllu_token if self.is_conllu else self._token)(line.rstrip("\n").split("\t"), number)
                if len(self.tokens) > 10 * MAX_SENTENCE_TOKENS:
                    yield from self._finish()
        yield from self._finish()

    def _finish(self) -> Iterator[tuple[int, str]]:
        if self.tokens:
            yield from ((len(self.fields) - 1, line) for line in sentence_lines(self.tokens, self.text))
            self.fields[-1][""] = ""  # Marks the document as begun; empty fields are dropped later.
            self.tokens, self.text, self.contraction = [], None, ("", 0)

    def _open_document(self, fields: dict[str, str]) -> None:
        if "" in self.fields[-1]:
            self.fields.append({})
        self.fields[-1] |= fields

    def _comment(self, key: str, value: str) -> None:
        key = key.removeprefix("meta::").removeprefix("meta_")
        if key == "text":
            self.text = value
        elif key.startswith("newdoc"):
            self._open_document({key.removeprefix("newdoc").strip(): value} if value else {})
        elif key.lower() in ("date", "year") and self.fields[-1].get(key) != value:
            self._open_document({key: value})  # Some treebanks date each sentence.
        elif value and "" not in self.fields[-1] and not key.startswith(("sent", "text", "newpar", "global")):
            self.fields[-1][key] = value

    def _token(self, cells: list[str], number: int) -> None:
        form, second, third = (html.unescape(cell) if "&" in cell else cell for cell in (*cells, "", "")[:3])
        if len(cells) == 1 and " " in form.strip():
            raise LexidriftError(
                f"{self.name}, line {number}, has spaces in place of tabs. Put a tab between columns."
            )
        lemma, tag = (second, third) if self.lemma_column == 1 else (third, second)
        self.tokens.append(Token(form.strip(), form.strip(), lemma.strip(), tag.strip()))

    def _conllu_token(self, cells: list[str], number: int) -> None:
        if len(cells) < 4 or not _CONLLU_ID.match(cells[0]):
            raise LexidriftError(
                f"{self.name}, line {number}, is not a CoNLL-U token: it needs a number, a form, a lemma and a tag, "
                "with tabs between them."
            )
        place, form, lemma, tag = cells[:4]
        if "-" in place:
            self.contraction = (form, int(place.partition("-")[2]))
        elif "." not in place:  # 8.1 is an elided word, which is not in the text.
            written, last = self.contraction
            self.tokens.append(Token(written if int(place) <= last else form, form, lemma, tag))
            self.contraction = ("", last)


def read_vertical(file: File, context: Context) -> Iterator[Document]:
    with open_text(file.path, file.name) as text:
        rows = _token_rows(text.read(_SAMPLE).splitlines())
    numbered = sum(len(row) > 3 and bool(_CONLLU_ID.match(row[0])) for row in rows)
    parser = _Parser(file.name, file.suffix == ".conllu" or numbered > 0.8 * len(rows), _lemma_column(rows))
    with open_text(file.path, file.name) as text:
        for number, lines in groupby(parser.parse(bounded_lines(text, file.name)), key=lambda item: item[0]):
            fields = parser.fields[number]
            label = fields.get("id") or (number and f"text {number + 1}")
            name = f"{file.name}, {label}" if label else file.name
            yield context.document(name, (line for _, line in lines), dict(fields), annotated=True)
