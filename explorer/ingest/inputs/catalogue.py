"""Metadata tables: tables whose rows describe the other files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from explorer.errors import LexidriftError
from explorer.ingest.inputs.columns import TEXT_NAMES, ColumnError, plain_name
from explorer.ingest.inputs.files import File, bare_name
from explorer.ingest.inputs.readers.parlamint import described_speeches
from explorer.ingest.inputs.readers.rows import ROW_SOURCES, rows_of

_ROWS_SAMPLED = 500


@dataclass
class Catalogue:
    #: The fields that the tables give each file, by its name.
    fields: dict[str, dict[str, str]] = field(default_factory=dict)
    #: Those that they give each text within a file, by its id.
    by_id: dict[str, dict[str, str]] = field(default_factory=dict)
    tables: list[File] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    #: The columns that have no heading.
    unnamed: set[str] = field(default_factory=set)


def _key(name: str) -> str:
    path = unicodedata.normalize("NFC", name).strip().replace("\\", "/").removeprefix("./").lower()
    return re.sub(r"(^|/)0+(?=\d)", r"\1", path)  # A spreadsheet turns 001 into 1.


def ways_to_name(names: Iterable[str]) -> dict[str, set[str]]:
    """Each tail of each path, with and without its extension, and the files that it fits."""
    ways: dict[str, set[str]] = {}
    for name in names:
        *folders, last = _key(name).split("/")
        for start in range(len(folders) + 1):
            for ending in (last, bare_name(last), f"{last}.gz"):
                ways.setdefault("/".join([*folders[start:], ending]), set()).add(name)
    return ways


def fitting(cell: str, ways: dict[str, set[str]]) -> set[str]:
    """The files that a cell names. Its path may start higher up than the input does."""
    parts = _key(cell).split("/") if len(cell) < 1000 else []
    # The table may list the scans that the texts were made from.
    endings = [parts, [*parts[:-1], bare_name(parts[-1])]] if parts else []
    tails = ("/".join(each[start:]) for each in endings for start in range(len(each)))
    return next(filter(None, map(ways.get, tails)), set())


def read_catalogue(files: Sequence[File]) -> Catalogue:
    tables = [file for file in files if file.suffix in ROW_SOURCES]
    texts = [file for file in files if file.suffix not in ROW_SOURCES]
    catalogue, ways = Catalogue(), ways_to_name(file.name for file in texts) if tables else {}
    for table in tables if texts else []:
        sample = []
        with suppress(LexidriftError):  # Its own reader will say what is wrong with it.
            if speeches := described_speeches(table):
                catalogue.tables.append(table)
                catalogue.by_id.update(speeches)
                continue
            sample = [row.cells for row in islice(rows_of(table), _ROWS_SAMPLED)]
        hits = Counter(column for cells in sample for column, cell in cells.items() if fitting(cell, ways))
        holds_texts = any(
            plain_name(c) in TEXT_NAMES and len(cell) > 200 for cells in sample for c, cell in cells.items()
        )
        if hits and not holds_texts and 2 * max(hits.values()) >= min(len(sample), len(texts)):
            _add(catalogue, table, hits.most_common(1)[0][0], ways)
        elif sample and all(
            plain_name(c) not in TEXT_NAMES and len(cell) < 200
            for cells in sample
            for c, cell in cells.items()
        ):
            catalogue.tables.append(table)
            catalogue.notices.append(
                f"{table.name} was not used. It looks like a list of the texts, but no column holds their names, "
                f"such as {texts[0].name.rpartition('/')[2]}."
            )
    return catalogue


def _add(catalogue: Catalogue, table: File, column: str, ways: dict[str, set[str]]) -> None:
    catalogue.tables.append(table)
    missing = []
    described: dict[str, dict[str, str]] = {}
    for where, cells, unnamed, _ in rows_of(table):
        catalogue.unnamed |= unnamed
        listed = cells.pop(column, "")
        if len(names := fitting(listed, ways)) > 1:
            raise ColumnError(
                f"{table.name}, {where}: “{listed}” could be {' or '.join(sorted(names)[:2])}. Add its folder."
            )
        stated = {key: " ".join(cell.split()) for key, cell in cells.items() if cell.strip()}
        for name in names:
            if described.setdefault(name, stated) != stated:
                raise ColumnError(
                    f"{table.name}, {where}, lists “{listed}” again with other values. Keep one row."
                )
            catalogue.fields.setdefault(name, {}).update(stated)
        missing += [listed] if listed and not names else []
    if missing:
        catalogue.notices.append(
            f"{table.name} lists files that are not there ({len(missing):,}), such as {missing[0]}."
        )
