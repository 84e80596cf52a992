"""The table of readers. Each takes a file and gives its documents, with whatever fields it states."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from explorer.errors import LexidriftError
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.markup import read_html, read_xml
from explorer.ingest.inputs.readers.office import read_docx, read_pdf
from explorer.ingest.inputs.readers.plain import read_plain
from explorer.ingest.inputs.readers.rows import ROW_SOURCES, is_tabbed
from explorer.ingest.inputs.readers.tables import read_table
from explorer.ingest.inputs.readers.vertical import is_vertical, read_vertical


@dataclass(frozen=True)
class Reader:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[File, Context], Iterator[Document]]


PLAIN = Reader("plain text", (".txt",), read_plain)
TABLE = Reader("tables", tuple(ROW_SOURCES), read_table)
VERTICAL = Reader(
    "CoNLL-U and vertical files", (".conllu", ".conllup", ".conll", ".vrt", ".vert"), read_vertical
)
READERS = (
    PLAIN,
    Reader("Word", (".docx",), read_docx),
    Reader("PDF", (".pdf",), read_pdf),
    Reader("HTML", (".html", ".htm", ".xhtml"), read_html),
    Reader("TEI XML", (".xml", ".tei"), read_xml),
    TABLE,
    VERTICAL,
)

# Some of these decode as text, but what they hold is not the user's prose.
_SAVE_AS = dict.fromkeys((".doc", ".rtf", ".odt", ".pages", ".epub"), "Save it as .docx or .txt.")
_SAVE_AS |= dict.fromkeys((".rar", ".7z"), "Unpack it first, or pack it as .zip.")
_SAVE_AS |= dict.fromkeys(
    (".jpg", ".jpeg", ".png", ".tif", ".tiff"), "Run text recognition (OCR) on it first."
)
_SAVE_AS |= dict.fromkeys(
    (".css", ".js", ".svg", ".py", ".xsl", ".xsd", ".dtd", ".rng", ".yml"), "Leave it out."
)


def reader_for(file: File, *, tokenised: bool) -> Reader:
    if file.suffix in _SAVE_AS:
        raise LexidriftError(
            f"{file.name} is a {file.suffix} file, which cannot be read. {_SAVE_AS[file.suffix]}"
        )
    reader = next((reader for reader in READERS if file.suffix in reader.suffixes), PLAIN)
    if reader is PLAIN and is_tabbed(file):  # Excel saves a table as .txt.
        return TABLE
    # Vertical files go by many names.
    if (reader is PLAIN and not tokenised) or file.suffix in (".tsv", ".xml"):
        return VERTICAL if is_vertical(file) else reader
    return reader
