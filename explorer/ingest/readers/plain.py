"""Plain text."""

import re
from collections.abc import Iterator

from explorer.ingest.documents import Document
from explorer.ingest.files import File
from explorer.ingest.readers.context import Context, whole_text
from explorer.ingest.text import SAMPLE_BYTES

_HEADER = re.compile(r"(?:---\r?\n)?((?:[A-Za-z]{3,12}: [^\n]{1,200}\n){1,12})(?:---\r?\n|\s*\n)")


def read_plain(file: File, context: Context) -> Iterator[Document]:
    """The text may open with lines such as “Date: 1850”, and then an empty line."""
    if file.path.stat().st_size > SAMPLE_BYTES:  # Read in place, a part at a time.
        yield Document(file.name, file.path)
        return
    text, fields = whole_text(file), {}
    if header := _HEADER.match(text):
        stated = {
            key.lower(): value for key, _, value in (line.partition(": ") for line in header[1].splitlines())
        }
        if stated.keys() & {"date", "year"}:
            text, fields = text[header.end() :], stated
    yield context.document(file.name, text, fields)
