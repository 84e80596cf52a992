"""A corpus's notebook: saved views, starred sentences, notes, and names for senses.

It is a SQLite file beside the index, which no build touches.
"""

import datetime
import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from explorer.errors import LexidriftError, writing

FILE_NAME = "notebook.sqlite"
VERSION = 1
_TABLES = f"""
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, created TEXT NOT NULL, content TEXT NOT NULL,
    note TEXT NOT NULL DEFAULT '', revision INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE senses (word TEXT, found TEXT, name TEXT NOT NULL, PRIMARY KEY (word, found));
PRAGMA user_version = {VERSION};
"""


_creating = threading.Lock()


class Notebook:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    def _create(self) -> None:
        """The file appears whole, so that an empty one can only be a damaged one."""
        draft = self._path.with_name(f".{FILE_NAME}.new")
        with _creating, writing(self._path):
            if not self._path.exists():
                draft.unlink(missing_ok=True)
                with closing(sqlite3.connect(draft)) as database:
                    database.executescript(_TABLES)
                draft.rename(self._path)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self._path.exists():
                self._create()
            if not self._path.stat().st_size:
                raise sqlite3.DatabaseError("it is empty")
            with closing(sqlite3.connect(self._path, timeout=10, isolation_level=None)) as database:
                database.row_factory = sqlite3.Row
                database.execute("BEGIN IMMEDIATE")
                version, pages, page_size = (
                    database.execute(f"PRAGMA {name}").fetchone()[0]
                    for name in ("user_version", "page_count", "page_size")
                )
                if version > VERSION:
                    raise LexidriftError(f"{self._path} is from a newer Lexidrift. Upgrade to open it.")
                if self._path.stat().st_size < pages * page_size:  # SQLite would read the rest as zeros.
                    raise sqlite3.DatabaseError("its end is missing")
                yield database
                database.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise LexidriftError(f"The notebook {self._path} cannot be used just now: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise LexidriftError(
                f"The notebook {self._path} is damaged ({error}). Restore a copy, or move it away to start a new one."
            ) from error

    def _rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        if not self._path.exists():
            return []
        with self._transaction() as database:
            return database.execute(query, values).fetchall()

    def entries(self, kind: str | None = None) -> list[dict[str, Any]]:
        """Oldest first. `kind` is view, sentence or note, and `content` is what was kept with it."""
        rows = self._rows(
            "SELECT * FROM entries WHERE NOT deleted AND kind = coalesce(?, kind) ORDER BY id", kind
        )
        return [dict(row) | {"content": json.loads(row["content"])} for row in rows]

    def add(self, kind: str, content: dict[str, Any]) -> int:
        with self._transaction() as database:
            return _insert(database, kind, content, "")

    def write_note(self, entry: int, note: str, revision: int) -> tuple[int, int]:
        """Save a note that was edited from `revision`, and give its id and revision now.

        If another tab has changed or deleted it since, both texts are kept: this one as a new note.
        """
        with self._transaction() as database:
            saved = database.execute(
                "UPDATE entries SET note = ?, revision = revision + 1 WHERE id = ? AND revision = ? AND NOT deleted",
                (note, entry, revision),
            )
            return (
                (entry, revision + 1)
                if saved.rowcount
                else (_insert(database, "note", {"copy_of": entry}, note), 0)
            )

    def set_deleted(self, entry: int, deleted: bool) -> None:
        """Entries are only marked, so that deleting can be undone."""
        with self._transaction() as database:
            database.execute("UPDATE entries SET deleted = ? WHERE id = ?", (deleted, entry))

    def sense_names(self, word: str) -> dict[str, str]:
        return {row["found"]: row["name"] for row in self._rows("SELECT * FROM senses WHERE word = ?", word)}

    def name_senses(self, word: str, names: dict[str, str]) -> None:
        """`names` go by each sense's automatic name, which a rebuild of the same text repeats. An empty one resets."""
        with self._transaction() as database:
            for found, name in names.items():
                database.execute(
                    "REPLACE INTO senses VALUES (?, ?, ?)", (word, found, " ".join(name.split()) or found)
                )


def _insert(database: sqlite3.Connection, kind: str, content: dict[str, Any], note: str) -> int:
    now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    statement = "INSERT INTO entries (kind, created, content, note) VALUES (?, ?, ?, ?)"
    return int(database.execute(statement, (kind, now, json.dumps(content), note)).lastrowid or 0)
