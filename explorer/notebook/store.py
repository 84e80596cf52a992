"""A corpus's notebook: saved views, starred sentences, notes, and senses with their tags.

It is a SQLite file beside the index, which no build touches.
"""

import datetime
import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError, writing
from explorer.notebook.entries import Entry, Note, Review, could_be_name
from explorer.notebook.format1 import upgraded_entry
from explorer.notebook.format1_senses import upgraded_schemes
from explorer.reading.senses.scheme import Scheme

FILE_NAME = "notebook.sqlite"
VERSION = 2
_TABLES = (
    """CREATE TABLE entries (
        place INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE NOT NULL, kind TEXT NOT NULL, created TEXT NOT NULL,
        content TEXT NOT NULL, note TEXT NOT NULL DEFAULT '', revision INTEGER NOT NULL DEFAULT 0,
        writer TEXT NOT NULL DEFAULT '', keystroke INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE TABLE schemes (word TEXT PRIMARY KEY, scheme TEXT NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)
_creating = threading.Lock()


@dataclass(frozen=True)
class Edit:
    """A note as one page has it."""

    id: str
    note: str
    #: The revision that it was typed over.
    revision: int
    #: The page, and its count of edits. With these, an edit that arrives twice or late does no harm.
    writer: str
    keystroke: int


class Notebook:
    def __init__(self, corpus: Corpus | Path) -> None:
        """A folder serves where the corpus cannot be opened, for all but an upgrade."""
        self._corpus, self._path = corpus, (corpus if isinstance(corpus, Path) else corpus.folder) / FILE_NAME

    def _create(self) -> None:
        """The file appears whole, so that an empty one can only be a damaged one."""
        draft = self._path.with_name(f".{FILE_NAME}.new")
        with _creating, writing(self._path):
            if not self._path.exists():
                draft.unlink(missing_ok=True)
                with closing(sqlite3.connect(draft)) as database:
                    database.executescript(";".join(_TABLES))
                draft.rename(self._path)

    @contextmanager
    def transaction(self, *, as_it_is: bool = False) -> Iterator[sqlite3.Connection]:
        """`as_it_is` is for reading, which then works on a read-only copy of any format."""
        try:
            if not self._path.exists():
                self._create()
            if not self._path.stat().st_size:
                raise sqlite3.DatabaseError("it is empty")
            with closing(sqlite3.connect(self._path, timeout=60, isolation_level=None)) as database:
                database.row_factory = sqlite3.Row
                database.text_factory = lambda text: text.decode(errors="replace")
                database.execute("BEGIN" if as_it_is else "BEGIN IMMEDIATE")
                version, pages, page_size = (
                    database.execute(f"PRAGMA {name}").fetchone()[0]
                    for name in ("user_version", "page_count", "page_size")
                )
                if version > VERSION:
                    raise LexidriftError(f"{self._path} is from a newer Lexidrift. Upgrade to open it.")
                if self._path.stat().st_size < pages * page_size:  # SQLite would read the rest as zeros.
                    raise sqlite3.DatabaseError("its end is missing")
                if version == 1 and not as_it_is:
                    self._upgrade(database)
                yield database
                database.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise LexidriftError(f"The notebook {self._path} cannot be used just now: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise LexidriftError(
                f"The notebook {self._path} is damaged ({error}). Restore a copy, or move it away to start a new one."
            ) from error

    def _upgrade(self, database: sqlite3.Connection) -> None:
        """The old tables stay, under other names."""
        corpus = Corpus(self._corpus) if isinstance(self._corpus, Path) else self._corpus
        for statement in (
            *(f"ALTER TABLE {name} RENAME TO {name}_1" for name in ("entries", "senses")),
            *_TABLES,
        ):
            database.execute(statement)
        for row in database.execute("SELECT * FROM entries_1 ORDER BY id").fetchall():
            _insert(database, upgraded_entry(corpus, _entry(row)), row["created"])
        rows = database.execute("SELECT word, found, name FROM senses_1 ORDER BY rowid").fetchall()
        for word, scheme in upgraded_schemes(corpus, map(tuple, rows)).items():
            _store_scheme(database, word, scheme)

    def upgrade(self) -> None:
        """Before a rebuild, while the index that an old notebook refers to is still there."""
        self._rows("SELECT 1")

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        if not self._path.exists():
            return []
        with self.transaction() as database:
            return database.execute(query, values).fetchall()

    def table(self, name: str) -> list[sqlite3.Row]:
        """The rows of one of the tables that are made when they are first written."""
        if not self._path.exists():
            return []
        with self.transaction(as_it_is=True) as database:
            is_made = database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone()
            return database.execute(f"SELECT * FROM {name} ORDER BY rowid").fetchall() if is_made else []

    def entries(self, kind: str | None = None) -> list[Entry]:
        """Oldest first, with those in the bin."""
        rows = self._rows("SELECT * FROM entries WHERE kind = coalesce(?, kind) ORDER BY place", kind)
        return [_entry(row).checked() for row in rows]

    def _contents(self, kind: str) -> list[Any]:
        if not self._path.exists():
            return []
        with self.transaction(as_it_is=True) as database:
            rows = database.execute(
                "SELECT * FROM entries WHERE kind = ? AND NOT deleted ORDER BY rowid", (kind,)
            )
            return [entry.content for row in rows if (entry := _entry(row).checked()).kind == kind]

    def reviews(self) -> list[Review]:
        return self._contents("review")

    def subcorpora(self) -> dict[str, str]:
        """Each one's filter, by its name. Of two with one name, the later counts."""
        return {each.name: each.within for each in self._contents("subcorpus")}

    def filters(self, given: Sequence[str]) -> list[str]:
        """With each subcorpus's name, in any case, replaced by its filter."""
        named = (
            {name.lower(): within for name, within in self.subcorpora().items()}
            if any(map(could_be_name, given))
            else {}
        )
        return [named.get(each.strip().lower(), each) for each in given]

    def add(self, entry: Entry) -> None:
        """One that is there already comes out of the bin, and keeps its note."""
        with self.transaction() as database:
            _insert(database, entry)

    def write_note(self, edit: Edit) -> tuple[str, int]:
        """Gives the id and the revision that hold the note now.

        If another page has changed it meanwhile, both texts are kept: this one as a note that refers to the entry.
        """
        with self.transaction() as database:
            entry = edit.id
            while row := database.execute("SELECT * FROM entries WHERE id = ?", (entry,)).fetchone():
                if row["writer"] == edit.writer and row["keystroke"] >= edit.keystroke:
                    return entry, row["revision"]
                is_unchanged = entry == edit.id and row["revision"] == edit.revision
                if is_unchanged or row["writer"] == edit.writer or row["note"] == edit.note:
                    break
                entry += f"-{edit.writer}-{edit.revision}"  # A later clash must not overwrite this one.
            _insert(database, Entry(entry, "note", Note("" if entry == edit.id else edit.id)))
            statement = (
                "UPDATE entries SET note = ?, writer = ?, keystroke = ?, revision = revision + 1 WHERE id = ?"
            )
            database.execute(statement, (edit.note, edit.writer, edit.keystroke, entry))
            return entry, row["revision"] + 1 if row else 1

    def set_deleted(self, entry: str, deleted: bool) -> None:
        with self.transaction() as database:
            database.execute("UPDATE entries SET deleted = ? WHERE id = ?", (deleted, entry))

    def purge(self, entries: list[str]) -> None:
        """Remove for good those of `entries` that are still in the bin."""
        with self.transaction() as database:
            database.executemany("DELETE FROM entries WHERE id = ? AND deleted", zip(entries))

    def scheme(self, word: str) -> Scheme:
        return self._scheme(word, self._rows("SELECT scheme FROM schemes WHERE word = ?", word))

    def change_scheme(self, word: str, change: Callable[[Scheme], Scheme]) -> None:
        """Two pages take turns, so that each sees the other's work."""
        with self.transaction() as database:
            rows = database.execute("SELECT scheme FROM schemes WHERE word = ?", (word,)).fetchall()
            _store_scheme(database, word, change(self._scheme(word, rows)))

    def _scheme(self, word: str, rows: list[sqlite3.Row]) -> Scheme:
        try:
            return msgspec.json.decode(rows[0]["scheme"], type=Scheme) if rows else Scheme()
        except msgspec.DecodeError as error:
            raise LexidriftError(
                f"The senses of “{word}” in {self._path} are damaged. Restore a copy."
            ) from error


def _entry(row: sqlite3.Row) -> Entry:
    content = row["content"]
    with suppress(TypeError, ValueError):  # As text, it is reported as damaged, and is not lost.
        content = json.loads(content)
    return Entry(
        str(row["id"]), row["kind"], content, str(row["note"]), row["revision"], bool(row["deleted"])
    )


def _insert(database: sqlite3.Connection, entry: Entry, created: str = "") -> None:
    created = created or datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    database.execute(
        "INSERT INTO entries (id, kind, created, content, note, revision, deleted) VALUES (?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (id) DO UPDATE SET deleted = 0",
        (
            entry.id,
            entry.kind,
            created,
            msgspec.json.encode(entry.content).decode(),
            entry.note,
            entry.revision,
            entry.deleted,
        ),
    )


def _store_scheme(database: sqlite3.Connection, word: str, scheme: Scheme) -> None:
    database.execute("REPLACE INTO schemes VALUES (?, ?)", (word, msgspec.json.encode(scheme).decode()))
