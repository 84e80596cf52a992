"""Placing documents in time: by a column, a header or a name or, failing those, in groups."""

import re
from collections.abc import Collection, Iterable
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
from explorer.ingest.inputs.dates import When, date_of_parts, dates_in_names, is_missing_code, read_dates
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.fields import Found, field_names, values_of
from explorer.ingest.inputs.files import File, Skipped
from explorer.ingest.inputs.grouping import FILE, FOLDER, are_ordered, grouped
from explorer.ingest.inputs.readers import gutenberg
from explorer.ingest.recipe import Recipe
from explorer.wording import shell_line

#: Sources of dates that are not columns.
FILE_NAME, FOLDER_NAME, NO_DATES = "file-name", "folder-name", "none"
_NAMES = {FILE_NAME: "file and folder names", FOLDER_NAME: "folder names"}
#: Words in the name of a column that holds the date of the text, and in that of one with some other date.
_OWN = {
    *DATE_NAMES,
    *YEAR_NAMES,
    "created",
    "timestamp",
    "datetime",
    "utc",
    "epoch",
    "posted",
    "delivered",
    "pubdate",
}
_PRINTED = {"published", "publication", "printed", "written", "issued"}
_OTHER = re.compile(
    r"\b(birth|born|death|died|access|retriev|modif|updat|scrap|download|crawl|fetch|import|upload|load\b|added|harvest"
    r"|collect|archiv|edited|digiti|scann?|account|user|author|joined|regist|index|export|ingest)"
)
_MONTHS, _DAYS = (
    ("month", "monat", "mois", "mes", "mese", "maand", "månad", "месяц"),
    ("day", "tag", "jour", "día", "giorno", "dag", "день", *DATE_NAMES),
)

Dates = list[When | None]


@dataclass(frozen=True)
class Placed:
    documents: list[Document]
    #: Where the periods come from, in words.
    source: str
    undated: list[Skipped]
    notices: list[str]
    #: The field whose groups are compared with each other, where they do not follow one another in time.
    grouped_by: str | None = None


def place(found: Found, recipe: Recipe, *, one_table: bool, unnamed: Collection[str]) -> Placed:
    """`unnamed` are the columns that have no heading."""
    date_column, group_by = recipe.date_column, recipe.group_by
    if {"lemma", "grouping"} <= found[0][1].metadata.keys() and not date_column:
        # A DWUG table names its own periods, and a balanced split would cut across them.
        date_column, group_by = NO_DATES, group_by or "grouping"
    dated = Placed([document for _, document in found], "", [], [])
    if date_column != NO_DATES:
        try:
            dates, columns = (
                _chosen_dates(found, date_column, recipe)
                if date_column
                else _likely_dates(found, unnamed, recipe)
            )
            dated = _dated(found, dates, columns, group_by) if any(dates) else dated
        except ColumnError as error:
            if date_column or not group_by:
                raise
            dated.notices.append(f"No dates were used. {error.cause}")
        if dated.source and not group_by:
            return dated
        if one_table and not (group_by or recipe.is_addition):
            fields = field_names(found)
            raise no_such_column(
                found[0][0].name,
                "date column",
                fields,
                "date_column",
                [each for each in fields if not _OTHER.search(plain_name(each))],
            )
    if not group_by and 1 < (named := sum(map(bool, _column_dates(found, FILE_NAME)))) <= len(found) / 2:
        dated.notices.append(
            f"Only {named:,} of {len(found):,} names hold one clear year, so they were not used as dates."
        )
    files = (file for file, _ in found)
    documents, source = grouped([*zip(files, dated.documents, strict=True)], group_by, reverse=recipe.reverse)
    groups = list(dict.fromkeys(document.group for document in documents))
    field = group_by and (find_column(group_by, field_names(found)) or group_by)
    stand_apart = (len(groups) == 2 and dated.source) or (
        len(groups) > 2 and group_by not in (FOLDER, FILE) and not are_ordered(groups)
    )
    source = f"{source}, with {dated.source}" if dated.source else source
    return Placed(documents, source, dated.undated, dated.notices, field if stand_apart else None)


def _path(file: File, document: Document) -> str:
    """Within an annotated file, a document's id is its name. An e-book's number is no year."""
    if number := document.metadata.get(gutenberg.NUMBER):
        return re.sub(
            rf"(?<!\d){number}(?!\d)" if number.isdigit() else r"(?<![^/])\d+(?=[-.])", "#", file.name
        )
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


def _column_dates(found: Found, column: str, recipe: Recipe | None = None) -> Dates:
    """Texts that are added to a corpus may all be in one year's folder, or be of the same age as its own."""
    if column in _NAMES:
        paths = [_path(*each) for each in found]
        return dates_in_names(
            paths, folders_only=column == FOLDER_NAME, any_folder=bool(recipe and recipe.is_addition)
        )
    read = read_dates(values := values_of(found, column), ancient=bool(recipe and recipe.is_ancient))
    dates, fields = [read[value] for value in values], field_names(found)
    month, day = (
        next(filter(None, (find_column(name, fields) for name in names)), None) for names in (_MONTHS, _DAYS)
    )
    if not (month and day):
        return dates
    parts = zip(dates, values_of(found, month), values_of(found, day), strict=True)
    return [when and When(when.year, when.date or date_of_parts(when.year, *rest)) for when, *rest in parts]


def _chosen_dates(found: Found, wanted: str, recipe: Recipe) -> tuple[Dates, list[str]]:
    column = wanted if wanted in (FILE_NAME, FOLDER_NAME) else find_column(wanted, field_names(found))
    if column is None:
        raise no_such_column("The input", f"column “{wanted}”", field_names(found), "date_column")
    if not any(dates := _column_dates(found, column, recipe)):
        raise _unreadable(found, column)
    return dates, [column]


def _unreadable(found: Found, column: str) -> ColumnError:
    if column in (FILE_NAME, FOLDER_NAME):
        return ColumnError(
            f"No file or folder name holds a year. The first is {found[0][0].name}.", "date_column"
        )
    name, value = next(
        (d.name, value) for (_, d), value in zip(found, values_of(found, column), strict=True) if value
    )
    return ColumnError(
        f"The column “{column}” holds dates that cannot be read for certain: {name} has “{value[:40]}”. "
        "Write each year in full, as in 1850 or 1850-07-04.",
        "date_column",
        "Or name another column with --date-column.",
    )


def _likely_dates(found: Found, unnamed: Collection[str], recipe: Recipe) -> tuple[Dates, list[str]]:
    """Columns called date or year, then names, each filling the gaps of the last; or else one column of dates."""
    fields = field_names(found)
    named = [column for name in (*DATE_NAMES, *YEAR_NAMES) if (column := find_column(name, fields))]
    dates: Dates = [None] * len(found)
    used: list[str] = []
    for column in [*named, FILE_NAME]:
        offered = _column_dates(found, column, recipe)
        if column == FILE_NAME:  # A row with an empty or odd date is undated. It does not borrow its table's.
            stating = {
                file.name for file, document in found if any(name in document.metadata for name in named)
            }
            offered = [
                None if file.name in stating else when for (file, _), when in zip(found, offered, strict=True)
            ]
        if any(new and not old for old, new in zip(dates, offered, strict=True)):
            dates, used = [old or new for old, new in zip(dates, offered, strict=True)], [*used, column]
    if _convincing(found, dates, by_name=used == [FILE_NAME]) or (recipe.is_addition and used):
        rivals = (
            each
            for each in fields
            if each not in used and (each in named or _PRINTED & {*plain_name(each).split()})
        )
        _check_agreement(found, dates, used[0], rivals)
        if used == [FILE_NAME] and (clash := _disagreement(found, dates, _column_dates(found, FOLDER_NAME))):
            raise ColumnError(
                f"File and folder names disagree: {clash}.",
                "date_column",
                f"Choose, for example: --date-column {FOLDER_NAME}",
            )
        for column in (column for column in used if column != FILE_NAME):
            # So many odd dates are a way of writing them that we do not know, such as a spreadsheet's day numbers.
            odd = [
                not when and any(map(str.isdigit, value)) and not is_missing_code(value)
                for when, value in zip(dates, values_of(found, column), strict=True)
            ]
            if 3 * sum(odd) > len(found):
                raise _unreadable([*compress(found, odd)], column)
        return dates, used
    others = {
        column: _column_dates(found, column, recipe)
        for column in fields
        if column not in named and _may_date(found, column, unnamed)
    }
    others = {
        column: offered
        for column, offered in others.items()
        if _convincing(found, offered, by_name=True) or (recipe.is_addition and any(offered))
    }
    if len({tuple(offered) for offered in others.values()}) > 1:
        raise ColumnError(
            f"Several columns hold dates: {', '.join(others)}.",
            "date_column",
            f"Name one, for example: --date-column {shell_line(min(others))}",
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
    if _OTHER.search(name := plain_name(column)):
        return False
    if set(name.split()) & (_OWN | _PRINTED) or name == "time":
        return True
    values = [value for value in values_of(found[:200], column) if value]
    if column in unnamed and all(re.fullmatch(r"(1[4-9]|20)\d\d", value) for value in values):
        return True
    read = read_dates(values)
    is_date = (
        bool(
            (when := read[value])
            and when.date
            and len(value) < 32
            and not (len(value) > 8 and value.isdigit())
        )
        for value in values
    )
    return 2 * sum(is_date) > len(values)


def _check_agreement(found: Found, dates: Dates, column: str, rivals: Iterable[str]) -> None:
    """A column that is just called date may hold the day of the download."""
    for rival in rivals:
        other = _column_dates(found, rival)
        spread, own = ({when.year for when in each if when} for each in (other, dates))
        if (
            spread
            and max(own) - min(own) <= 2
            and min(own) >= max(spread)
            and (clash := _disagreement(found, dates, other))
        ):
            raise ColumnError(
                f"The columns “{column}” and “{rival}” disagree: {clash}.",
                "date_column",
                f"Name one, for example: --date-column {shell_line(rival)}",
            )


def _dated(found: Found, dates: Dates, columns: list[str], group_by: str | None) -> Placed:
    documents, undated = [], []
    labels = [_NAMES.get(column, f"“{column}”") for column in columns]
    origins = [_column_dates(found, column) for column in columns[:-1]]
    for number, ((file, document), when) in enumerate(zip(found, dates, strict=True)):
        if when:
            # A column that says no more than the date would only repeat it.
            plain = (str(when.year), when.date and when.date.isoformat())
            fields = {
                key: value
                for key, value in document.metadata.items()
                if key not in columns or value not in plain or plain_name(key) == plain_name(group_by or "")
            }
            origin = next((at for at, own in enumerate(origins) if own[number]), -1)
            document = replace(
                document, year=when.year, date=when.date, metadata=fields, dated_by=labels[origin]
            )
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
    source = f"dates in {', then '.join(labels)}"
    clash = columns[0] not in _NAMES and _disagreement(found, dates, _column_dates(found, FILE_NAME))
    is_table = len({file.name for file, _ in found}) < len(found)
    notices = (
        [f"Dates in “{columns[0]}” were used, but file names disagree: {clash}."]
        if clash and not is_table
        else []
    )
    return Placed(documents, source, undated, notices)
