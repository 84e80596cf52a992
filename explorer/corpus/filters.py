"""The grammar of periods and filters: years, and conditions on fields. docs/queries.md describes it."""

import re
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import polars as pl

from explorer.corpus.cache import remembered
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError

_YEARS = re.compile(r"\s*+(?:(-?\d{1,4})?\s*+(?:\.\.|–|(?<=\d)-)\s*+(-?\d{1,4})?|(-?\d{1,4}))\s*+")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_MOST_SEPARATORS = 50
_ITEM = re.compile(r'\s*("(?:[^"]|"")*+"|[^,]*?)\s*(?:,|$)')


@dataclass(frozen=True)
class Choice:
    """The parts of a description: years (1790..1860, 1945..), conditions (party=Whig), or both (party=Whig;1840..)."""

    group: str = ""
    #: The first and last year, either of which may be open. None also admits undated documents.
    years: tuple[int | None, int | None] | None = None

    @classmethod
    def read(cls, description: str) -> "Choice":
        group, _, years = description.rpartition(";")
        if not _YEARS.fullmatch(years):
            years, _, group = description.partition(";")
        if not (span := _YEARS.fullmatch(years)):
            return cls(description)
        first, last = (None if (year := span[end] or span[3]) is None else int(year) for end in (1, 2))
        return cls(group, (first, last))

    def __str__(self) -> str:
        years = "..".join("" if year is None else str(year) for year in self.years or ())
        return ";".join(filter(None, (self.group, years))) or ".."


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> list[str]:
    """What `text` quotes, if anything."""
    return [found[1].replace('""', '"')] if (found := _QUOTED.fullmatch(text.strip())) else []


def _readings(corpus: Corpus, text: str) -> list[tuple[str, list[str]]]:
    """The fields that FIELD=VALUE may name, each with what its value may be. The first that exists is meant."""
    names = corpus.metadata.columns if "=" in text else []
    strict = text.startswith('"') and any(text.startswith(f"{quoted(name)}=") for name in names)
    readings = []
    for name in sorted(names, key=lambda name: (-len(name), not text.startswith(name))):
        opening = f"{quoted(name) if strict else name}="
        typed, value = text[: len(opening)], text[len(opening) :]
        if typed == opening or (not strict and typed.lower() == opening.lower()):
            # After a quoted field, quotes always quote, so that every group has a spelling of its own.
            as_typed = [] if strict and value.startswith('"') else [value, value.strip()]
            readings.append((name, [*dict.fromkeys(as_typed), *_unquoted(value)]))
    return readings


@remembered
def _values(corpus: Corpus, name: str) -> tuple[pl.Series, pl.Series]:
    """The distinct values of a field, and the same in lower case."""
    values = corpus.metadata[name].drop_nulls().unique(maintain_order=True)
    return values, values.str.to_lowercase()


def _group(corpus: Corpus, text: str) -> tuple[str, list[str]] | None:
    """The field that FIELD=VALUE names, and its value or, failing that, those that differ from it only in case."""
    for name, candidates in _readings(corpus, text):
        values, lowered = _values(corpus, name)
        for value in candidates:
            if values.index_of(value) is not None:
                return name, [value]
            if alike := values.filter(lowered == value.lower()).to_list():
                return name, alike
    return None


@dataclass(frozen=True)
class Selection:
    documents: np.ndarray
    label: str
    #: Spelled so that years and other periods can be joined to it.
    description: str


def selected(corpus: Corpus, text: str) -> Selection | None:
    """The documents that meet each condition of `text`. A ; parts those, unless it belongs to a value that exists."""
    pieces, parts = text.split(";"), list[Selection]()
    while pieces:
        for length in range(min(len(pieces), _MOST_SEPARATORS), 0, -1):
            if part := _condition(corpus, ";".join(pieces[:length])):
                break
        else:
            return None
        parts.append(part)
        pieces = pieces[length:]
    labels, descriptions = zip(*((each.label, each.description) for each in parts), strict=True)
    return Selection(
        np.all([each.documents for each in parts], axis=0), ", ".join(labels), ";".join(descriptions)
    )


def _condition(corpus: Corpus, text: str) -> Selection | None:
    if not (group := _group(corpus, text)) and text != text.strip():
        return _condition(corpus, text.strip())
    if group:
        name, values = group
        description = group_description(corpus, name, values[0]) if len(values) == 1 else text
        return Selection(_having(corpus, name, values), values[0], description)
    field, sign, rest = text.partition("!=")
    if sign and (others := _condition(corpus, f"{field}={rest}")):
        return Selection(~others.documents, f"all but {others.label}", text)
    for name, candidates in _readings(corpus, text):
        items = _ITEM.findall(candidates[0])[:-1] if candidates else []
        found = [_values_in(corpus, name, item) for item in items]
        if found and all(found):
            label = " or ".join((_unquoted(item) or [item.replace("..", "–")])[0] for item in items)
            return Selection(_having(corpus, name, [value for each in found for value in each]), label, text)
    return None


def _values_in(corpus: Corpus, name: str, item: str) -> list[str]:
    """Those that one item of a list names: a value, or a range. Numbers are compared as numbers."""
    values, lowered = _values(corpus, name)
    if alike := values.filter(lowered == (_unquoted(item) or [item])[0].lower()).to_list():
        return alike
    first, dots, last = map(str.strip, item.lower().partition(".."))
    ends = pl.Series([first or None, last or None], dtype=pl.String)
    if not dots or not ends.count():
        return []
    if (numbers := ends.cast(float, strict=False)).count() == ends.count():
        ends, lowered = numbers, lowered.cast(float, strict=False)
    inside = (lowered >= (lowered if ends[0] is None else ends[0])) & (
        lowered <= (lowered if ends[1] is None else ends[1])
    )
    return values.filter(inside).to_list()


def _having(corpus: Corpus, name: str, values: list[str]) -> np.ndarray:
    return corpus.metadata[name].is_in(values).fill_null(False).to_numpy()


def _no_group(corpus: Corpus, text: str) -> LexidriftError:
    """Names the first condition, and the first of its values, that no document has."""
    conditions = re.split(r";(?=[^;]*=)", text)
    text = next((each for each in conditions if not selected(corpus, each)), text)
    text = text if _readings(corpus, text) else text.strip().replace("!=", "=", 1)
    if not (readings := _readings(corpus, text)):
        names = corpus.metadata.columns
        fields = f" The fields are: {', '.join(names)}." if names else ""
        return LexidriftError(
            f"“{text}” is not a period. Give years, as in 1790..1860, or FIELD=VALUE.{fields}"
        )
    name, candidates = readings[0]
    value = candidates[-1] if candidates else text[len(quoted(name)) + 1 :]
    items = [(bool(_values_in(corpus, name, item)), item) for item in _ITEM.findall(value)[:-1]]
    value = min(items)[1] if any(exists for exists, _ in items) else value
    usual = corpus.metadata[name].drop_nulls().value_counts(sort=True, name="\0")[name].head(8)
    return LexidriftError(f"No document has “{value}” as its {name}. Some that do occur: {', '.join(usual)}.")


@remembered
def _with_separators(corpus: Corpus) -> pl.Series:
    """Each FIELD=VALUE that has a ; or | of its own, in lower case and in order."""
    typed = (f"{column.name}=" + column.unique() for column in corpus.metadata)
    found = [each.filter(each.str.contains("[;|]")) for each in typed]
    return pl.concat([pl.Series(dtype=pl.String), *found]).str.to_lowercase().sort()


@remembered
def group_description(corpus: Corpus, name: str, value: str) -> str:
    """FIELD=VALUE, with the fewest quotes that keep its meaning when years or other periods are joined to it."""
    others = _with_separators(corpus)

    def is_clear(text: str) -> bool:
        longer = (text.lower() + separator for separator in ";|")
        return _group(corpus, text) == (name, [value]) and not any(
            others.slice(others.search_sorted(each), 1).str.starts_with(each).any() for each in longer
        )

    if not re.search('["|]', name):
        bare = f"{name}={value}"
        is_plain = not re.search(r'^["\s]|\||\s$', value) and Choice.read(bare).years is None
        for text in [bare] * is_plain + [f"{name}={quoted(value)}"]:
            if is_clear(text):
                return text
    return f"{quoted(name)}={quoted(value)}"


def choices_in(corpus: Corpus, description: str) -> list[Choice]:
    """The parts of a description. A ; or | separates them unless it belongs to a group that exists."""
    pieces, choices = description.split("|"), []
    most_bars = (
        _with_separators(corpus).str.count_matches(r"\|").to_numpy().max(initial=0)
        if "=" in description
        else 0
    )
    while pieces:
        longest = min(len(pieces), int(most_bars) + 1)
        # A value that exists as typed wins over any list or range, which must quote a | of its own.
        trials = [(_group, length) for length in range(longest, 0, -1)]
        for test, length in (*trials, *((selected, length) for length in range(1, longest + 1))):
            text = "|".join(pieces[:length])
            choice = Choice(text) if _group(corpus, text) else Choice.read(text)
            if not choice.group or test(corpus, choice.group):
                break
        else:
            rest = takewhile(lambda each: "=" not in each and not _YEARS.fullmatch(each), pieces[1:])
            raise _no_group(corpus, Choice.read("|".join([pieces[0], *rest])).group)
        choices.append(choice)
        pieces = pieces[length:]
    return choices
