"""TEI: the body is the text, and the header gives title, author and date."""

import html
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import regex

from explorer.corpus.queries.tokens import token_pattern
from explorer.errors import LexidriftError
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.tei_header import fields_of
from explorer.ingest.inputs.readers.trees import local_name, tree_of
from explorer.ingest.text.annotated import Token, sentence_lines
from explorer.ingest.text.sentences import passage_lines

_BLOCKS = {
    *("p", "ab", "head", "div", "lg", "sp", "item", "cell", "u", "s", "body"),
    *("opener", "closer", "trailer", "stage", "signed", "dateline", "byline", "postscript"),
}
_LINES = {"l", "lb", "pb", "cb", "gap", "space", "salute", "addrLine", "label"}
# The editor's and the printer's, not the author's.
_NOT_TEXT = {"note", "fw", "del", "figDesc", "speaker", "rdg", "desc", "linkGrp", "spanGrp"}
_PREFERRED = {"corr", "reg", "expan"}
_WORKS = ("{*}TEI", "{*}TEI.2")
_BREAK, _JOIN = "\x1e", "\x1f"
_LETTERS = re.compile("letter|char|•")
#: A raised dot that Unicode counts as a letter, so that a damaged word stays one word.
_LOST_LETTERS = "\ua78f"


@cache
def _word_pattern() -> regex.Pattern:
    return regex.compile(token_pattern(None))


def read_tei(file: File, context: Context) -> Iterator[Document]:
    if not (kind := local_name(root := tree_of(file))).lower().startswith("tei"):
        raise LexidriftError(
            f"{file.name} is XML, but not TEI, ALTO or PAGE: its root is <{kind}>. Convert it to TEI or plain text."
        )
    works = list(root.iter(*_WORKS))
    declared = root.getroottree().docinfo.internalDTD
    entities = {entity.name: entity.content for entity in declared.entities()} if declared else {}
    for number, work in enumerate(works, 1):
        bodies = [
            body for body in work.iter("{*}body") if next(body.iterancestors("{*}body", *_WORKS)) is work
        ]
        if not bodies and work.find(_WORKS[0]) is not None:
            continue  # It only gathers others.
        if not bodies:
            raise LexidriftError(f"{file.name}, line {work.sourceline}, has a text with no <body>. Add one.")
        try:
            pieces = [piece for body in bodies for piece in _walk(body, entities)]
        except RecursionError:
            raise LexidriftError(f"{file.name} nests its elements too deeply. Flatten it.") from None
        name = file.name if len(works) == 1 else f"{file.name}, text {number}"
        fields = fields_of(work)
        if any(isinstance(piece, Token) and piece.lemma for piece in pieces):
            marked = work.find(".//{*}body//{*}s") is not None
            yield context.document(name, _annotated(pieces, marked=marked), fields, annotated=True)
        else:
            yield context.document(name, _text(pieces).replace(_BREAK, "\n\n"), fields)


def _walk(element: Any, entities: dict[str, str | None]) -> Iterator[str | Token]:
    if not isinstance(
        element.tag, str
    ):  # An entity: one level of the file's own, or HTML's. Never an outside one.
        yield html.unescape(entities.get(element.name, element.text) or "")[:200]
        return
    tag = local_name(element)
    if tag in _NOT_TEXT:
        return
    if (tag in _LINES and element.get("break") == "no") or element.get("ref", "").startswith("char:EOL"):
        yield _JOIN
        return
    if tag == "gap" and _LETTERS.search(
        " ".join([*map(element.get, ("extent", "unit"), ("", "")), *element.itertext()])
    ):
        yield _LOST_LETTERS
        return
    if tag == "choice" and len(element):
        yield from _walk(next((c for c in element if local_name(c) in _PREFERRED), element[0]), entities)
        return
    edge = _BREAK if tag in _BLOCKS else "\n" if tag in _LINES else ""
    inner: list[str | Token] = [element.text or ""]
    for child in element:
        inner += [*_walk(child, entities), child.tail or ""]
    if tag == "w" and (written := " ".join(_text(inner).split())):
        # A contraction, such as “del”, holds an empty <w> for each of its words.
        if parts := [part for part in element.iterfind("{*}w[@lemma]") if not part.text]:
            for place, part in enumerate(parts):
                form = part.get("norm") or part.get("lemma")
                yield Token("" if place else written, form, part.get("lemma"), part.get("pos", ""))
            return
        yield Token(
            written, written, element.get("lemma", ""), element.get("pos") or element.get("type") or ""
        )
    else:
        yield from (edge, *inner, edge)


def _text(pieces: list[str | Token]) -> str:
    parts: list[str] = []
    for piece in filter(None, pieces):
        if isinstance(piece, Token) and not piece.written:
            continue
        # Tokenised TEI may leave out the spaces between words.
        if isinstance(piece, Token) and parts and re.search(r"[\w.,;:!?]$", parts[-1][-1]):
            parts.append(" ")
        parts.append(piece.written if isinstance(piece, Token) else piece)
    text = re.sub(r"[ \t\r\n]+", lambda space: "\n" if "\n" in space[0] else " ", "".join(parts))
    if _LOST_LETTERS in text:
        text = re.sub(rf"(?<!\w){_LOST_LETTERS}+(?!\w)", "•", text)
    return re.sub(rf"[-¬]?[ \n]?[{_JOIN}∣][ \n]?", "", text)


def _annotated(pieces: list[str | Token], *, marked: bool) -> Iterator[str]:
    block: list[str | Token] = []
    for piece in [*pieces, _BREAK]:
        if piece != _BREAK:
            block.append(piece)
        elif block:
            tokens = [
                token
                for part in block
                for token in (
                    [part]
                    if isinstance(part, Token)
                    else (Token(word, word) for word in _word_pattern().findall(part))
                )
            ]
            text = _text(block).replace("\n", " ").strip()
            yield from sentence_lines(tokens, text) if marked else passage_lines(text, tokens)
            block = []
