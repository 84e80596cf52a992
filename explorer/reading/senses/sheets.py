"""Uses and their tags as tables: for a spreadsheet, for a second reader, and in the DWUG layout; and back again."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.errors import LexidriftError
from explorer.reading.senses import editing
from explorer.reading.senses.model import MODEL, READER, Senses, find_senses
from explorer.reading.senses.sample import FEWEST_TAGS, sample_of
from explorer.reading.senses.scheme import UNCLEAR, UNSURE, Scheme, Tag, checked
from explorer.reading.settings import Tagging
from explorer.reading.trace import lens_of
from explorer.results import Command, Result

_LONGEST_READER = 60
_DWUG = (
    *("lemma", "pos", "date", "grouping", "identifier", "description", "context"),
    *("indexes_target_token", "indexes_target_sentence", "sense", "tagged_by"),
)


@dataclass(frozen=True, kw_only=True)
class Sheet(Result):
    senses: Senses
    periods: tuple[Period, ...]
    blind: bool

    def _period_of(self, places: np.ndarray) -> np.ndarray:
        uses = self.senses.uses
        holding = [period.holds(uses.corpus, uses.sentences[places]) for period in self.periods]
        return np.vstack([*holding, np.ones(len(places), bool)]).argmax(axis=0)

    def table(self) -> pl.DataFrame:
        senses, uses, own = self.senses, self.senses.uses, self.senses.own_tags
        if self.blind:
            samples = [sample_of(senses, period) for period in self.periods]
            wanted = np.concatenate([each.order[: max(each.size, FEWEST_TAGS)] for each in samples])
        else:
            wanted = senses.pool.places
        places = np.concatenate([uses.order[np.isin(uses.order, wanted)], np.setdiff1d(wanted, uses.order)])
        rows = [(uses.identity(place), *uses.parts(place)) for place in places.tolist()]
        table = pl.DataFrame(rows, dict.fromkeys(("use", "left", "word", "right"), pl.String), orient="row")
        tags = [None if self.blind else own.get(place) for place in places.tolist()]
        table = table.with_columns(
            sense=pl.Series([tag and senses.name_of(tag) for tag in tags], dtype=pl.String),
            tagged_by=pl.Series([tag and READER for tag in tags], dtype=pl.String),
            blind=pl.Series([self.blind or bool(tag and tag.blind) for tag in tags], dtype=pl.Boolean),
        )
        if not self.blind:
            table = table.with_columns(
                guess=pl.Series(
                    [
                        None if tag else senses.label(place)[0]
                        for place, tag in zip(places.tolist(), tags, strict=True)
                    ],
                    dtype=pl.String,
                ),
                period=pl.Series([*(period.label for period in self.periods), None]).gather(
                    self._period_of(places)
                ),
            )
        # The senses stand in a column of their own, from the top, so that the file is all that a reader needs.
        listed = pl.DataFrame(
            {
                "senses": senses.names,
                "definitions": [each.definition or None for each in senses.scheme.senses],
            },
            dict.fromkeys(("senses", "definitions"), pl.String),
        )
        return (
            table.with_row_index()
            .join(listed.with_row_index(), "index", "full", coalesce=True)
            .sort("index")
            .drop("index")
        )

    def dwug(self) -> str:
        """Every use in the periods, as in a DWUG's uses.csv: apart by tabs, with no quoting."""
        uses, rows = self.senses.uses, []
        places = np.flatnonzero((groupings := self._period_of(np.arange(len(uses.keys)))) < len(self.periods))
        documents = uses.corpus.documents[uses.corpus.sentence_documents[uses.sentences[places]]]
        for place, (year, name) in zip(places.tolist(), documents.select("year", "name").rows(), strict=True):
            left, word, right = (re.sub(r"[\s\x00-\x1f]+", " ", part) for part in uses.parts(place))
            # A spreadsheet would run a sentence that opens with a sign, and the layout has no quoting to stop it.
            left = re.sub(r"^(?=[-=+@\"])", "'", left + word)[: -len(word) or None]
            span = f"{len(left)}:{len(left + word)}", f"0:{len(left + word + right)}"
            cells = (
                uses.target.label,
                "",
                year,
                groupings[place] + 1,
                uses.identity(place),
                name,
                left + word + right,
                *span,
                *self.senses.label(place),
            )
            rows.append(
                "\t".join(
                    re.sub(r"^(?=[=+@])|^(?=-\D)", "'", re.sub(r"\s", " ", "" if cell is None else str(cell)))
                    for cell in cells
                )
            )
        return "\n".join(["\t".join(_DWUG), *rows, ""])


def find_sheet(corpus: Corpus, target: Target, tagging: Tagging, scheme: Scheme) -> Sheet:
    senses = find_senses(corpus, target, None, scheme, lens_of(corpus, tagging))
    word = senses.uses.target.label
    return Sheet(
        title=f"Tags of “{word}”",
        command=Command("tags", [word], tagging.options()),
        senses=senses,
        periods=timeline(corpus).periods(tagging.when),
        blind=tagging.blind,
    )


def loaded(senses: Senses, rows: Iterable[Mapping[str, str]], name: str, by: str) -> Scheme:
    """The scheme with a table's tags as those of `by`, or as the reader's own, and with any senses that it lacks."""
    table = [
        {key.strip().lower(): re.sub("^'(?=[-=+@])", "", " ".join(cell.split())) for key, cell in row.items()}
        for row in rows
    ]
    if not table or not {"sense"} < table[0].keys() or not table[0].keys() & {"use", "identifier"}:
        raise LexidriftError(f"{name} needs the columns “use” and “sense”. Start from an export of the tags.")
    by = " ".join(by.split())[:_LONGEST_READER]
    listed = {row["senses"]: row.get("definitions", "") for row in table if row.get("senses")}
    given = [row for row in table if row["sense"] and row.get("tagged_by", "").lower() != MODEL]
    # Clusters that the reader has not touched give way to the senses of the file.
    is_untouched = not senses.is_fixed and not {
        each.lower() for each in (*listed, *(row["sense"] for row in given))
    } & {*map(str.lower, senses.names)}
    scheme, known = (
        (Scheme(), {})
        if is_untouched
        else (
            senses.scheme,
            {name.lower(): each.key for name, each in zip(senses.names, senses.scheme.senses, strict=True)},
        )
    )
    known |= dict.fromkeys((UNCLEAR, UNSURE, "?"), UNCLEAR)
    for sense, definition in (listed or dict.fromkeys((row["sense"] for row in given), "")).items():
        if sense.lower() not in known:
            scheme = checked(editing.described(scheme, "", sense, definition))
            known[sense.lower()] = scheme.senses[-1].key
    if stray := next((row["sense"] for row in given if row["sense"].lower() not in known), None):
        raise LexidriftError(
            f"{name} has the sense “{stray[:60]}”, which is not in its column “senses”. Mend it, or add it there."
        )
    tags = [
        Tag(
            row.get("use") or row.get("identifier", ""),
            known[row["sense"].lower()],
            by,
            row.get("blind", "").lower() in ("true", "yes", "1", "wahr", "vrai"),
        )
        for row in given
    ]
    if len({(tag.use, tag.sense) for tag in tags}) > len({tag.use for tag in tags}):
        raise LexidriftError(f"{name} gives one use two senses. Keep one row for each use.")
    if not scheme.senses:
        raise LexidriftError(f"{name} has no tags. Fill in its column “sense”.")
    return checked(replace(editing.tagged(senses, scheme, tags), in_context=senses.scheme.in_context))
