"""The library's bin. Only Lexidrift's own files go into it, and they come back as they were."""

import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from explorer.corpus.manifest import FILE_NAME, INDEX_NAME, former_manifest
from explorer.corpus.staging import sole_writer
from explorer.corpus.store import release
from explorer.errors import LexidriftError, writing

_ENTRY = re.compile(r"([\w-]+)\.(\d{19})", re.ASCII)
_SQLITE = b"SQLite format 3\0"


@dataclass(frozen=True)
class Deleted:
    key: str
    #: The name of the folder that it was in.
    origin: str
    name: str
    when: datetime


class Bin:
    """A corpus is in the bin from when its manifest arrives to when that leaves.

    So whatever a killed program left half moved is listed, and restoring it joins the halves.
    """

    def __init__(self, library: Path) -> None:
        self._library, self._folder = library, library / ".bin"

    def contents(self) -> list[Deleted]:
        """The latest first."""
        found = []
        for path in self._folder.glob("*"):
            if (parts := _ENTRY.fullmatch(path.name)) and (path / FILE_NAME).is_file():
                about, when = former_manifest(path), datetime.fromtimestamp(int(parts[2]) / 1e9).astimezone()
                found.append(Deleted(path.name, parts[1], about.name if about else parts[1], when))
        return sorted(found, key=lambda each: each.when, reverse=True)

    def put(self, folder: Path) -> None:
        with self._changing(), sole_writer(folder):
            release(folder)
            _move(_own_files(folder), folder, self._folder / f"{folder.name}.{time.time_ns()}")

    def restore(self, key: str) -> Path:
        """Into its old folder or, if that would replace anything, a new one."""
        with self._changing():
            folder = self._library / self._find(key).origin
            files = _own_files(self._folder / key)[::-1]
            if folder.is_file() or any((folder / path.name).exists() for path in files):
                folder = folder.with_name(f"{folder.name}-{secrets.token_hex(3)}")
            with sole_writer(folder):
                _move(files, self._folder / key, folder)
        return folder

    def purge(self, key: str) -> None:
        with self._changing():
            entry = self._folder / self._find(key).key
            for path in _own_files(entry)[::-1]:
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
            with suppress(OSError):
                entry.rmdir()

    def _find(self, key: str) -> Deleted:
        """Only what is listed is touched, so a key from a request is never a path."""
        if not (found := [each for each in self.contents() if each.key == key]):
            raise LexidriftError("That corpus is no longer in the bin.")
        return found[0]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock"):
                yield


def _own_files(folder: Path) -> list[Path]:
    """The manifest first."""
    others = [path for path in folder.iterdir() if INDEX_NAME.fullmatch(path.name) or _is_notebook(path)]
    return [folder / FILE_NAME, *sorted(others)]


def _is_notebook(path: Path) -> bool:
    """The notebook, its journal or a copy, but not the user's notebook.docx."""
    if not (path.name.startswith("notebook.") and path.is_file()):
        return False
    with path.open("rb") as file:
        return ".sqlite" in path.name or file.read(len(_SQLITE)) == _SQLITE


def _move(files: Iterable[Path], source: Path, target: Path) -> None:
    """All or none. Whichever folder is left empty is removed."""
    target.mkdir(exist_ok=True)
    moved = []
    try:
        for path in files:
            shutil.move(path, target / path.name)
            moved.append(path.name)
    except OSError:
        for name in reversed(moved):
            shutil.move(target / name, source / name)
        raise
    finally:
        for folder in (source, target):
            with suppress(OSError):
                folder.rmdir()
