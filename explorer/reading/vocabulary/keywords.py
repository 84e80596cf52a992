"""Keywords: the words and phrases that one period or group uses more than the other."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from explorer.change.rules import q_values
from explorer.change.wording import is_in_time
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period, timeline
from explorer.corpus.sources import Sources, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.errors import LexidriftError
from explorer.reading.settings import Keying
from explorer.reading.vocabulary.rates import Rates, compared
from explorer.reading.vocabulary.tallies import Tallies, tallies
from explorer.results import Command, Result
from explorer.wording import distinct

#: The false discovery rate.
LEVEL = 0.05
#: A word is new or lost if one period has it at least this many times as often as the other.
NEW = 50
_NEVER = 30_000


@dataclass(frozen=True, kw_only=True)
class Keywords(Result):
    rows: pl.DataFrame
    periods: tuple[Period, Period]
    #: What to call each trend.
    trends: dict[str, str]

    def table(self) -> pl.DataFrame:
        return self.rows

    def headed(self) -> pl.DataFrame:
        sides = zip(("earlier", "later"), distinct(each.label for each in self.periods), strict=True)
        return self.rows.select(
            pl.col("word").alias("Word"),
            pl.col("trend").replace(self.trends).alias("Trend"),
            *([pl.col("likeness").alias("Likeness")] if "likeness" in self.rows else []),
            *(
                pl.col(f"{side}_{column}").alias(f"{label}: {heading}")
                for side, label in sides
                for column, heading in (("per_million", "per million"), ("uses", "uses"))
            ),
            pl.col("log_ratio").alias("Log ratio"),
            pl.col("low").alias("95% low"),
            pl.col("high").alias("95% high"),
            pl.col("first_year").alias("First year"),
        )


def find_keywords(corpus: Corpus, keying: Keying, limit: int | None = None) -> Keywords:
    periods = timeline(corpus).ends(keying.when)
    if not all(period.tokens for period in periods):
        raise LexidriftError("All of this corpus is from one period, so there is nothing to compare.")
    rows, (first, second) = tested(corpus, periods, keying.voice), (each.label for each in periods)
    trends = {trend: trend for trend in ("new", "rising", "falling", "lost")}
    title = f"{rows['trend'].count():,} of {len(rows):,} words and phrases "
    if is_in_time(sources_of(corpus, periods, keying.voice)):
        title += f"rose or fell from {first} to {second}"
    else:
        title += f"differ in frequency between {first} and {second}"
        trends = {
            "new": f"peculiar to {second}",
            "rising": f"typical of {second}",
            "falling": f"typical of {first}",
            "lost": f"peculiar to {first}",
        }
    if keying.replacing:
        from explorer.reading.vocabulary.successors import successors  # It needs the words' coordinates.

        target = resolve(corpus, keying.replacing)
        rows, title = (
            successors(corpus, target, periods, keying.voice),
            f"What took over the contexts of “{target.label}”",
        )
    shown = {"all": pl.lit(True), "keywords": pl.col("trend").is_not_null()}.get(
        keying.trend, pl.col("trend") == keying.trend
    )
    kinds = {"both": pl.lit(True), "words": ~pl.col("phrase"), "phrases": pl.col("phrase")}
    return Keywords(
        title=title,
        verdict=f"About {LEVEL:.0%} of these may be chance. The test is by documents, and reprints count once.",
        command=Command("keywords", [], [*keying.options(), *([] if limit is None else [("limit", limit)])]),
        rows=rows.filter(shown, kinds[keying.terms]).drop("number")[:limit],
        periods=periods,
        trends=trends,
    )


def _rates(found: Tallies, sources: Sources) -> Rates:
    tokens = found.tokens * sources.period.documents[found.documents]
    if not sources.voice or sources.stretch:
        return Rates.of(found.counts, found.squares, tokens)
    inside = np.flatnonzero(tokens)
    voices = sources.of_documents(found.documents[inside])
    joining = sparse.csr_array(
        (np.ones(len(inside)), (inside, voices)), (len(tokens), voices.max(initial=0) + 1)
    )
    counts = found.counts @ joining
    return Rates.of(counts, counts.power(2), tokens @ joining)


def _first_years(corpus: Corpus, found: Tallies, periods: tuple[Period, ...], terms: np.ndarray) -> pl.Series:
    line = timeline(corpus)
    if not line.dated:
        return pl.repeat(None, len(terms), dtype=pl.Int64, eager=True)
    is_compared = (periods[0].documents | periods[1].documents) & ~np.isnan(line.times)
    years = np.where(is_compared, line.times, _NEVER).astype(np.int16)[found.documents]
    starts = found.counts.indptr
    firsts = np.minimum.reduceat(np.append(years.take(found.counts.indices), np.int16(_NEVER)), starts[:-1])
    return pl.Series(firsts[terms], dtype=pl.Int64).replace(_NEVER, None)


@remembered
def tested(corpus: Corpus, periods: tuple[Period, Period], voice: str | None) -> pl.DataFrame:
    """Every term with a few uses. Keywords come first, those surest of a large ratio at the top."""
    sources = sources_of(corpus, periods, voice)
    found = tallies(corpus.whole, bool(sources[0].stretch))
    sides = list(ordered_map(lambda each: _rates(found, each), list(sources)))
    if not all(len(each.sizes) for each in sides):
        raise LexidriftError(
            "One of these periods has only reprints of other texts, so there is nothing to compare."
        )
    terms = np.flatnonzero(sides[0].uses + sides[1].uses >= FEW_SENTENCES)
    earlier, later = (
        Rates(each.uses[terms], each.products[terms], each.squares[terms], each.sizes) for each in sides
    )
    figures, ratio = compared(earlier, later), pl.col("log_ratio")
    trend = (
        pl.when(pl.col("later_per_million") >= NEW * pl.col("earlier_per_million"))
        .then(pl.lit("new"))
        .when(pl.col("earlier_per_million") >= NEW * pl.col("later_per_million"))
        .then(pl.lit("lost"))
        .when(ratio > 0)
        .then(pl.lit("rising"))
        .otherwise(pl.lit("falling"))
    )
    table = pl.DataFrame(
        {
            "word": found.terms.gather(terms),
            **figures,
            "q": q_values(figures["p"]),
            "first_year": _first_years(corpus, found, periods, terms),
            "earlier_uses": earlier.uses.astype(np.int64),
            "later_uses": later.uses.astype(np.int64),
            "earlier_per_million": earlier.rate * 1e6,
            "later_per_million": later.rate * 1e6,
            "phrase": terms >= corpus.manifest.vocabulary,
            "number": terms,
        }
    )
    table = table.select("word", pl.when(pl.col("q") <= LEVEL).then(trend).alias("trend"), pl.exclude("word"))
    return table.sort(
        pl.col("trend").is_null(), -pl.max_horizontal("low", -pl.col("high")), maintain_order=True
    )
