"""Years and dates as historians write them. What cannot be read for certain is None, never a guess."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from dateutil import parser

_BEFORE = r"(?:B\.? ?C\.?(?: ?E\.?)?|v\. ?Chr\.?|av\.? ?J\.?-?C\.?|a\. ?C\.?|f\. ?Kr\.?|до н\. ?э\.?)"
_AFTER = r"(?:A\.? ?D\.?|C\.? ?E\.?|n\. ?Chr\.?|d\. ?C\.?)"
_BC = re.compile(
    rf"(?<![^\W_])(\d{{1,4}})s?[ _-]?{_BEFORE}(?![^\W_])|(?<![^\W_]){_BEFORE}[ _-]?(\d{{1,4}})(?!\d)", re.I
)
_AD = re.compile(
    rf"(?<![^\W_])(\d{{1,4}})[ _-]?{_AFTER}(?![^\W_])|(?<![^\W_]){_AFTER}[ _-]?(\d{{1,4}})(?!\d)"
)
_NUMBER = re.compile(
    r"(?:ca?\.? ?|circa |~)?\[?([-+]?\d{1,4})(?:[.,]0+|'?s)?\??\]?|(-\d{4})-\d\d(?:-\d\d)?|(\d[, ]\d{3})"
)
_YEAR = re.compile(r"(?<!\d)(\d{4})(?:(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01]))?(?!\d)")
_ISO = re.compile(r"(?<!\d)(\d{4})([-_./]?)(\d\d)\2(\d\d)(?!\d)")
_TIME = re.compile(r"[T ]\d\d?:\d\d.*?(?= \d{4}$|$)")
_EPOCH = re.compile(r"(-?\d{5,10})(?:\.\d+)?|(-?\d{9,10})\d{3}(?:\.0)?")
_COMPACT_TIME = re.compile(r"((?:1[5-9]|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d)[0-2]\d(?:[0-5]\d){0,2}")
#: What survey and catalogue software writes for an unknown value.
_MISSING = re.compile(r"-(?:[1789]|9+[789]|7{2,}|8{2,})|(?:9{2,}[789]|7{3,}|8{3,})")
_SERIAL = re.compile(
    r"(?i)(?<![a-z])(?:(?:no|nr|id|img|pg)[._ -]?|#)\d++(?![-_.]\d\d[-_.]\d\d)|^\d+-[08]\.txt$"
)
_NEAR_YEARS = 300
# A range this short is a session or a volume, and counts from its first year. A longer one is no date.
SHORT_RANGE = 10


class When(NamedTuple):
    year: int
    date: datetime.date | None = None


def _latest_year() -> int:
    return datetime.date.today().year + 1


def _era(text: str) -> When | None:
    """Beside a modern year, BC is British Columbia and AD someone's initials."""
    if not (found := _BC.search(text) or _AD.search(text)):
        return None
    year, is_before = int(found[1] or found[2]), found.re is _BC
    others = text[: found.start()] + " " + text[found.end() :]
    if (is_before and found[2] and year >= 1000) or (year < 1000 and _year_within(others, 1000)):
        return None
    return When(-year if is_before else year)


def _year_within(text: str, earliest: int) -> When | None:
    years = [year for year in map(int, _YEAR.findall(text)) if earliest <= year <= _latest_year()]
    if not years or max(years) - min(years) > SHORT_RANGE:
        return None
    with suppress(ValueError):
        if (iso := _ISO.search(text)) and int(iso[1]) in years:
            return When(int(iso[1]), datetime.date(int(iso[1]), int(iso[3]), int(iso[4])))
    return When(years[0])


def _full_dates(text: str, year: int) -> list[datetime.date | None]:
    """The date if the day comes first, and if the month does. None where a part is missing or impossible."""
    readings: list[datetime.date | None] = []
    for day_first in (True, False):
        try:
            defaults = (datetime.datetime(year, n, n) for n in (1, 3))
            one, other = (
                parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
                for default in defaults
            )
            readings.append(one if one == other and one.year == year else None)
        except (ValueError, OverflowError):
            readings.append(None)
    return readings


def _epoch(seconds: str) -> When | None:
    date = datetime.date(1970, 1, 1) + datetime.timedelta(int(seconds) // 86_400)
    return When(date.year, date) if date <= datetime.date.today() + datetime.timedelta(1) else None


def read_dates(values: Iterable[str], *, ancient: bool = False) -> dict[str, When | None]:
    """The values of one column. 01/02/1850 gets its day only if other values show which comes first.

    85 or -99 is a year only among others of that age, or if the texts are known to be `ancient`.
    """
    found: dict[str, When | None] = {}
    ambiguous, orders, doubtful = {}, set(), []
    texts = {
        value: _TIME.sub("", unicodedata.normalize("NFKC", value[:100]).replace("−", "-").strip())
        for value in set(values)
    }
    are_seconds = any(
        _EPOCH.fullmatch(text) and len(text) > 8 and not _COMPACT_TIME.fullmatch(text)
        for text in texts.values()
    )
    for value, text in texts.items():
        if are_seconds and (seconds := _EPOCH.fullmatch(text)):
            found[value] = _epoch(seconds[1] or seconds[2])
            continue
        text = compact[1] if (compact := _COMPACT_TIME.fullmatch(text)) else text
        if number := _NUMBER.fullmatch(text):
            year = int(re.sub("[, ]", "", number[1] or number[2] or number[3]))
            is_partial = abs(year) < 1000 and re.search(r"[s?]", text)  # 185? and 50s
            found[value] = (
                When(year) if year <= _latest_year() and year not in (0, -9999) and not is_partial else None
            )
            if (
                found[value]
                and not ancient
                and (_MISSING.fullmatch(str(year)) or (0 < year < 100 and not re.search(r"\d{4}", text)))
            ):
                doubtful.append((value, year))
            continue
        found[value] = when = (
            None if re.search(r"(?i)cent|jh|siècle", text) else _era(text) or _year_within(text, 1)
        )
        if when and when.year > 0 and not when.date:
            day_first, month_first = _full_dates(text, when.year)
            if day_first != month_first:
                ambiguous[value] = (day_first, month_first)
            elif day_first:
                found[value] = When(when.year, day_first)
                if day_first.day > 12 and (lead := re.match(r"(\d\d?)[-./]\d", text)):
                    orders.add(0 if int(lead[1]) == day_first.day else 1)
    for value, readings in ambiguous.items() if len(orders) == 1 else []:
        if date := readings[min(orders)]:
            found[value] = When(date.year, date)
    found |= dict.fromkeys(value for value, _ in doubtful)
    sure = {when.year for when in found.values() if when}
    return found | {
        value: When(year)
        for value, year in doubtful
        if any(abs(year - other) <= _NEAR_YEARS for other in sure)
    }


def is_missing_code(value: str) -> bool:
    return bool(_MISSING.fullmatch(value)) or value == "0"


def date_of_parts(year: int, month: str, day: str) -> datetime.date | None:
    """The month may be a number or an English name."""
    month, day = (re.sub(r"\.0$", "", each.strip()) for each in (month, day))
    with suppress(ValueError, OverflowError):
        number = int(month) if month.isdecimal() else parser.parserinfo().month(month[:3])
        return datetime.date(year, number or 0, int(day))
    return None


def dates_in_names(
    names: Sequence[str], *, folders_only: bool = False, any_folder: bool = False
) -> list[When | None]:
    """For each path, the date in its file's name, or else in the nearest folder's."""
    paths = [[_SERIAL.sub("#", part) for part in name.split("/")] for name in names]
    # A folder that holds everything, such as export-2024, dates nothing.
    shared = 0
    while not any_folder and all(
        len(parts) > shared + 1 and parts[shared] == paths[0][shared] for parts in paths
    ):
        shared += 1
    distinct = {part for parts in paths for part in parts[shared:]}
    # Where letter_0007 stands beside letter_1850, that number is a serial one in all names of the shape.
    serial = {
        (_shape(part), place)
        for part in distinct
        for place, digits in enumerate(re.findall(r"\d+", part))
        if len(digits) in (3, 4) and not 1000 <= int(digits) <= _latest_year()
    }

    def dated(part: str) -> When | None:
        places, shape = iter(range(len(part))), _shape(part)
        return _era(part) or _year_within(
            re.sub(r"\d+", lambda n: "#" if (shape, next(places)) in serial else n[0], part), 1000
        )

    when = {part: dated(part) for part in distinct}
    if not any(each and -1500 < each.year < 1000 for each in when.values()):  # “1902 BC” among modern names.
        when |= {
            part: When(-each.year) for part, each in when.items() if each and 0 < -each.year <= _latest_year()
        }
    return [
        next(
            filter(None, (when[part] for part in reversed(parts[shared : -1 if folders_only else None]))),
            None,
        )
        for parts in paths
    ]


def _shape(name: str) -> str:
    return re.sub(r"\d+", "#", name)
