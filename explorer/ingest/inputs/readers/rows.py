"""The rows of a table, whatever it was saved as: each row's place, and its cells as text by column name."""

import csv
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from explorer.errors import LexidriftError, damage_to
from explorer.ingest.inputs.columns import is_known_column
from explorer.ingest.inputs.decoding import bounded_lines
from explorer.ingest.inputs.delimiters import Dialect, cell_reader, guess_dialect
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import whole_text
from explorer.ingest.inputs.readers.workbooks import sheets_of

Cells = tuple[str, list[str]]


class Row(NamedTuple):
    #: Its place in the file, in words.
    where: str
    cells: dict[str, str]
    #: The columns that have no heading, and go by their number.
    unnamed: frozenset[str] = frozenset()
    sheet: str = ""


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    if isinstance(value, list | dict):
        return "\n".join(map(_cell, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)


def _heading_place(rows: list[list[str]]) -> int:
    """Titles and notes may come first. The heading names a column that we know, or is the first full row."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    usual = Counter(filled).most_common(1)[0][0]
    full = [place for place, count in enumerate(filled[:20]) if count >= min(usual, max(2, 0.6 * usual))]
    known = (place for place in full if any(map(is_known_column, rows[place])) and not _is_data(rows[place]))
    return next(known, full[0] if full else 0)


def _is_data(cells: list[str]) -> bool:
    if sum(map(is_known_column, cells)) > 1:  # A heading may have a year or a whole question among its names.
        return False
    return any(len(cell) > 80 or re.fullmatch(r"[-\d/. ]*\d{3}[-\d/. :]*", cell) for cell in cells)


def _named(rows: Iterable[Cells], name: str, sheet: str = "") -> Iterator[Row]:
    rest = (row for row in rows if any(cell.strip() for cell in row[1]))
    if not (sample := list(islice(rest, 50))):
        return
    place = _heading_place([cells for _, cells in sample])
    heading = sample[place][1]
    names = ["" if _is_data(heading) else " ".join(cell.replace("\ufeff", "").split()) for cell in heading]
    columns: list[str] = []
    for number, column in enumerate(names, 1):
        columns.append(f"{column or 'column'} {number}" if not column or column in columns else column)
    unnamed = frozenset(column for column, given in zip(columns, names, strict=True) if not given)
    for where, cells in chain(sample[place:], rest):
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise LexidriftError(
                f"{name}, {where}, has {len(cells)} cells, but the heading has {len(columns)}. "
                "Give each column a name, and put quotes around text that holds the separator."
            )
        if cells != heading or _is_data(heading):  # Joined files repeat their heading.
            yield Row(
                where, dict(zip(columns, chain(cells, [""] * len(columns)), strict=False)), unnamed, sheet
            )


def _split(file: File, dialect: Dialect) -> Iterator[Cells]:
    with file.open() as text:
        reader = cell_reader(bounded_lines(text, file.name), strict=True, **dialect)
        start = 1
        try:
            for cells in reader:
                yield f"line {start}", cells
                start = reader.line_num + 1
        except csv.Error as error:
            raise LexidriftError(
                f"{file.name}, line {start}, has a quotation mark that is not closed or not doubled ({error}). "
                "Mend it, or save the table as .xlsx."
            ) from None


def _known_heading(rows: list[list[str]]) -> int | None:
    return place if any(map(is_known_column, rows[place := _heading_place(rows)])) else None


def _holds_rows(cell: str, width: int) -> bool:
    return 0 < len(re.findall(r"\n(?!\n)", cell)) * (width - 1) == cell.count("\t")


def _is_quoted(file: File, dialect: Dialect) -> bool:
    """Only the whole file shows that its tabs come without quoting: a mark is left open, or swallows whole rows."""
    try:
        for _, cells in _split(file, dialect):
            if any(_holds_rows(cell, len(cells)) for cell in cells if "\t" in cell):
                return False
    except LexidriftError:
        return False
    return True


def _delimited(file: File) -> Iterator[Row]:
    with file.open() as text:
        dialect, _ = guess_dialect(bounded_lines(text, file.name), ",;|", _known_heading)
    if dialect == {"delimiter": "\t"} and not _is_quoted(file, dialect):
        dialect = dialect | {"quoting": csv.QUOTE_NONE}
    return _named(_split(file, dialect), file.name)


def _workbook(file: File) -> Iterator[Row]:
    sheets = sheets_of(file)
    for name, cells in sheets.items():
        sheet = f"sheet {name}, " if len(sheets) > 1 else ""
        yield from _named(
            ((f"{sheet}row {n}", [*map(_cell, row)]) for n, row in enumerate(cells, 1)), file.name, name
        )


def _record(value: Any, name: str, where: str) -> Row:
    if not isinstance(value, dict):
        raise LexidriftError(
            f'{name}, {where}, is not a record. Write each text as {{"text": "…", "date": "…"}}.'
        )
    cells: dict[str, str] = {}
    for key, inner in value.items():  # {"meta": {"year": 1850}} has the column meta.year.
        nested = (
            {f"{key}.{part}": cell for part, cell in inner.items()}
            if isinstance(inner, dict)
            else {key: inner}
        )
        cells |= {column: _cell(cell) for column, cell in nested.items()}
    return Row(where, cells)


def _parsed(text: str, name: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise LexidriftError(
            f"{name}, line {line}, is not valid JSON: {getattr(error, 'msg', 'too deep')}. Mend it."
        ) from None


def _json(file: File) -> Iterator[Row]:
    """A record a line, or one list of records."""
    with file.open() as text:
        is_list = text.read(1000).lstrip().startswith("[")
    if is_list:
        records = _parsed(whole_text(file), file.name, 1)
        yield from (_record(value, file.name, f"record {number}") for number, value in enumerate(records, 1))
        return
    with file.open() as text:
        for number, line in enumerate(bounded_lines(text, file.name), 1):
            if line := line.strip().removeprefix("\ufeff"):
                yield _record(_parsed(line, file.name, number), file.name, f"line {number}")


def _parquet(file: File) -> Iterator[Row]:
    with damage_to(file.name):
        batches = pl.scan_parquet(file.path, glob=False).collect_batches(chunk_size=2_000)
        for number, record in enumerate((row for batch in batches for row in batch.iter_rows(named=True)), 1):
            yield _record(record, file.name, f"row {number}")


ROW_SOURCES: dict[str, Callable[[File], Iterator[Row]]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), _delimited),
    **dict.fromkeys((".xlsx", ".xls", ".ods"), _workbook),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), _json),
    ".parquet": _parquet,
}


def rows_of(file: File) -> Iterator[Row]:
    return ROW_SOURCES.get(file.suffix, _json if _is_json(file.opening()) else _delimited)(file)


def _is_json(opening: str) -> bool:
    return bool(re.match(r'\s*\{\s*"[^"\n]+"\s*:', opening))


def is_table(opening: str) -> bool:
    """Excel saves a table as .txt, and Reddit's dumps have no suffix."""
    cells = opening[:1000].partition("\n")[0].split("\t")
    # One such word may just be the first token of a vertical file.
    is_tabbed = len(set(filter(is_known_column, cells))) > 1 and all(len(cell) < 40 for cell in cells)
    return is_tabbed or _is_json(opening)


def cells_of(table: str | os.PathLike[str] | File | pl.DataFrame) -> tuple[str, list[dict[str, str]]]:
    """What to call a table that the user gave, and its rows as text."""
    if isinstance(table, pl.DataFrame):
        return "The table", table.cast(pl.String).fill_null("").to_dicts()
    file = table if isinstance(table, File) else File(Path(table).name, Path(table).expanduser(), "")
    return file.name, [row.cells for row in rows_of(file)]
