"""Telling a table's columns by their names, in the languages that have stop lists."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from explorer.errors import LexidriftError
from explorer.wording import shell_line

TEXT_NAMES = (
    *("text", "full text", "fulltext", "content", "body", "context", "sentence", "speech", "transcript"),
    *("texte", "testo", "texto", "tekst", "inhalt", "текст"),
)
DATE_NAMES = ("date", "datum", "fecha", "data", "дата")
YEAR_NAMES = ("year", "jahr", "année", "annee", "año", "anno", "jaar", "år", "год", "decade")

Option = Literal["text_column", "date_column", "group_by"]


class ColumnError(LexidriftError):
    """A mistake about columns. `option` is the field of the `Recipe` that mends it, if any does.

    `cause` suits any front end. The message adds `hint`, which is for the command line.
    """

    def __init__(self, cause: str, option: Option | None = None, hint: str = "") -> None:
        super().__init__(f"{cause}\n{hint}" if hint else cause)
        self.cause, self.option, self.hint = cause, option, hint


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
        "document",
        "use",
        "sense",
    )


def find_column(wanted: str, columns: Iterable[str]) -> str | None:
    listed = list(columns)
    return (
        wanted if wanted in listed else next((c for c in listed if plain_name(c) == plain_name(wanted)), None)
    )


def no_such_column(
    owner: str, missing: str, columns: Iterable[str], option: Option, likely: Sequence[str] | None = None
) -> ColumnError:
    listed, flag = list(columns), f"--{option.replace('_', '-')}"
    if not listed:
        return ColumnError(f"{owner} has no {missing}, nor any other column.", option, f"Leave out {flag}.")
    return ColumnError(
        f"{owner} has no {missing}. Its columns are: {', '.join(listed)}.",
        option,
        f"Name one, for example: {flag} {shell_line((likely or listed)[-1])}"
        if likely != []
        else f"Add one, or give {flag} none.",
    )
