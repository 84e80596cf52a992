"""Tables as TSV, CSV and Excel files in which text stays text, and as answer files."""

import io
import re
from collections.abc import Callable

import polars as pl
import polars.selectors as cs

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.results import Result

# XML cannot hold these, and a terminal would obey them.
CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]"
_SHEET_ROWS = 1_048_575
# The most characters that Excel holds in a cell. A longer one would cost the rest of its row.
_CELL = 32_767


def delimited(
    table: pl.DataFrame, separator: str = "\t", *, header: bool = True, decimals: int | None = None
) -> str:
    """A table as TSV or CSV, one row a line. A cell that a spreadsheet would run gets an apostrophe first."""
    text = cs.string().str.replace_all(r"\s+", " ").str.replace_all(CONTROL, "\ufffd")
    safe = table.with_columns(text.str.replace(r"^( ?[=+\-@])", "'$1")).rename(
        lambda name: re.sub(r"^(?=[=+\-@])", "'", name)
    )
    return safe.write_csv(separator=separator, include_header=header, float_precision=decimals)


def csv_file(table: pl.DataFrame, source: str) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8. CSV has no place for a note but a column."""
    noted = table.with_columns(pl.when(pl.int_range(pl.len()) == 0).then(pl.lit(source)).alias("made with"))
    return delimited(noted, ",").encode("utf-8-sig")


def xlsx_file(table: pl.DataFrame, source: str) -> bytes:
    import xlsxwriter

    if len(table) > _SHEET_ROWS:
        raise LexidriftError(
            f"That is {len(table):,} rows, and an Excel sheet holds {_SHEET_ROWS:,}. Export it as CSV."
        )
    file = io.BytesIO()
    as_text = {
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
        "constant_memory": True,
    }
    with xlsxwriter.Workbook(file, as_text) as book:
        sheet = book.add_worksheet("Table")
        sheet.add_write_handler(str, type(sheet).write_string)  # Or {=…} would still be a formula.
        sheet.freeze_panes(1, 0)
        for number, row in enumerate([table.columns, *table.iter_rows()]):
            sheet.write_row(number, 0, [cell[:_CELL] if isinstance(cell, str) else cell for cell in row])
        book.add_worksheet("Source").write_string(0, 0, source)
    return file.getvalue()


TABLE_FORMATS: dict[str, Callable[[pl.DataFrame, str], bytes]] = {"csv": csv_file, "xlsx": xlsx_file}


def table_file(corpus: Corpus, result: Result, kind: str) -> bytes:
    """The app's exports and the commands both come here, so that they give the same file."""
    return TABLE_FORMATS[kind](result.headed(), result.command.making(kind).source(corpus))


#: Each shared task's answer layout: the column that it holds, and its separator.
ANSWER_FORMATS = {"task1": ("changed", "\t"), "task2": ("score", "\t"), "diacr-ita": ("changed", " ")}


def answer(scores: pl.DataFrame, layout: str) -> str:
    """Scores as a shared task's answer file. Those need every word, so an unscored one counts as least changed."""
    column, separator = ANSWER_FORMATS[layout]
    least = pl.col(column).min().fill_null(0) if column == "score" else 0
    return delimited(scores.select("word", pl.col(column).fill_null(least)), separator, header=False)
