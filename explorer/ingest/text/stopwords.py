"""Stop lists: the function words that take no part in networks."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import polars as pl

from explorer.corpus.manifest import StopList
from explorer.errors import LexidriftError
from explorer.ingest.inputs.decoding import open_text
from explorer.resources import DATA

_FOLDER = DATA / "stopwords"


def listed_languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.txt"))


def default_list(language: str | None) -> str:
    """The text of the shipped list for a language; empty if there is none."""
    return (_FOLDER / f"{language}.txt").read_text(encoding="utf-8") if language in listed_languages() else ""


@cache
def function_words(language: str | None) -> frozenset[str]:
    return parse_stop_list(default_list(language))


def read_stop_list(path: Path) -> frozenset[str]:
    with open_text(path) as file:
        entries = parse_stop_list(file.read())
    if not entries:
        raise LexidriftError(f"{path} holds no words. To keep every word, use: --stopwords none")
    return entries


def parse_stop_list(text: str) -> frozenset[str]:
    """Words apart by lines, spaces, commas or semicolons. `#` starts a comment."""
    # A # inside a word is a homonym's number, as in dico#2.
    uncommented = re.sub(r"(?m)(^|\s)#.*$", " ", unicodedata.normalize("NFKC", text))
    if len(text.strip().splitlines()) > 1:  # Snowball's lists have comments after a bar.
        uncommented = re.sub(r"\|.*", "", uncommented)
    return frozenset(re.findall(r'[^\s|,;"“”\ufeff\u200b]+', uncommented.replace("’", "'")))


def stop_list_of(given: frozenset[str] | StopList | None, language: str | None) -> StopList:
    """Words that include most of the default list are an edit of it. No words at all keep everything."""
    if not isinstance(given, frozenset):
        return given or StopList()
    shipped = function_words(language)
    if len(given ^ shipped) < len(given):
        return StopList("default", given - shipped, shipped - given)
    return StopList("symbols" if given else "nothing", given)


def stop_rule(language: str | None, stop_list: StopList, *, tagged: bool = False) -> pl.Expr:
    """Which rows of the word table are stop words."""
    word = pl.col("word").str.normalize("NFKC").str.replace_all("’", "'")
    bare = word.str.replace(r"(#\d+)?_[^_]+$" if tagged else r"#\d+$", "")

    def among(entries: frozenset[str]) -> pl.Expr:
        lowered = [unicodedata.normalize("NFKC", entry).replace("’", "'").lower() for entry in entries]
        return bare.str.to_lowercase().is_in(lowered) | word.str.to_lowercase().is_in(lowered)

    stop = among(stop_list.added) if stop_list.added else pl.lit(False)
    if stop_list.base == "default" and (entries := function_words(language) - stop_list.removed):
        # Würde is not würde, and US is not us: a word capitalised inside sentences is another word.
        stop |= among(entries) & (bare.is_in(list(entries)) | (2 * pl.col("as_name") < pl.col("count")))
        stop |= bare.str.contains(r"^[\p{Latin}\p{Cyrillic}]\.?$")  # Initials and the crumbs of contractions.
    if removed := list(stop_list.removed):
        named = pl.col("word").is_in(removed) | bare.is_in(removed)
        stop &= ~named | pl.col("word").is_in(list(stop_list.added))
    return stop if stop_list.base == "nothing" else stop | ~bare.str.contains(r"\p{L}")
