"""Telling a table's columns by their names, in the languages that have stop lists."""

import re
import shlex
from collections.abc import Iterable

from explorer.errors import LexidriftError

TEXT_NAMES = (
    *("text", "full text", "fulltext", "content", "body", "context", "sentence", "speech", "transcript"),
    *("texte", "testo", "texto", "tekst", "inhalt", "текст"),
)
DATE_NAMES = ("date", "datum", "fecha", "data", "дата")
YEAR_NAMES = ("year", "jahr", "année", "annee", "año", "anno", "jaar", "år", "год", "decade")


class ColumnError(LexidriftError):
    """A column that the user must name. This stops a build, where a merely unreadable file is skipped."""


def plain_name(column: str) -> str:
    """Full_Text, fullText and “full text” are one name."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column))).lower()


def is_known_column(column: str) -> bool:
    return len(column) < 40 and plain_name(column) in (
        *TEXT_NAMES,
        *DATE_NAMES,
        *YEAR_NAMES,
        "file",
        "filename",
    )


def find_column(wanted: str, columns: Iterable[str]) -> str | None:
    listed = list(columns)
    return (
        wanted if wanted in listed else next((c for c in listed if plain_name(c) == plain_name(wanted)), None)
    )


def no_such_column(owner: str, missing: str, columns: Iterable[str], option: str) -> ColumnError:
    listed = list(columns)
    if not listed:
        return ColumnError(f"{owner} has no {missing}, nor any other column. Leave out {option}.")
    example = f"{option} {shlex.quote(listed[-1])}"
    return ColumnError(
        f"{owner} has no {missing}. Its columns are: {', '.join(listed)}.\nName one, for example: {example}"
    )
