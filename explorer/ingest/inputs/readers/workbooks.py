"""The cells of Excel and ODS workbooks."""

import io
import re
import zipfile
from typing import Any, BinaryIO

from explorer.errors import damage_to
from explorer.ingest.inputs.files import File
from explorer.ingest.inputs.readers.context import check_parsable

_FAR_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{3}\d+)"[^<>]*?(?:/>|>(.*?)</(?:\w+:)?c>)', re.S)


def sheets_of(file: File) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineWorkbook

    check_parsable(file)
    with damage_to(file.name), file.path.open("rb") as stream:
        book = CalamineWorkbook.from_filelike(_without_far_cells(file) or stream)
        return {
            name: _filled(book.get_sheet_by_name(name, load_merged_cells=file.suffix != ".ods"))
            for name in book.sheet_names
        }


def _without_far_cells(file: File) -> BinaryIO | None:
    """The reader fills in every cell up to the last, so one past column ZZ would cost gigabytes."""
    if not zipfile.is_zipfile(file.path):
        return None
    with zipfile.ZipFile(file.path) as book:
        parts = {name: book.read(name) for name in book.namelist() if "/media/" not in name}
    sheets = [
        name for name, part in parts.items() if "worksheets/" in name and re.search(rb' r="[A-Z]{3}\d', part)
    ]
    if far := [place.decode() for name in sheets for place, value in _FAR_CELL.findall(parts[name]) if value]:
        file.notices.append(f"{file.name} has cells past column ZZ, such as {far[0]}, which were left out.")
    if not sheets:
        return None
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as book:
        for name, part in parts.items():
            book.writestr(name, _FAR_CELL.sub(b"", part) if name in sheets else part)
    copy.seek(0)
    return copy


def _filled(sheet: Any) -> list[list[Any]]:
    """A short value in cells merged downwards, such as a year, belongs to each of their rows."""
    cells = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in cells[top + 1 : bottom + 1]:
            if column < len(row) and len(str(cells[top][column])) < 60:
                row[column] = cells[top][column]
    return cells
