"""The user's corrections to documents: what they are, which document each is for, and what they make of it."""

import datetime
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from explorer.errors import LexidriftError
from explorer.ingest.index.register import fields_text
from explorer.ingest.inputs.columns import DATE_NAMES, YEAR_NAMES, find_column, plain_name
from explorer.ingest.inputs.dates import read_dates

#: The fields that are not metadata. A date is kept as a year or as an ISO day.
DATE, LEFT_OUT = "date", "left_out"
CORRECTED = "your correction"
_YES, _NO = {"true", "yes", "1", "x"}, {"false", "no", "0", ""}
_ANTIQUITY = 400
_LONGEST_NAME, _LONGEST_VALUE = 80, 1_000


@dataclass(frozen=True)
class Correction:
    """The document as the register has it, and its new values. An empty one takes the value away."""

    digest: str
    name: str
    values: dict[str, str]


def matched(
    register: pl.DataFrame, corrections: Sequence[Correction]
) -> tuple[dict[int, Correction], list[Correction]]:
    """Each row's correction, and those whose document has gone. It may have been renamed, or had its text mended."""
    found: dict[int, Correction] = {}
    waiting = list(corrections)
    for columns in (["digest", "name"], ["digest"], ["name"]):
        if not waiting:
            break
        free = register.with_row_index().filter(
            ~pl.col("index").is_in(list(found)), pl.struct(columns).is_unique()
        )
        if columns == ["name"]:  # A row's name is its place, which another row may have taken.
            free = free.filter(~pl.col("name").str.contains(r", (line|row|record|text|article) \d+$"))
        rows = {tuple(key): row for row, *key in free.select("index", *columns).iter_rows() if key != [""]}
        places = [rows.pop(tuple(getattr(each, column) for column in columns), None) for each in waiting]
        found |= {row: each for row, each in zip(places, waiting, strict=True) if row is not None}
        waiting = [each for row, each in zip(places, waiting, strict=True) if row is None]
    return found, waiting


def corrected(
    register: pl.DataFrame, corrections: Mapping[int, Correction], group_by: str | None
) -> pl.DataFrame:
    """The register as the user wants it, with whether each document is `left_out`."""
    table = register.with_columns(pl.lit(False).alias(LEFT_OUT))
    rows = table[list(corrections)].to_dicts()
    for row, correction in zip(rows, corrections.values(), strict=True):
        values = dict(correction.values)
        row[LEFT_OUT] = bool(values.pop(LEFT_OUT, ""))
        if (date := values.pop(DATE, None)) is not None:
            day = date if "-" in date[1:] else None
            row |= {
                "year": int(date[:4] if day else date) if date else None,
                "date": day,
                "dated_by": CORRECTED,
            }
        fields = json.loads(row["metadata"])
        if date is not None:  # What the file said would now contradict it.
            fields = {key: value for key, value in fields.items() if not _is_date(key) or key == group_by}
        row["metadata"] = fields_text({key: value for key, value in (fields | values).items() if value})
        if group_by and (field := find_column(group_by, values)):
            row["group"] = values[field] or f"no {field}"
    edited = pl.DataFrame(rows, table.schema).with_columns(
        index=pl.Series(list(corrections), dtype=pl.UInt32)
    )
    return table.with_row_index().update(edited, on="index", include_nulls=True).drop("index")


def _is_date(field: str) -> bool:
    return plain_name(field) in (*DATE_NAMES, *YEAR_NAMES)


def is_ancient(register: pl.DataFrame) -> bool:
    return bool((register["year"] < _ANTIQUITY).any())


def checked(
    register: pl.DataFrame, edits: Mapping[int, Mapping[str, str]], fields: Sequence[str]
) -> dict[int, dict[str, str]]:
    """Each row's edits as a correction keeps them. `fields` are spelled as the corpus has them."""
    dates = read_dates(
        (value for own in edits.values() for key, value in own.items() if _is_date(key)),
        ancient=is_ancient(register),
    )
    found: dict[int, dict[str, str]] = {}
    for row, own in edits.items():
        if not 0 <= row < len(register):
            raise LexidriftError(f"The corpus has no document number {row + 1}.")
        values, name = found.setdefault(row, {}), register["name"][row]
        for key, given in own.items():
            key, value = " ".join(key.split()), " ".join(given.split()).encode(errors="replace").decode()
            if not 0 < len(key) <= _LONGEST_NAME or len(value) > _LONGEST_VALUE:
                raise LexidriftError(
                    f"A field's name has 1 to {_LONGEST_NAME} characters, and its value up to {_LONGEST_VALUE:,}."
                )
            if _is_date(key):
                if value and not dates[given]:
                    raise LexidriftError(
                        f"“{value[:40]}” is not a clear date for {name}. Write it as 1850, 1850-07-04 or 45 BC."
                    )
                when = dates[given]
                # Of a date and a year, the fuller counts.
                values[DATE] = max(values.get(DATE, ""), date_text(*when) if when else "", key=len)
            elif plain_name(key) == plain_name(LEFT_OUT):
                if value.lower() not in _YES | _NO:
                    raise LexidriftError(f"{LEFT_OUT} is “{value[:40]}” for {name}. Give yes or no.")
                values[LEFT_OUT] = "yes" * (value.lower() in _YES)
            else:
                values[find_column(key, fields) or key] = value
    return found


def date_text(year: int | None, date: datetime.date | str | None) -> str:
    return str(date or ("" if year is None else year))
