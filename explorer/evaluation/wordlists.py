"""Target lists, truth files and answer files, in the layouts of SemEval-2020 Task 1 and DIACR-Ita."""

import csv
import math
import re
import unicodedata
from itertools import dropwhile
from pathlib import Path

import polars as pl

from explorer.errors import LexidriftError
from explorer.ingest.inputs.decoding import open_text
from explorer.ingest.inputs.delimiters import cell_reader, guess_dialect

_HEADINGS = {"word", "words", "target", "targets", "lemma", "lemmas", "term", "terms", "keyword", "keywords"}
_TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
# A query's own quotation marks, commas and numbers are not a table's. A spreadsheet would double the first.
_QUERY = re.compile(r'^(?!.*"")(?:[^\t,;]*?(?:\[\w+ ?!?= ?"| -"| ~\d+ )|[^\s,;]+ -[^\s\d.,])[^\t]*$')
_ROW_ID = re.compile(r"(^|_)(id|idx|index|no\.?|nr\.?|number|row|#)$|^unnamed")
MAX_CHARACTERS = 200_000_000


def read_list(path: Path) -> str:
    with open_text(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise LexidriftError(f"{path} has over {MAX_CHARACTERS:,} characters, too many for a list of words.")
    return text


def _rows(
    text: str, name: str, whole: re.Pattern[str] | None = None
) -> tuple[list[tuple[int, list[str]]], bool]:
    """The cells of each line that has any, with its number. Lines that start with “# ” are comments.

    A line that `whole` finds is one cell. Also gives whether the cells are a table's, and not merely words.
    """
    lines = text.replace("\ufeff", "").replace("\u200b", "").replace("\u00a0", " ").splitlines()
    numbered = [(n, line) for n, line in enumerate(lines, 1) if not re.match(r"\s*(#(\s|$)|sep=.$|$)", line)]
    kept = {number for number, line in numbered if whole and whole.search(line)}
    dialect, splits = guess_dialect((line for number, line in numbered if number not in kept), ";,|")
    dialect = (dialect if splits else {"delimiter": " "}) | {"skipinitialspace": True}
    rows = []
    for number, line in numbered:
        try:
            parted = cell_reader([line if splits else line.strip().replace("\t", " ")], **dialect)
            cells = [line] if number in kept else next(parted)
        except csv.Error as error:
            raise LexidriftError(f"{name}, line {number}, cannot be read: {error}.") from error
        # An apostrophe before =, +, - or @ is how our own tables keep a word from being a formula.
        cells = [cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell for cell in map(str.strip, cells)]
        if any(cells):
            rows.append((number, cells))
    return rows, splits


def _number(cell: str) -> float | None:
    cell = unicodedata.normalize("NFKC", cell)
    try:
        value = (
            _TRUTH[cell.lower()]
            if cell.lower() in _TRUTH
            else float(cell.replace(",", ".").replace("−", "-"))
        )
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _heading(rows: list[tuple[int, list[str]]]) -> int | None:
    """Which of the first rows names the columns, if any."""
    for place, (_, cells) in enumerate(rows[:10]):
        filled = [cell for cell in cells if cell]
        named = len(filled) > 1 and _HEADINGS & {cell.lower() for cell in filled}
        if named and all(_number(cell) is None for cell in filled) and place + 1 < len(rows):
            return place
    return None


def parse_targets(text: str, name: str = "The target list") -> list[str]:
    """Words one a line, or apart by commas or spaces. Values beside them, as in a truth file, are passed over.

    A lone “word” on the first line stays a target: it is one in SemEval's English list.
    """
    rows, is_table = _rows(text, name, _QUERY)
    if (heading := _heading(rows)) is not None:
        column = next(place for place, cell in enumerate(rows[heading][1]) if cell.lower() in _HEADINGS)
        cells = [cell for _, row in rows[heading + 1 :] for cell in row[column : column + 1]]
    else:
        lines = [
            [cell for place, cell in enumerate(row) if not place or _number(cell) is None] for _, row in rows
        ]
        # In a list of one a line, a line of several words is a phrase.
        by_line = len(rows) > 1 and not is_table
        cells = [" ".join(line) for line in lines] if by_line else [cell for line in lines for cell in line]
    if not (
        words := list(
            dict.fromkeys(word for cell in cells for word in re.split(r"[,;]\s+|[,;]$", cell) if word)
        )
    ):
        raise LexidriftError(f"{name} holds no words. Put one word on each line.")
    return words


def parse_values(text: str, name: str) -> pl.DataFrame:
    """A `word` column and columns of numbers: named by a heading if there is one, else a single `value`."""
    rows, _ = _rows(text, name)
    if (heading := _heading(rows)) is None:
        names, rows = ["word", "value"], list(dropwhile(lambda row: row[0] <= 5 and _is_title(row[1]), rows))
    else:
        names = [cell.lower().replace(" ", "_") for cell in rows[heading][1]]
        names[next(place for place, cell in enumerate(names) if cell in _HEADINGS)] = "word"
        rows = rows[heading + 1 :]
    wanted = [column for column in names if column in ("score", "changed", "frequency_shift")]
    # A row's id usually stands before its word, and its value after.
    others = [*names[names.index("word") + 1 :], *names[: names.index("word")]]
    wanted = wanted or [column for column in others if column and not _ROW_ID.search(column)][:1]
    if not wanted:
        raise LexidriftError(f"{name} has no column of values. Its columns are: {', '.join(names)}.")
    found: dict[str, list[float | None]] = {}
    for number, cells in rows:
        row = dict(zip(names, cells, strict=False))
        values = [_number(row.get(column, "")) for column in wanted]
        unread = [
            column for column, value in zip(wanted, values, strict=True) if value is None and row.get(column)
        ]
        if unread or not row.get("word") or (heading is None and not _is_entry(cells)):
            raise LexidriftError(
                f"{name}, line {number}, should be a word and a number, but is “{' '.join(cells)[:60]}”."
            )
        word = unicodedata.normalize("NFC", row["word"])
        if found.setdefault(word, values) != values:
            raise LexidriftError(
                f"{name}, line {number}, gives “{word}” a second, different value. Keep one."
            )
    if not found:
        raise LexidriftError(f"{name} holds no words with values. Put a word and a number on each line.")
    schema = {"word": pl.String} | dict.fromkeys(wanted, pl.Float64)
    return pl.DataFrame([[word, *values] for word, values in found.items()], schema, orient="row")


def _is_entry(cells: list[str]) -> bool:
    return len(cells) > 1 and _number(cells[1]) is not None and not any(cells[2:])


def _is_title(cells: list[str]) -> bool:
    """Several words, and nothing that could be meant as a value."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1:
        return " " in filled[0]
    return bool(re.fullmatch(r"(?!nan$|inf$|null$|none$)[^\W\d]{3,},?", filled[1].lower())) and not _is_entry(
        cells
    )
