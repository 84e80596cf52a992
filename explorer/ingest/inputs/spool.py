"""Text that has been read but not yet built, kept on disk so that memory does not grow with the corpus."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, TextIO


@dataclass(frozen=True, slots=True)
class Spooled:
    path: Path
    start: int
    size: int

    def open(self) -> TextIO:
        return io.TextIOWrapper(io.BufferedReader(_Stretch(self)), "utf-8")


class _Stretch(io.RawIOBase):
    def __init__(self, spooled: Spooled) -> None:
        self._file, self._left = spooled.path.open("rb", buffering=0), spooled.size
        self._file.seek(spooled.start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(memoryview(buffer)[: self._left])
        self._left -= count
        return count

    def close(self) -> None:
        self._file.close()
        super().close()


class Spool:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file = path, file

    def add(self, text: str | Iterable[str]) -> Spooled:
        start = self._file.tell()
        for piece in [text] if isinstance(text, str) else text:
            self._file.write(piece.encode(errors="replace"))  # JSON can hold half of a surrogate pair.
        self._file.flush()
        return Spooled(self._path, start, self._file.tell() - start)
