"""One token a line: CoNLL-U, DIACR-Ita's three columns, and vertical files with <doc> and <s> tags."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from operator import eq

from explorer.errors import LexidriftError
from explorer.ingest.inputs.decoding import bounded_lines
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.limits import MAX_SENTENCE_TOKENS
from explorer.ingest.text.annotated import Token, sentence_lines

_TAG = re.compile(r"<(/?)([A-Za-z?!][\w.-]*)([^\t]*)>$")
_ATTRIBUTE = re.compile(r"""([\w.-]+)=(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_CONLLU_ID = re.compile(r"\d+([-.]\d+)?$")
_DOCUMENT_TAGS = ("doc", "text", "speech")
_SENTENCE_TAGS = ("s", "p", "sentence", "paragraph", *_DOCUMENT_TAGS)
# CoNLL-U Plus and Korp name their columns.
_DECLARED = re.compile(r"(?m)^(?:# global\.columns ?=|<!-- #vrt positional-attributes:)(.*)")
_CLASS = re.compile(r"(?<=.)-[a-z]$")
_SAMPLE = 20_000


def _token_rows(lines: Iterable[str]) -> list[list[str]]:
    return [
        line.split("\t")
        for line in lines
        if line.strip() and not _TAG.match(line.strip()) and line[:2] != "# "
    ]


def is_vertical(opening: str) -> bool:
    """Nearly every line is a token with its annotation, and sentences are set apart."""
    if "\t" not in opening:
        return False
    lines = opening.splitlines()
    rows = _token_rows(lines)
    # A table's row can start with short cells too, but has running text further on.
    tokens = sum(
        len(row) > 2 and not any(cell.strip().count(" ") > 3 * (place > 2) for place, cell in enumerate(row))
        for row in rows
    )
    return len(rows) < len(lines) and tokens > max(0.8 * len(rows), 1)


@dataclass(frozen=True)
class _Columns:
    """Where a row has each thing. One that it lacks is at -1, which reads as empty."""

    form: int
    lemma: int
    tag: int
    #: Sketch Engine's lemmas may end in their class, as in cat-n.
    suffixed: bool = False

    def read(self, cells: list[str]) -> tuple[str, str, str]:
        form, lemma, tag = (
            cells[at].strip() if 0 <= at < len(cells) else "" for at in (self.form, self.lemma, self.tag)
        )
        return form, _CLASS.sub("", lemma) if self.suffixed else lemma, tag


def _columns(sample: str, rows: list[list[str]], *, is_conllu: bool) -> _Columns:
    if declared := _DECLARED.search(sample):
        names = declared[1].lower().split()
        form, lemma, tag = (
            next((names.index(name) for name in usual if name in names), -1)
            for usual in (("form", "word"), ("lemma",), ("upos", "pos", "xpos"))
        )
        return _Columns(max(form, 0), lemma, tag)
    if is_conllu:
        return _Columns(1, 2, 3)
    columns = list(zip_longest(*rows, fillvalue="")) or [()]
    # The columns come in any order. The lemma is the one that looks like the form, and the tag the first other word.
    likeness = [
        sum(a[:2].lower() == b[:2].lower() for a, b in zip(columns[0], cells, strict=True))
        for cells in columns
    ]
    alike = [at for at in range(1, len(columns)) if likeness[at] > max(len(rows) / 5, max(likeness[1:]) / 2)]
    # Of several, the others are tidied spellings, which join fewer forms and more often repeat them.
    lemma = min(
        alike,
        key=lambda at: (len({*map(str.lower, columns[at])}), sum(map(eq, columns[0], columns[at]))),
        default=-1,
    )
    tag = next(
        (at for at in range(1, len(columns)) if at not in alike and not "".join(columns[at]).isdigit()), -1
    )
    return _Columns(0, lemma, tag, sum(map(bool, map(_CLASS.search, columns[lemma]))) > 0.8 * len(rows))


@dataclass
class _Parser:
    """Takes lines, and gives each finished sentence with the number of its document."""

    name: str
    is_conllu: bool
    columns: _Columns
    #: The fields of the open <doc> or newdoc, which the texts within it share.
    outer: dict[str, str] = field(default_factory=dict)
    fields: list[dict[str, str]] = field(default_factory=lambda: [{}])
    tokens: list[Token] = field(default_factory=list)
    text: str | None = None
    contraction: tuple[str, int] = ("", 0)

    def parse(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(lines, 1):
            stripped = line.strip()
            tag = _TAG.match(stripped) if stripped[:1] == "<" else None
            if not stripped or (tag and tag[2] in _SENTENCE_TAGS):
                yield from self._finish()
                if tag and tag[1] and tag[2] == "doc":
                    self.outer = {}
                elif tag and not tag[1] and tag[2] in _DOCUMENT_TAGS:
                    stated = {
                        key: html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[3])
                    }
                    self._open_document(stated, is_outer=tag[2] == "doc")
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

    def _open_document(self, fields: dict[str, str], *, is_outer: bool = False) -> None:
        if is_outer:
            self.outer = dict(fields)
        if "" in self.fields[-1]:
            self.fields.append(dict(self.outer))
        self.fields[-1] |= fields

    def _comment(self, key: str, value: str) -> None:
        key = key.removeprefix("meta::").removeprefix("meta_")
        if key == "text":
            self.text = value
        elif key.startswith("newdoc"):
            self._open_document({key.removeprefix("newdoc").strip(): value} if value else {}, is_outer=True)
        elif key.lower() in ("date", "year") and self.fields[-1].get(key) != value:
            self._open_document({key: value})  # Some treebanks date each sentence.
        elif value and "" not in self.fields[-1] and not key.startswith(("sent", "text", "newpar", "global")):
            self.fields[-1][key] = self.outer[key] = value

    def _token(self, cells: list[str], number: int) -> None:
        form, lemma, tag = (html.unescape(cell) if "&" in cell else cell for cell in self.columns.read(cells))
        if len(cells) == 1 and " " in form:
            raise LexidriftError(
                f"{self.name}, line {number}, has spaces in place of tabs. Put a tab between columns."
            )
        self.tokens.append(Token(form, form, lemma, tag))

    def _conllu_token(self, cells: list[str], number: int) -> None:
        if len(cells) <= max(self.columns.form, self.columns.lemma, self.columns.tag) or not _CONLLU_ID.match(
            cells[0]
        ):
            raise LexidriftError(
                f"{self.name}, line {number}, is not a CoNLL-U token: it needs a number, a form, a lemma and a tag, "
                "with tabs between them."
            )
        place, (form, lemma, tag) = cells[0], self.columns.read(cells)
        if "-" in place:
            self.contraction = (form, int(place.partition("-")[2]))
        elif "." not in place:  # 8.1 is an elided word, which is not in the text.
            written, last = self.contraction
            self.tokens.append(Token(written if int(place) <= last else form, form, lemma, tag))
            self.contraction = ("", last)


def read_vertical(file: File, context: Context) -> Iterator[Document]:
    with file.open() as text:
        rows = _token_rows((sample := text.read(_SAMPLE)).splitlines())
    numbered = sum(len(row) > 3 and bool(_CONLLU_ID.match(row[0])) for row in rows)
    is_conllu = file.suffix == ".conllu" or numbered > 0.8 * len(rows)
    parser = _Parser(file.name, is_conllu, _columns(sample, rows, is_conllu=is_conllu))
    with file.open() as text:
        for number, lines in groupby(parser.parse(bounded_lines(text, file.name)), key=lambda item: item[0]):
            fields = parser.fields[number]
            label = fields.get("id") or (number and f"text {number + 1}")
            name = f"{file.name}, {label}" if label else file.name
            yield context.document(name, (line for _, line in lines), dict(fields), annotated=True)
