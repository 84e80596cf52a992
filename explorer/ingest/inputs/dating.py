"""Placing documents in time: by a column, a header or a name or, failing those, in groups."""

import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from explorer.ingest.inputs.columns import (
    DATE_NAMES,
    YEAR_NAMES,
    ColumnError,
    find_column,
    no_such_column,
    plain_name,
)
from explorer.ingest.inputs.dates import When, dates_in_names, read_dates
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File, Skipped, bare_name, natural_order

#: Sources of dates, and of groups, that are not columns.
FILE_NAME, FOLDER_NAME, NO_DATES = "file-name", "folder-name", "none"
FOLDER, FILE = "folder", "file"

# The alphabet would put after before before.
_EARLIER = re.compile(r"(?i)(before|pre|early|earlier|old|older|past|then)(?![a-z])|prewar")
_LATER = re.compile(r"(?i)(after|post|late|later|new|newer|modern|now)(?![a-z])|postwar")

Found = Sequence[tuple[File, Document]]
Dates = list[When | None]


@dataclass(frozen=True)
class Placed:
    documents: list[Document]
    #: Where the periods come from, in words.
    source: str
    undated: list[Skipped]
    notices: list[str]


def field_names(found: Found) -> list[str]:
    return list(dict.fromkeys(name for _, document in found for name in document.metadata))


def place(
    found: Found,
    date_column: str | None,
    group_by: str | None,
    *,
    reverse: bool,
    one_table: bool,
    unnamed: Collection[str],
) -> Placed:
    """`unnamed` are the columns that have no heading."""
    if group_by and date_column not in (None, NO_DATES):
        raise ColumnError(
            "Periods come from dates or from groups.",
            "date_column",
            "Give --date-column or --group-by, not both.",
        )
    if not group_by and not date_column and {"lemma", "grouping"} <= found[0][1].metadata.keys():
        group_by = (
            "grouping"  # A DWUG table names its own periods, and a balanced split would cut across them.
        )
    if not group_by and date_column != NO_DATES:
        dates, columns = _chosen_dates(found, date_column) if date_column else _likely_dates(found, unnamed)
        if any(dates):
            return _dated(found, dates, columns)
        if one_table:
            raise no_such_column(found[0][0].name, "date column", field_names(found), "date_column")
    return _grouped(found, group_by, reverse=reverse)


def _values(found: Found, column: str) -> list[str]:
    spellings = [column, *(name for name in field_names(found) if plain_name(name) == plain_name(column))]
    return [next(filter(None, map(document.metadata.get, spellings)), "") for _, document in found]


def _path(file: File, document: Document) -> str:
    """Within an annotated file, a document's id is its name."""
    label = document.metadata.get("id", "") if document.annotated else ""
    return f"{file.name}/{label}" if label and not label.isdigit() else file.name


def _disagreement(found: Found, first: Dates, second: Dates) -> str | None:
    """The first document that two sources put more than a decade apart."""
    clashes = (
        (d.name, a, b)
        for (_, d), a, b in zip(found, first, second, strict=True)
        if a and b and abs(a.year - b.year) > 10
    )
    return next((f"{name} could be from {a.year} or {b.year}" for name, a, b in clashes), None)


def _column_dates(found: Found, column: str) -> Dates:
    if column in (FILE_NAME, FOLDER_NAME):
        return dates_in_names([_path(*each) for each in found], folders_only=column == FOLDER_NAME)
    values = _values(found, column)
    read = read_dates(values)
    return [read[value] for value in values]


def _chosen_dates(found: Found, wanted: str) -> tuple[Dates, list[str]]:
    column = wanted if wanted in (FILE_NAME, FOLDER_NAME) else find_column(wanted, field_names(found))
    if column is None:
        raise no_such_column("The input", f"column “{wanted}”", field_names(found), "date_column")
    if not any(dates := _column_dates(found, column)):
        raise _unreadable(found, column)
    return dates, [column]


def _unreadable(found: Found, column: str) -> ColumnError:
    if column in (FILE_NAME, FOLDER_NAME):
        return ColumnError(
            f"No file or folder name holds a year. The first is {found[0][0].name}.", "date_column"
        )
    name, value = next(
        (d.name, value) for (_, d), value in zip(found, _values(found, column), strict=True) if value
    )
    return ColumnError(
        f"The column “{column}” holds dates that cannot be read for certain: {name} has “{value[:40]}”. "
        "Write each year in full, as in 1850 or 1850-07-04.",
        "date_column",
        "Or name another column with --date-column.",
    )


def _likely_dates(found: Found, unnamed: Collection[str]) -> tuple[Dates, list[str]]:
    """Columns called date or year, then names, each filling the gaps of the last; or else one column of dates."""
    fields = field_names(found)
    named = [column for name in (*DATE_NAMES, *YEAR_NAMES) if (column := find_column(name, fields))]
    dates: Dates = [None] * len(found)
    used: list[str] = []
    for column in [*named, FILE_NAME]:
        offered = _column_dates(found, column)
        if column == FILE_NAME:  # A row with an empty or odd date is undated. It does not borrow its table's.
            stating = {
                file.name for file, document in found if any(name in document.metadata for name in named)
            }
            offered = [
                None if file.name in stating else when for (file, _), when in zip(found, offered, strict=True)
            ]
        if any(new and not old for old, new in zip(dates, offered, strict=True)):
            dates, used = [old or new for old, new in zip(dates, offered, strict=True)], [*used, column]
    if _convincing(found, dates, by_name=used == [FILE_NAME]):
        if used == [FILE_NAME] and (clash := _disagreement(found, dates, _column_dates(found, FOLDER_NAME))):
            raise ColumnError(
                f"File and folder names disagree: {clash}.",
                "date_column",
                f"Choose, for example: --date-column {FOLDER_NAME}",
            )
        for column in (column for column in used if column != FILE_NAME):
            # So many odd dates are a way of writing them that we do not know, such as a spreadsheet's day numbers.
            odd = [
                not when and any(map(str.isdigit, value))
                for when, value in zip(dates, _values(found, column), strict=True)
            ]
            if 3 * sum(odd) > len(found):
                raise _unreadable([*compress(found, odd)], column)
        return dates, used
    others = {
        column: _column_dates(found, column)
        for column in fields
        if column not in named and _may_date(found, column, unnamed)
    }
    others = {
        column: offered for column, offered in others.items() if _convincing(found, offered, by_name=True)
    }
    if len(others) > 1:
        raise ColumnError(
            f"Several columns hold dates: {', '.join(others)}.",
            "date_column",
            f"Name one, for example: --date-column {shlex.quote(min(others))}",
        )
    if not others and named and not used:
        raise _unreadable(found, named[0])
    return next(((offered, [column]) for column, offered in others.items()), ([], []))


def _convincing(found: Found, dates: Dates, *, by_name: bool) -> bool:
    """One orwell-1984.txt among undated files does not make a dated corpus, nor does a single year make periods."""
    years = [when.year for when in dates if when]
    several_inputs = len({file.group for file, _ in found}) > 1
    if len(set(years)) < 2 and (by_name or several_inputs):
        return False
    return len(years) > len(found) / 2 if by_name else bool(years)


def _may_date(found: Found, column: str, unnamed: Collection[str]) -> bool:
    """A bare 1500 may be a count of words, and a title may mention a year, so those need a telling name."""
    words = set(plain_name(column).split())
    if words & {"birth", "born", "death", "died", "accessed", "retrieved", "modified", "updated", "scraped"}:
        return False
    if words & {*DATE_NAMES, *YEAR_NAMES, "published", "created", "timestamp", "datetime"}:
        return True
    values = [value for value in _values(found[:200], column) if value]
    if column in unnamed and all(re.fullmatch(r"(1[4-9]|20)\d\d", value) for value in values):
        return True
    read = read_dates(values)
    return 2 * sum(bool((when := read[value]) and when.date and len(value) < 32) for value in values) > len(
        values
    )


def _dated(found: Found, dates: Dates, columns: list[str]) -> Placed:
    documents, undated = [], []
    for (file, document), when in zip(found, dates, strict=True):
        if when:
            # A column that says no more than the date would only repeat it.
            plain = (str(when.year), when.date and when.date.isoformat())
            fields = {
                key: value
                for key, value in document.metadata.items()
                if key not in columns or value not in plain
            }
            document = replace(document, year=when.year, date=when.date, metadata=fields)
        else:
            stated = next(filter(None, map(document.metadata.get, columns)), None)
            undated.append(
                Skipped(
                    document.name,
                    f"“{stated[:40]}” is not a clear date"
                    if stated
                    else "several possible years"
                    if len(re.findall(r"(?<!\d)\d{4}(?!\d)", _path(file, document).rpartition("/")[2])) > 1
                    else "no date",
                )
            )
        documents.append(document)
    names = {FILE_NAME: "file and folder names", FOLDER_NAME: "folder names"}
    source = f"dates in {', then '.join(names.get(column, f'“{column}”') for column in columns)}"
    clash = columns[0] not in names and _disagreement(found, dates, _column_dates(found, FILE_NAME))
    is_table = len({file.name for file, _ in found}) < len(found)
    notices = (
        [f"Dates in “{columns[0]}” were used, but file names disagree: {clash}."]
        if clash and not is_table
        else []
    )
    return Placed(documents, source, undated, notices)


def _grouped(found: Found, group_by: str | None, *, reverse: bool) -> Placed:
    if column := group_by and find_column(group_by, field_names(found)):
        groups, source = (
            [value or f"no {column}" for value in _values(found, column)],
            f"groups in “{column}”",
        )
    elif group_by == FILE:
        groups, source = [bare_name(file.name) for file, _ in found], "files"
    elif group_by not in (None, FOLDER):
        raise no_such_column(
            "The input", f"column “{group_by}”", [FILE, FOLDER, *field_names(found)], "group_by"
        )
    elif not group_by and len({file.group for file, _ in found}) > 1:
        groups, source = [file.group for file, _ in found], "the order of the inputs"
    else:
        groups, source = _folders([file for file, _ in found]), "folders"
    order = list(dict.fromkeys(groups))
    if column and all(any(map(str.isdigit, group)) for group in order):
        order.sort(key=natural_order)
    order.sort(key=lambda group: bool(_LATER.match(group)) - bool(_EARLIER.match(group)))
    if not column:  # Names only order what is inside an input. The inputs stay in the order given.
        inputs: dict[str, int] = {}
        given: dict[str, int] = {}
        for (file, _), group in zip(found, groups, strict=True):
            given.setdefault(group, inputs.setdefault(file.group, len(inputs)))
        order.sort(key=lambda group: given[group])
    places = {group: number for number, group in enumerate(order[::-1] if reverse else order)}
    documents = [replace(document, group=group) for (_, document), group in zip(found, groups, strict=True)]
    named = [] if group_by else [when for when in _column_dates(found, FILE_NAME) if when]
    unused = (
        f"Only {len(named):,} of {len(found):,} names hold one clear year, so they were not used as dates."
    )
    documents.sort(key=lambda document: places[document.group])
    return Placed(documents, source, [], [unused] if 1 < len(named) <= len(found) / 2 else [])


def _folders(files: list[File]) -> list[str]:
    """Each file's folder, at the first level where they differ."""
    paths = [file.name.split("/")[:-1] for file in files]
    for level in range(max(map(len, paths))):
        if len({parts[level] for parts in paths if len(parts) > level}) > 1:
            return [parts[level] if len(parts) > level else "other files" for parts in paths]
    return [file.group for file in files]
