"""Plain text."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from explorer.ingest.inputs.decoding import SAMPLE_BYTES, open_text
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import Context, whole_text

_BLOCK = 100_000
_HEADER = re.compile(r"(?:---\r?\n)?((?:[A-Za-z]{3,12}: [^\n]{1,200}\n){1,12})(?:---\r?\n|\s*\n)")


def read_plain(file: File, context: Context) -> Iterator[Document]:
    """The text may open with lines such as “Date: 1850”, and then an empty line."""
    if file.path.stat().st_size <= SAMPLE_BYTES:
        fields, text = _headed(whole_text(file))
        yield context.document(file.name, text, fields)
        return
    with open_text(file.path, file.name) as rest:
        fields, text = _headed(rest.read(_BLOCK))
        if fields:
            yield context.document(file.name, chain([text], iter(partial(rest.read, _BLOCK), "")), fields)
        else:  # Read in place, when its turn comes.
            yield Document(file.name, file.path)


def _headed(text: str) -> tuple[dict[str, str], str]:
    if header := _HEADER.match(text):
        stated = {
            key.lower(): value for key, _, value in (line.partition(": ") for line in header[1].splitlines())
        }
        if stated.keys() & {"date", "year"}:
            return stated, text[header.end() :]
    return {}, text
