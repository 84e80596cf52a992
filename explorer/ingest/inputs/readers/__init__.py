"""The table of readers. Each takes a file and gives its documents, with whatever fields it states."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from explorer.errors import LexidriftError
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers import (
    coha,
    markup,
    office,
    pages,
    parlamint,
    plain,
    rows,
    tables,
    tei,
    vertical,
)
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.trees import has_root


@dataclass(frozen=True)
class Reader:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[File, Context], Iterator[Document]]
    #: For a suffix that several formats share: whether a file's opening is of this one.
    fits: Callable[[str], object] = lambda opening: True


#: The first that fits reads a file. A suffix that none has counts as .txt.
READERS = (
    Reader("COHA", (".txt",), coha.read_coha, coha.is_coha),
    Reader("ParlaMint", (".txt",), parlamint.read_speeches, parlamint.is_speeches),
    Reader("tables", (".txt",), tables.read_table, rows.is_table),
    Reader("vertical files", (".txt", ".tsv", ".xml"), vertical.read_vertical, vertical.is_vertical),
    Reader("plain text", (".txt",), plain.read_plain),
    Reader("Word", (".docx",), office.read_docx),
    Reader("ODT", (".odt",), office.read_odt),
    Reader("RTF", (".rtf",), office.read_rtf),
    Reader("PDF", (".pdf",), office.read_pdf),
    Reader("EPUB", (".epub",), markup.read_epub),
    Reader("HTML", (".html", ".htm", ".xhtml"), markup.read_html),
    Reader("HTML", (".xml",), markup.read_html, has_root("html")),
    Reader("hOCR", (".hocr",), markup.read_html),
    Reader("ALTO", (".xml", ".alto"), pages.read_alto, has_root("alto")),
    Reader("PAGE", (".xml",), pages.read_page, has_root("PcGts")),
    Reader("TEI", (".xml", ".tei", ".alto"), tei.read_tei),
    Reader("tables", tuple(rows.ROW_SOURCES), tables.read_table),
    Reader("CoNLL-U", (".conllu", ".conllup", ".conll", ".vrt", ".vert"), vertical.read_vertical),
)
_SUFFIXES = {suffix for reader in READERS for suffix in reader.suffixes}

# Some of these decode as text, but what they hold is not the user's prose.
_SAVE_AS = dict.fromkeys((".doc", ".pages"), "Save it as .docx or .txt.")
_SAVE_AS |= dict.fromkeys((".rar", ".7z"), "Unpack it first, or pack it as .zip.")
_SAVE_AS |= dict.fromkeys(
    (".jpg", ".jpeg", ".jp2", ".png", ".tif", ".tiff"), "Run text recognition (OCR) on it first."
)
_SAVE_AS |= dict.fromkeys(
    (".css", ".js", ".svg", ".py", ".xsl", ".xsd", ".dtd", ".rng", ".yml"), "Leave it out."
)


def reader_for(file: File) -> Reader:
    if (suffix := file.suffix) in _SAVE_AS:
        raise LexidriftError(f"{file.name} is a {suffix} file, which cannot be read. {_SAVE_AS[suffix]}")
    suffix, opening = suffix if suffix in _SUFFIXES else ".txt", file.opening()
    return next(reader for reader in READERS if suffix in reader.suffixes and reader.fits(opening))
