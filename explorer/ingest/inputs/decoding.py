"""From a file to text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from explorer.errors import LexidriftError, damage_to
from explorer.ingest.limits import MAX_LINE_CHARACTERS

_MIXED = "{} mixes encodings. Save it again as UTF-8."
SAMPLE_BYTES = 8_000_000
# What editors save in. ASCII is left out: a file that opens in ASCII may go on in UTF-8.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
]


def _encoding(sample: bytes, name: object) -> str:
    import chardet

    found = chardet.detect(
        sample, max_bytes=SAMPLE_BYTES, include_encodings=_ENCODINGS, prefer_superset=False
    )
    if found["encoding"] is None:
        raise LexidriftError(f"{name} is not a text file. Save it as plain text (.txt).")
    return found["encoding"]


def decode(data: bytes, name: str) -> str:
    """Bytes as text, in whatever encoding they were saved."""
    try:
        return data.decode(_encoding(data, name))
    except UnicodeDecodeError as error:
        raise LexidriftError(_MIXED.format(name)) from error


@contextmanager
def open_text(path: Path, name: str | None = None) -> Iterator[TextIO]:
    """Open a text file in whatever encoding it was saved. Messages call it `name`."""
    with damage_to(name or path), path.open("rb") as file:
        encoding = _encoding(file.read(SAMPLE_BYTES), name or path)
    try:
        with path.open(encoding=encoding) as text:
            yield text
    except UnicodeDecodeError as error:
        raise LexidriftError(_MIXED.format(name or path)) from error


def bounded_lines(text: TextIO, name: str) -> Iterator[str]:
    """The lines of a file, none of which may fill the memory."""
    while line := text.readline(MAX_LINE_CHARACTERS):
        if len(line) == MAX_LINE_CHARACTERS:
            raise LexidriftError(
                f"{name} has a line of over {MAX_LINE_CHARACTERS:,} characters. Break it up."
            )
        yield line
