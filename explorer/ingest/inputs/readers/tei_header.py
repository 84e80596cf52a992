"""What a TEI text says of itself. Its date is the earliest that it gives for the work, and never the file's own."""

import re
from typing import Any

from explorer.ingest.inputs.dates import SHORT_RANGE, read_dates
from explorer.ingest.inputs.readers.trees import local_name

_OF_THE_WORK = (
    "creation//date",
    "correspAction//date",
    "origDate",
    "sourceDesc//date",
    "front//docDate",
    *(f"listEvent//event[@type='{kind}']" for kind in ("written", "premiere", "print")),
)
#: Failing those: the day of a sitting or an interview, and a date given in words.
_OTHERWISE = ("settingDesc//date", "creation")
_ASIDE = [
    f"{{*}}{tag}"
    for tag in (
        "author",
        "editor",
        "person",
        "persName",
        "respStmt",
        "provenance",
        "acquisition",
        "title",
        "note",
        "series",
        "seriesStmt",
        "body",
    )
]
_DIGITAL = re.compile(r"(?i)digit|electronic|online|web|access|download")
_LIFE = re.compile(r"\d{3,4}\s*[-–]\s*(\d{3,4})")
#: An edition that came out this long after its author's death is not the first.
_POSTHUMOUS_YEARS = 25
_VAGUE = "a span of many years"


def _found(work: Any, path: str) -> list[Any]:
    """The elements down a path of names, in any namespace, in the work's own header or front matter."""
    steps = "{*}" + path.replace("//", "//{*}")
    places = ["{*}text/"] if path.startswith("front") else ["{*}teiHeader//", "{*}standOff//"]
    return [
        each
        for place in places
        for each in work.iterfind(place + steps)
        if next(each.iterancestors(*_ASIDE), None) is None
    ]


def _words(elements: list[Any]) -> str:
    return " ".join(elements[0].itertext()) if elements else ""


def _is_digital(date: Any) -> bool:
    sources = (each.get("type") for each in date.iterancestors() if local_name(each).startswith("bibl"))
    return bool(_DIGITAL.search(f"{date.get('type')} {next(filter(None, sources), '')}"))


def _stated(date: Any) -> tuple[str, str]:
    """It, and the end of its range if it has one."""
    first = next(
        filter(None, map(date.get, ("when", "when-iso", "value", "from", "notBefore", "notAfter"))), ""
    )
    return (first or _words([date])).strip(), date.get("to") or date.get("notAfter") or ""


def _date(work: Any, paths: tuple[str, ...], author: str) -> str:
    stated = [_stated(each) for path in paths for each in _found(work, path) if not _is_digital(each)]
    read = read_dates((text for pair in stated for text in pair), ancient=True)
    clear, vague = [], []
    for first, last in stated:
        if (start := read[first]) and (end := read[last] or start).year - start.year <= SHORT_RANGE:
            clear.append((start.year, not start.date, first))
        elif start:
            vague.append(end.year)
    if not clear:
        return _VAGUE if vague else next((first for first, _ in stated if first), "")
    year, _, text = min(clear)
    if vague and min(vague) < year:
        return _VAGUE
    life = _LIFE.search(author)
    return "only that of a later edition" if life and year > int(life[1]) + _POSTHUMOUS_YEARS else text


def fields_of(work: Any) -> dict[str, str]:
    author = _words(work.findall("{*}teiHeader//{*}author"))
    # A corpus's header speaks for texts that state no date of their own.
    dates = (
        _date(each, paths, author)
        for each in (work, *work.iterancestors())
        for paths in (_OF_THE_WORK, _OTHERWISE)
    )
    return {
        "title": _words(_found(work, "titleStmt//title")),
        "author": author,
        "date": next(filter(None, dates), ""),
    }
