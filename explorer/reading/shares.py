"""How a word's senses share each period, and which were gained or lost."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.change.verdict import verdict_on
from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.periods import Period, timeline
from explorer.corpus.sources import Sources, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.reading.senses import Naming, Senses, find_senses
from explorer.reading.settings import Sharing
from explorer.reading.trace import lens_of
from explorer.results import Command, Result


@dataclass(frozen=True, kw_only=True)
class Shares(Result):
    senses: Senses
    periods: tuple[Period, ...]
    rows: pl.DataFrame
    #: The same for the slices of time, if they were asked for.
    slices: tuple[Period, ...]
    slice_rows: pl.DataFrame
    #: What to call a sense that is `gained` or `lost`.
    changes: dict[str, str]
    #: The scorer and its model, in words.
    method: str

    def table(self) -> pl.DataFrame:
        return self._rows().with_columns(scored_by=pl.lit(self.method))

    def _rows(self) -> pl.DataFrame:
        if not self.slices:
            return self.rows
        sliced = self.slice_rows.with_columns(change=None, slice=True)
        return pl.concat([self.rows.with_columns(slice=False), sliced], how="vertical_relaxed")

    def headed(self) -> pl.DataFrame:
        table = self.table()
        return table.select(
            *(
                [pl.col("slice").replace_strict({False: "periods", True: "through time"}).alias("Part")]
                if self.slices
                else []
            ),
            pl.col("sense").alias("Sense"),
            pl.col("period").alias("Period"),
            pl.col("sentences").alias("Sentences"),
            pl.col("share").alias("Share"),
            pl.col("change").replace(self.changes).alias("Finding"),
            *([pl.col("counted_in").alias("Counted in")] if self.senses.sampling else []),
            pl.col("scored_by").alias("Scored by"),
        )


def find_shares(corpus: Corpus, target: Target, sharing: Sharing, naming: Naming) -> Shares:
    senses, line = (
        find_senses(corpus, target, sharing.senses, naming, lens_of(corpus, sharing)),
        timeline(corpus),
    )
    periods, slices = line.periods(sharing.when), line.slices if sharing.slices else ()
    verdict = verdict_on(corpus, target, sharing)
    rows = sense_shares(senses, sources_of(corpus, periods, sharing.voice), verdict.changed)
    return Shares(
        title=f"The senses of “{target.label}”",
        verdict=f"“{target.label}” {verdict.words} {verdict.method}".strip(),
        command=Command("senses", [target.label], sharing.options()),
        method=verdict.method,
        senses=senses,
        periods=periods,
        rows=rows,
        slices=slices,
        slice_rows=sense_shares(senses, sources_of(corpus, slices, None), False) if slices else rows.clear(),
        changes={"gained": "mostly second", "lost": "mostly first"}
        if any(period.is_group for period in periods)
        else {"gained": "gained ground", "lost": "lost ground"},
    )


def sense_shares(senses: Senses, periods: Sequence[Sources], changed: bool) -> pl.DataFrame:
    """A row for each sense in each period and, if the word `changed`, whether it was `gained` or `lost`."""
    totals = np.array([len(each.select(senses.sentences)) for each in periods])
    rows = []
    for name, numbers in senses.groups.items():
        members = [each.select(senses.sentences[np.isin(senses.numbers, numbers)]) for each in periods]
        own = np.array([len(each) for each in members])
        spread = [len(np.unique(periods[end].of(members[end]))) >= periods[end].needed for end in (0, -1)]
        change = _change(own[[0, -1]], totals[[0, -1]], spread) if changed else None
        rows += [
            (name, numbers[0] + 1, each.period.label, count, count / total if total else None, change)
            for each, count, total in zip(periods, own.tolist(), totals.tolist(), strict=True)
        ]
    schema = {
        "sense": pl.String,
        "number": pl.Int64,
        "period": pl.String,
        "sentences": pl.Int64,
        "share": pl.Float64,
        "change": pl.String,
    }
    table = pl.DataFrame(rows, schema, orient="row")
    return table.with_columns(counted_in=pl.lit(senses.sampling)) if senses.sampling else table


def _change(counts: np.ndarray, totals: np.ndarray, spread: list[bool]) -> str | None:
    """Clustering misplaces some uses, so a sense counts as absent at a quarter of its share in the other period."""
    # One use is added to the rarer side, so that a handful of sentences cannot show an absence.
    for rare, usual, name in ((0, 1, "gained"), (1, 0, "lost")):
        attested = counts[usual] >= FEW_SENTENCES and spread[usual]
        if attested and 4 * (counts[rare] + 1) / totals[rare] <= counts[usual] / totals[usual]:
            return name
    return None
