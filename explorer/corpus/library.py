"""The corpora that the app can open: those in the user's data folder, and the one that it was started on."""

import re
import secrets
import unicodedata
from pathlib import Path

from explorer.corpus.bin import Bin
from explorer.corpus.manifest import is_corpus
from explorer.corpus.staging import amend
from explorer.errors import LexidriftError

#: The key of a corpus that lives outside the library.
OUTSIDE = "_opened"
DEMO = "demo"
_LONGEST_NAME = 120


class Library:
    def __init__(self, folder: Path, opened: Path | None) -> None:
        self.folder = folder.resolve()
        self.opened = opened and opened.resolve()
        self.bin = Bin(self.folder)

    def folders(self) -> dict[str, Path]:
        """Each corpus by its key. Only these are ever opened, so a key from a request is never a path."""
        own = sorted(
            path for path in self.folder.glob("*") if re.fullmatch(r"[A-Za-z0-9][\w-]*", path.name, re.ASCII)
        )
        found = {path.name: path for path in own if is_corpus(path)}
        if self.opened and self.opened not in found.values() and is_corpus(self.opened):
            return {OUTSIDE: self.opened} | found
        return found

    def find(self, key: str) -> Path:
        if (folder := self.folders().get(key)) is None:
            raise LexidriftError("That corpus is no longer in the library.")
        return folder

    def new_folder(self, name: str) -> Path:
        """A folder that nothing else will claim. Its name is only a hint of the corpus's, which may change."""
        return self.folder / f"{slug(name)}-{secrets.token_hex(3)}"

    def rename(self, key: str, name: str) -> None:
        amend(self.find(key), name=checked_name(name))

    def delete(self, key: str) -> None:
        if key == OUTSIDE:
            raise LexidriftError("This corpus is in a folder of your own. Delete that folder to remove it.")
        self.bin.put(self.find(key))


def checked_name(name: str) -> str:
    if not 0 < len(name := " ".join(name.split())) <= _LONGEST_NAME:
        raise LexidriftError(f"Give the corpus a name of 1 to {_LONGEST_NAME} characters.")
    return name


def slug(name: str) -> str:
    """A name as it can stand in a path or an address."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:40] or "corpus"
