"""The ranking: scores as a rule decides them, and as a reader has chosen to list them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from explorer.change.explaining.findings import EXPLANATION
from explorer.change.scorers import ESTIMATE, SCORERS
from explorer.change.scoring import REVIEWS, RULES, Listing, Scoring
from explorer.change.wording import Wording, scored_by
from explorer.corpus.periods import Period
from explorer.errors import LexidriftError
from explorer.network.view import PERIOD_NAMES
from explorer.results import Command, Result
from explorer.wording import counted, distinct

# A command names a list up to this long, and a file in place of a longer one.
_LONGEST_NAMED = 60
# These came after the others, whose places programs may rely on.
_LAST = ("estimate", "p", "leans_on", *EXPLANATION)
_EXPLAINED = {
    "looks_like": ("Looks like", "A guess at the kind of shift. Open the row, and read its sentences."),
    "shift": ("From → to", "The words that stand by it in one period, and not in the other"),
    "holds": ("Holds", "Whether it is still found with the split moved, and without its largest source"),
}


@dataclass(frozen=True, kw_only=True)
class Ranking(Result):
    #: Every word, and those that the listing shows.
    rows: pl.DataFrame
    listed: pl.DataFrame
    #: The heading and a line of help for each column that people see.
    columns: dict[str, tuple[str, str]]
    periods: tuple[Period, Period]
    wording: Wording
    #: A changed word has a value above `cut` in the column `measured`.
    measured: str
    cut: float
    #: How many words have no score because they are names.
    names: int
    scoring: Scoring
    #: The scorer and its model, in words.
    method: str
    #: Where the split was moved to, to see whether each change survives.
    moved_splits: Sequence[int]

    def table(self) -> pl.DataFrame:
        return self.listed

    def headed(self) -> pl.DataFrame:
        headings = {name: heading for name, (heading, _) in self.columns.items()}
        return self.worded(self.listed).select(*headings).rename(headings)

    def worded(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Some of `rows`, with their explanations as people read them."""
        if "looks_like" not in rows:
            return rows
        return rows.with_columns(pl.col("looks_like").replace(self.wording.kinds), **_in_words())


def _in_words() -> dict[str, pl.Expr]:
    sides, split, source = ("from_words", "to_words"), pl.col("survives_split"), pl.col("survives_source")
    failures = (
        pl.when(~split).then(pl.lit("if the split moves")),
        pl.when(~source).then(pl.lit("without its largest source")),
    )
    return {
        "shift": pl.when(pl.any_horizontal(pl.col(sides).is_not_null())).then(
            pl.concat_str((pl.col(side).fill_null("…") for side in sides), separator=" → ")
        ),
        "holds": pl.when(~split | ~source)
        .then("not " + pl.concat_str(failures, separator=", nor ", ignore_nulls=True))
        .when(split | source)
        .then(pl.lit("yes")),
    }


@dataclass(frozen=True)
class Scores:
    """Scores before any decision, so that a cut-off can move without scoring again."""

    #: A row a word. `passed` says whether chance is ruled out.
    rows: pl.DataFrame
    periods: tuple[Period, Period]
    wording: Wording
    #: With its rule filled in, and the cut-off that this gives.
    scoring: Scoring
    cut: float
    targets: Sequence[str] | None
    names: int
    model: str | None
    moved_splits: Sequence[int]

    def decided(
        self, threshold: float | None, listing: Listing, reviews: Mapping[str, str] | None = None
    ) -> Ranking:
        """By the rule of the scoring, or at a cut-off of the user's own. `reviews` has the reader's own decisions."""
        scoring, cut = self.scoring, self.cut if threshold is None else threshold
        if scoring.rule == "test":
            measured, changed = "estimate", (pl.col("estimate") > cut) & pl.col("passed")
            meaning = f"a distance above {cut:.2g} that is unlikely to be chance"
        else:
            measured, changed, meaning = "score", pl.col("score") > cut, f"a score above {cut:.3g}, untested"
            scoring = (
                scoring if threshold is None else replace(scoring, rule="threshold", threshold=threshold)
            )
        changed = pl.when(pl.col("score").is_not_null()).then(changed.fill_null(False).cast(pl.Int8))
        rows = self.rows.select(
            "word",
            "score",
            changed.alias("changed"),
            pl.exclude("word", "score", "passed", *_LAST),
            *(name for name in _LAST if name in self.rows),
            verdict=changed.replace_strict(dict(enumerate(self.wording.labels)), default=pl.col("reason")),
            rule=pl.lit(scoring.rule),
            review=pl.col("word").replace_strict(reviews or {}, default=None, return_dtype=pl.String),
            scorer=pl.lit(scoring.scorer),
            model=pl.lit(self.model, pl.String),
        )
        options, is_long = (
            replace(scoring, threshold=threshold).options(),
            len(self.targets or ()) > _LONGEST_NAMED,
        )
        options += [
            *(scoring.training.options() if SCORERS[scoring.scorer].trains else []),
            *listing.options(),
        ]
        options += [("targets", "TARGETS")] * is_long
        tally = f"{rows['changed'].sum():,} of {counted(rows['score'].count(), 'word')}"
        method = scored_by(scoring.scorer, self.model)
        return Ranking(
            title=f"{tally} {self.wording.of_words}",
            verdict=f"By the rule “{RULES[str(scoring.rule)]}”, that means {meaning}. {method}",
            command=Command("score", [] if is_long else self.targets or [], options),
            rows=rows,
            listed=_listed(rows, listing),
            columns=self._columns(rows),
            periods=self.periods,
            wording=self.wording,
            measured=measured,
            cut=cut,
            names=self.names,
            scoring=self.scoring,
            method=method,
            moved_splits=self.moved_splits,
        )

    def _columns(self, rows: pl.DataFrame) -> dict[str, tuple[str, str]]:
        columns = {"word": ("Word", ""), "verdict": ("Verdict", "")}
        if rows["review"].count():
            columns["review"] = ("Your review", "Whether you confirmed or dismissed it")
        columns |= _EXPLAINED if "looks_like" in rows else {}
        columns["score"] = ("Score", "Higher is more change")
        own = {**SCORERS[self.scoring.scorer].columns, **ESTIMATE}
        columns |= {name: described for name, described in own.items() if name in self.rows}
        for side, label in zip(PERIOD_NAMES, distinct(each.label for each in self.periods), strict=True):
            columns[f"{side}_sentences"] = (
                f"Uses, {label}",
                "Sentences that hold the word, with reprints counted once",
            )
        if self.rows["leans_on"].count():
            columns["leans_on"] = ("Leans on", "One voice that has most of the word's uses in a period")
        return columns


def _listed(rows: pl.DataFrame, listing: Listing) -> pl.DataFrame:
    changed = pl.col("changed")
    shown = {
        "scored": changed.is_not_null(),
        "changed": changed == 1,
        "unchanged": changed == 0,
        "unscored": changed.is_null(),
        **{review: pl.col("review") == review for review in REVIEWS},
    }
    holds = pl.col("word").str.to_lowercase().str.contains(listing.find.strip().lower(), literal=True)
    rows = rows.filter(shown.get(listing.show, True), holds)
    if listing.looks_like:
        if "looks_like" not in rows:
            raise LexidriftError(
                "Only the test rule says what a shift looks like. Leave out the rule or the kind."
            )
        rows = rows.filter(looks_like=listing.looks_like)
    if listing.by:
        keys = {name: pl.col(name) for name in rows.columns} | {"word": pl.col("word").str.to_lowercase()}
        keys |= _in_words() if "looks_like" in rows else {}
        if listing.by not in keys:
            raise LexidriftError(
                f"There is no column “{listing.by}” to sort by. The choices are: {', '.join(rows.columns)}."
            )
        rows = rows.sort(
            keys[listing.by], descending=not listing.ascending, nulls_last=True, maintain_order=True
        )
    return rows[: listing.limit]
