"""From a file to text."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TextIO

from explorer.errors import LexidriftError, damage_to
from explorer.ingest.limits import MAX_LINE_CHARACTERS

_SAMPLE_BYTES = 8_000_000
_LOST = "\ufffd"
#: A file with more unreadable bytes than this, and than one in a thousand, is in some other encoding.
_FEW_STRAYS = 20


@dataclass
class Decoding:
    """How one file's bytes become text. The first reading settles it."""

    given: str | None = None
    #: The encoding that was used, and how many bytes meant nothing in it.
    used: str = ""
    strays: int = 0

    def text(self, data: bytes, name: object) -> str:
        self._settle(data[:_SAMPLE_BYTES], [data[_SAMPLE_BYTES:]], name)
        return data.decode(self.used, "replace").removeprefix("\ufeff")

    def open(self, path: Path, name: object) -> TextIO:
        with damage_to(name):
            if not self.used:
                with path.open("rb") as file:
                    blocks = iter(partial(file.read, _SAMPLE_BYTES), b"")
                    self._settle(next(blocks, b""), blocks, name)
            return path.open(encoding="utf-8-sig" if self.used == "utf-8" else self.used, errors="replace")

    def _settle(self, sample: bytes, rest: Iterable[bytes], name: object) -> None:
        encoding = known_encoding(self.given or _detected(sample, name))
        decoder, strays, size = codecs.getincrementaldecoder(encoding)("replace"), 0, 0
        for block in chain([sample], rest):
            if lost := decoder.decode(block).count(_LOST):
                strays += lost - block.count(_LOST.encode())
            size += len(block)
        if strays > max(_FEW_STRAYS, size / 1_000):
            raise LexidriftError(f"{name} is not all in {encoding}. Save it again as UTF-8.")
        self.used, self.strays = encoding, strays


def known_encoding(name: str) -> str:
    try:
        b"....".decode(name, "replace")
    except (LookupError, ValueError):
        raise LexidriftError(
            f"“{name}” is not an encoding. Give one such as utf-8, cp1252 or iso-8859-2."
        ) from None
    # A file that opens in ASCII may go on in UTF-8.
    return {"ascii": "utf-8", "utf-8-sig": "utf-8"}.get(found := codecs.lookup(name).name, found)


def _detected(sample: bytes, name: object) -> str:
    import chardet

    # Every detector rules UTF-8 out for a single bad byte, so it is not shown those of text that is mostly UTF-8.
    valid = sample.decode(errors="ignore")
    if 0 < len(sample) - len(valid.encode()) <= len(valid) - len(valid.encode("ascii", "ignore")):
        sample = valid.encode()
    if (found := chardet.detect(sample, max_bytes=_SAMPLE_BYTES)["encoding"]) is None:
        raise LexidriftError(f"{name} is not a text file. Save it as plain text (.txt).")
    return found


def open_text(path: Path) -> TextIO:
    """Open a list or a text in whatever encoding it was saved."""
    return Decoding().open(path, path)


def bounded_lines(text: TextIO, name: str) -> Iterator[str]:
    """The lines of a file, none of which may fill the memory."""
    while line := text.readline(MAX_LINE_CHARACTERS):
        if len(line) == MAX_LINE_CHARACTERS:
            raise LexidriftError(
                f"{name} has a line of over {MAX_LINE_CHARACTERS:,} characters. Break it up."
            )
        yield line
