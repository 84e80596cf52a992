"""How a word's senses share each period, how sure that is, and which were gained or lost."""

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
from explorer.reading.senses.model import Senses, find_senses
from explorer.reading.senses.sample import estimates
from explorer.reading.senses.scheme import UNSURE, Scheme
from explorer.reading.settings import Sharing
from explorer.reading.trace import Lens, lens_of
from explorer.results import Command, Result

#: What a share rests on.
SAMPLE, GUESS, THIN = "sample", "guess", "thin"
BASES = {SAMPLE: "a tagged sample", GUESS: "the model's guess", THIN: "the model's guess, on too few uses"}
_SCHEMA = {
    "sense": pl.String,
    "number": pl.Int64,
    "period": pl.String,
    "sentences": pl.Int64,
    "share": pl.Float64,
    "change": pl.String,
    "uses": pl.Int64,
    "basis": pl.String,
    "low": pl.Float64,
    "high": pl.Float64,
    "tagged": pl.Int64,
    "tags_to_halve": pl.Int64,
}


@dataclass(frozen=True, kw_only=True)
class Shares(Result):
    senses: Senses
    lens: Lens
    periods: tuple[Period, ...]
    #: What the intervals take as independent.
    unit: str
    rows: pl.DataFrame
    #: The same for the slices of time, if they were asked for.
    slices: tuple[Period, ...]
    slice_rows: pl.DataFrame
    #: What to call a sense that is `gained` or `lost`.
    changes: dict[str, str]
    #: The scorer and its model, in words.
    method: str

    def table(self) -> pl.DataFrame:
        rows = self.rows
        if self.slices:
            sliced = self.slice_rows.with_columns(change=None, slice=True)
            rows = pl.concat([rows.with_columns(slice=False), sliced], how="vertical_relaxed")
        return rows.with_columns(scored_by=pl.lit(self.method))

    def headed(self) -> pl.DataFrame:
        part = [pl.col("slice").replace_strict({False: "periods", True: "through time"}).alias("Part")]
        sampled = {"low": "95% from", "high": "95% to", "tagged": "Tagged blind"}
        return self.table().select(
            *part * bool(self.slices),
            *(
                pl.col(name).alias(name.capitalize())
                for name in ("sense", "period", "sentences", "uses", "share")
            ),
            *(pl.col(name).alias(heading) for name, heading in sampled.items() if self.rows["low"].count()),
            pl.col("basis").replace(BASES).alias("Rests on"),
            pl.col("change").replace(self.changes).alias("Finding"),
            *[pl.col("counted_in").alias("Counted in")] * bool(self.senses.uses.sampling),
            pl.col("scored_by").alias("Scored by"),
        )


def find_shares(corpus: Corpus, target: Target, sharing: Sharing, scheme: Scheme) -> Shares:
    target, lens, line = target.whole, lens_of(corpus, sharing), timeline(corpus)
    senses, verdict = (
        find_senses(corpus, target, sharing.senses, scheme, lens),
        verdict_on(corpus, target, sharing),
    )
    periods, slices = line.periods(sharing.when), line.slices if sharing.slices else ()
    rows = _rows(senses, sources := sources_of(corpus, periods, sharing.voice), verdict.changed)
    return Shares(
        title=f"The senses of “{target.label}”",
        verdict=f"“{target.label}” {verdict.words} {verdict.method}".strip(),
        command=Command("senses", [target.label], sharing.options()),
        method=verdict.method,
        senses=senses,
        lens=lens,
        periods=periods,
        unit=sources[0].voice or sources[0].unit,
        rows=rows,
        slices=slices,
        slice_rows=_rows(senses, sources_of(corpus, slices, None), False) if slices else rows.clear(),
        changes={"gained": "mostly second", "lost": "mostly first"}
        if any(period.is_group for period in periods)
        else {"gained": "gained ground", "lost": "lost ground"},
    )


def _rows(senses: Senses, periods: Sequence[Sources], changed: bool) -> pl.DataFrame:
    """A row for each sense in each period, and for the unsure uses if there are any."""
    owners, found = senses.uses.sentences, estimates(senses, periods)
    every = np.unique(owners)
    inside = [np.flatnonzero(np.isin(owners, each.select(every))) for each in periods]
    totals, rows = np.array([*map(len, inside)]), []
    for number in [*range(len(senses.names)), *[-1] * bool((senses.numbers < 0).any())]:
        members = [owners[places[senses.numbers[places] == number]] for places in inside]
        counts = np.array([*map(len, members)])
        spread = [len(np.unique(periods[end].of(members[end]))) >= periods[end].needed for end in (0, -1)]
        change = _change(counts[[0, -1]], totals[[0, -1]], spread) if changed and number >= 0 else None
        for sources, own, total, (tagged, estimate) in zip(
            periods, members, totals.tolist(), found, strict=True
        ):
            row = {
                "sense": [*senses.names, UNSURE][number],
                "number": number + 1 or None,
                "period": sources.period.label,
                "sentences": len(np.unique(own)),
                "change": change,
                "uses": len(own),
                "basis": SAMPLE if estimate else GUESS if total >= FEW_SENTENCES else THIN,
                "tagged": tagged,
                "share": len(own) / total if total and not estimate else None,
            }
            if estimate and number >= 0:
                row |= {name: getattr(estimate, name)[number] for name in ("share", "low", "high")}
                row["tags_to_halve"] = estimate.more
            rows.append(row)
    table = pl.DataFrame(rows, _SCHEMA)
    return table.with_columns(counted_in=pl.lit(senses.uses.sampling)) if senses.uses.sampling else table


def _change(counts: np.ndarray, totals: np.ndarray, spread: list[bool]) -> str | None:
    """Clustering misplaces some uses, so a sense counts as absent at a quarter of its share in the other period."""
    # One use is added to the rarer side, so that a handful of sentences cannot show an absence.
    for rare, usual, name in ((0, 1, "gained"), (1, 0, "lost")):
        attested = counts[usual] >= FEW_SENTENCES and spread[usual]
        if attested and 4 * (counts[rare] + 1) / totals[rare] <= counts[usual] / totals[usual]:
            return name
    return None
