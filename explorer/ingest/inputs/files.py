"""From the paths that a user names to plain files, with archives unpacked within limits.

An archive's member is written under a number, never under its own name, so no name can lead out of the folder.
"""

import os
import re
import tarfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, TextIO

from xopen import xopen

from explorer.errors import LexidriftError, damage_to
from explorer.ingest import limits
from explorer.ingest.inputs.decoding import Decoding
from explorer.progress import Progress

_COMPRESSED = {".gz": "", ".bz2": "", ".xz": "", ".zst": "", ".tgz": ".tar", ".tbz2": ".tar", ".txz": ".tar"}
_LITTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin"}
_CHUNK = 1 << 20
_OPENING_BYTES = 20_000


class LimitError(LexidriftError):
    """Input past a limit. This stops a build, where a merely unreadable file is skipped."""


@dataclass(frozen=True)
class File:
    """`name` runs from the input down, as the user would say it. `group` names that input."""

    name: str
    path: Path
    group: str
    #: A file that the user named itself must be readable. One found in a folder or archive may be skipped.
    named: bool = False
    compressed: bool = False
    decoding: Decoding = field(default_factory=Decoding, compare=False)
    #: What its reader left out of it.
    notices: list[str] = field(default_factory=list, compare=False)

    def open(self) -> TextIO:
        return self.decoding.open(self.path, self.name)

    def opening(self) -> str:
        """How it begins, with ASCII right in any encoding, which is enough to tell its format by."""
        with damage_to(self.name):
            return _opening(self.path, self.path.stat().st_mtime_ns)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


@lru_cache(maxsize=1)
def _opening(path: Path, modified: int) -> str:
    with path.open("rb") as raw:
        return raw.read(_OPENING_BYTES).replace(b"\0", b"").decode("latin-1").lstrip("ï»¿þÿ")


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


def natural_order(name: str) -> list[str]:
    """Sorts part2 before part10."""
    return [piece.zfill(20) if piece.isdigit() else piece.lower() for piece in re.split(r"(\d+)", name)]


def is_litter(name: str) -> bool:
    return any(re.match(r"\.[^.]|~\$", part) or part.lower() in _LITTER for part in name.split("/"))


def bare_name(name: str) -> str:
    """A file's name without its folders and extensions."""
    return re.sub(r"(?i)(\.[a-z]\w{1,6})?(\.(gz|bz2|xz|zst))?$", "", name.rpartition("/")[2], count=1) or name


def list_files(inputs: Sequence[Path]) -> list[File]:
    """The files of each input, which is one group."""
    names = [path.resolve().name for path in inputs]
    if len(set(names)) < len(names):  # 1850/a.txt and 1900/a.txt
        names = ["/".join(path.resolve().parts[-2:]) for path in inputs]
    labels = [
        name if path.is_dir() or "/" in name else bare_name(name)
        for path, name in zip(inputs, names, strict=True)
    ]
    files = []
    for place, (path, name, label) in enumerate(zip(inputs, names, labels, strict=True), 1):
        if not path.exists():
            raise LexidriftError(f"{path} does not exist.")
        group = label if labels.count(label) == 1 else f"{label} ({place})"
        if not path.is_dir():
            files.append(File(name, path, group, named=True))
            continue
        found = {file.relative_to(path).as_posix(): file for file in _under(path)}
        kept = sorted((inner for inner in found if not is_litter(inner)), key=natural_order)
        if not kept:
            raise LexidriftError(f"{path} holds no files.")
        files += [File(f"{name}/{inner}", found[inner], group) for inner in kept]
    # A name that is not valid Unicode could be neither stored nor shown.
    return [replace(file, name=printable(file.name), group=printable(file.group)) for file in files]


def _under(top: Path) -> Iterator[Path]:
    """Its files, through any links. A link to a folder that is read anyway is given as it is, to be skipped."""
    seen = {top.resolve()}
    for folder, inner, names in os.walk(top, followlinks=True):
        yield from (Path(folder, name) for name in names)
        for link in sorted(each for name in inner if (each := Path(folder, name)).is_symlink()):
            target = link.resolve()
            if any(target.is_relative_to(each) or each.is_relative_to(target) for each in seen):
                inner.remove(link.name)
                yield link
            else:
                seen.add(target)


def printable(name: str) -> str:
    return re.sub(r"[\x00-\x1f\ud800-\udfff]", "\ufffd", name)


class Unpacker:
    def __init__(self, work: Path, progress: Progress) -> None:
        self._work, self._progress = work, progress
        self._count = self._bytes = self._allowance = 0
        self._done = 0.0
        self.skipped: list[Skipped] = []

    def unpack(self, files: Sequence[File]) -> list[File]:
        plain = []
        for number, file in enumerate(files):
            if not file.path.is_file():
                cause = (
                    "links to a folder that overlaps one that is read"
                    if file.path.is_dir()
                    else "leads to no file"
                )
                self.skipped.append(Skipped(file.name, f"{file.name} {cause}."))
                continue
            self._done = number / len(files)
            self._allowance = (
                self._bytes + limits.FREE_UNPACKED_BYTES + limits.MAX_EXPANSION * file.path.stat().st_size
            )
            plain += self._expand(file, 0)
        return plain

    def _expand(self, file: File, depth: int) -> list[File]:
        is_archive = file.suffix in (".zip", ".tar")
        if not is_archive and file.suffix not in _COMPRESSED:
            return [file]
        if (is_archive and depth >= limits.MAX_NESTING) or (file.compressed and not is_archive):
            raise LimitError(
                f"{file.name} is compressed twice, or over {limits.MAX_NESTING} archives deep. Unpack it first."
            )
        try:
            members = list(self._members(file))
        except LimitError:
            raise
        except LexidriftError as error:
            if file.named:
                raise
            self.skipped.append(Skipped(file.name, str(error)))
            return []
        members.sort(key=lambda member: natural_order(member.name))
        return [inner for member in members for inner in self._expand(member, depth + is_archive)]

    def _members(self, file: File) -> Iterator[File]:
        for name, chunks in _contents(file):
            self._count += 1
            if self._count > limits.MAX_FILES:
                raise LimitError(f"{file.name} holds over {limits.MAX_FILES:,} files. Build it in parts.")
            path = self._work / str(self._count)
            with path.open("wb") as copy:
                for chunk in chunks:
                    self._spend(file, len(chunk))
                    copy.write(chunk)
            if name is None:
                inner = file.name[: -len(file.suffix)] + _COMPRESSED[file.suffix]
                yield replace(file, name=inner, path=path, compressed=True)
            elif not is_litter(name):
                parts = [part for part in name.split("/") if part not in ("", ".", "..")]
                yield File(printable("/".join([file.name, *parts])), path, file.group)
        if file.path.parent == self._work:
            file.path.unlink()

    def _spend(self, file: File, size: int) -> None:
        self._bytes += size
        self._progress("Unpacking", self._done)
        if self._bytes > limits.MAX_UNPACKED_BYTES:
            raise LimitError(
                f"{file.name} unpacks to over {limits.MAX_UNPACKED_BYTES // 10**9} GB, the most allowed."
            )
        if self._bytes > self._allowance:
            raise LimitError(
                f"{file.name} unpacks to over {limits.MAX_EXPANSION} times its size, which no real text does. "
                "If you trust it, unpack it first."
            )


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & 0x800:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _contents(file: File) -> Iterator[tuple[str | None, Iterator[bytes]]]:
    """Each member's name and bytes. A compressed file has one member, with no name."""

    def chunks(stream: IO[bytes] | None) -> Iterator[bytes]:
        with damage_to(file.name):
            while stream and (chunk := stream.read(_CHUNK)):
                yield chunk

    with damage_to(file.name), file.path.open("rb") as raw:
        if file.suffix == ".zip":
            with zipfile.ZipFile(raw) as archive:
                for entry in (entry for entry in archive.infolist() if not entry.is_dir()):
                    if entry.flag_bits & 1:
                        raise LexidriftError(f"{file.name} has a password. Unpack it first.")
                    yield _zip_name(entry).replace("\\", "/"), chunks(archive.open(entry))
        elif file.suffix == ".tar":
            with tarfile.open(fileobj=raw, mode="r:") as bundle:
                yield from (
                    (member.name, chunks(bundle.extractfile(member)))
                    for member in bundle
                    if member.isfile() or member.islnk()
                )
        else:
            yield None, chunks(xopen(raw, "rb", threads=0))
