"""ParlaMint's plain text, with a speech a line, and the tables that describe each speech by its id."""

import re
from collections.abc import Iterator

from explorer.ingest.inputs.decoding import bounded_lines
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.rows import rows_of

_REMARK = re.compile(r"\[\[.{0,2000}?\]\]")


def is_speeches(opening: str) -> bool:
    return bool(re.match(r"\s*(ParlaMint\S+|\S+[.-]u\d+)\t[^\t\n]*(\n|$)", opening))


def read_speeches(file: File, context: Context) -> Iterator[Document]:
    with file.open() as text:
        for line in filter(str.strip, bounded_lines(text, file.name)):
            label, _, speech = line.strip().partition("\t")
            yield context.document(f"{file.name}, {label}", _REMARK.sub("", speech), {"id": label})


def described_speeches(table: File) -> dict[str, dict[str, str]]:
    """Each speech's fields by its id, if this is such a table."""
    if not re.search(r"(?i)-meta(-en)?\.tsv$", table.name):
        return {}
    return {
        row.cells["ID"]: {key: cell for key, cell in row.cells.items() if key != "ID" and cell.strip(" -")}
        for row in rows_of(table)
        if "ID" in row.cells
    }
