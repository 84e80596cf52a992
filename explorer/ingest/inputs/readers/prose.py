"""Running text from any kind of file, less what its publisher put around it."""

import re
from collections.abc import Iterator

from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.gutenberg import unwrapped
from explorer.ingest.inputs.readers.nexis import articles

_LINE = r": [^\n]{1,200}\n"
# Any lines of the kind, up to an empty one. Word and PDF mark no such end, so there only known names count.
_HEADER = re.compile(
    rf"\s*(?:---\r?\n)?((?:[A-Za-z]{{3,12}}{_LINE}){{1,12}}(?:---\r?\n|\s*\n))?"
    rf"((?i:date|year|title|author|source|speaker|place|genre){_LINE}\s*)*"
)


def documents_in(
    name: str, context: Context, text: str, fields: dict[str, str] | None = None
) -> Iterator[Document]:
    if exported := articles(text):
        for number, (stated, body) in enumerate(exported, 1):
            yield context.document(f"{name}, article {number}", body, stated)
        return
    stated, text = headed(text)
    of_book, text = unwrapped(text)
    # The date in an e-book's own head is that of the e-book.
    own = {key: value for key, value in (fields or {}).items() if not (of_book and key == "date")}
    yield context.document(name, text, own | of_book | stated)


def headed(text: str) -> tuple[dict[str, str], str]:
    """The fields of opening lines such as “Date: 1850”, if one of them is a date, and the rest."""
    header = _HEADER.match(text)
    lines = (line.partition(": ") for line in header[0].splitlines()) if header else ()
    stated = {key.strip().lower(): value for key, _, value in lines if value}
    return (stated, text[header.end() :]) if header and stated.keys() & {"date", "year"} else ({}, text)
