"""Keeping the user's corrections to documents. They are in the notebook's file, which no build touches."""

from collections.abc import Sequence

import msgspec

from explorer.errors import LexidriftError
from explorer.ingest.corrections import Correction
from explorer.notebook.store import Notebook


def corrections_in(notebook: Notebook) -> list[Correction]:
    try:
        return [
            Correction(digest, name, msgspec.json.decode(values, type=dict[str, str]))
            for digest, name, values in notebook.table("corrections")
        ]
    except (msgspec.DecodeError, TypeError) as error:
        raise LexidriftError("The corrections in the notebook are damaged. Restore a copy of it.") from error


def keep_corrections(notebook: Notebook, corrections: Sequence[Correction]) -> None:
    with notebook.transaction() as database:
        database.execute("CREATE TABLE IF NOT EXISTS corrections (digest TEXT, name TEXT, fields TEXT)")
        database.execute("DELETE FROM corrections")
        rows = ((each.digest, each.name, msgspec.json.encode(each.values).decode()) for each in corrections)
        database.executemany("INSERT INTO corrections VALUES (?, ?, ?)", rows)
