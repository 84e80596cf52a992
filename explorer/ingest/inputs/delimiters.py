"""Guessing what separates the cells of a table or a list."""

import csv
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice, tee
from typing import Any

from explorer.ingest.limits import MAX_LINE_CHARACTERS

Dialect = dict[str, Any]
Heading = Callable[[list[list[str]]], int | None]


def cell_reader(lines: Iterable[str], **dialect: Any) -> Any:
    csv.field_size_limit(MAX_LINE_CHARACTERS)  # A cell may hold a whole book.
    return csv.reader(lines, **dialect)


def guess_dialect(
    lines: Iterable[str], marks: str, heading: Heading = lambda _: None
) -> tuple[Dialect, bool]:
    """The dialect that fits best, with tabs or else the earliest of `marks`, and whether it splits the rows.

    `heading` finds the row that names known columns, if there is one.
    """
    dialects: list[Dialect] = [{"delimiter": "\t"}, {"delimiter": "\t", "quoting": csv.QUOTE_NONE}]
    dialects += [{"delimiter": mark, "skipinitialspace": True} for mark in marks]
    # The decimal comma of a value that ends a line separates nothing.
    masked = (line[:-40] + re.sub(r"([\s;|]-?\d+),(?=\d+[\s;|]*$)", r"\1.", line[-40:]) for line in lines)
    fits = [_fit(own, each, heading) for own, each in zip(tee(masked, len(dialects)), dialects, strict=True)]
    return dialects[fits.index(best := max(fits))], best[1]


def _fit(lines: Iterable[str], dialect: Dialect, heading: Heading) -> tuple[bool, bool, float]:
    """Whether a known heading shows, whether the rows are split, and how evenly and cleanly."""
    for strict, own in zip((True, False), tee(lines), strict=True):
        with suppress(csv.Error):
            rows, size = [], 0
            for cells in islice(filter(any, cell_reader(own, strict=strict, **dialect)), 2_000):
                rows.append(cells)
                if (size := size + sum(map(len, cells))) > 5_000_000:
                    break
            if rows:
                place, widths = heading(rows), [*map(len, rows)]
                width = sorted(widths)[(len(rows) - 1) // 2] if place is None else widths[place]
                return place is not None, width > 1, widths[place:].count(width) / len(rows) + strict
    return False, False, 0
