"""The ranking of words: attestation first, then a scorer, then a rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.rules import FALSE_DISCOVERY_RATE, LEAST_EFFECT, gap_cut, mean_cut
from explorer.change.scorers import DEFAULT_SCORER, SCORERS
from explorer.change.scorers.task import Task
from explorer.change.scoring import MEAN_RANKS, Listing, Scoring
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve, singles, word_numbers
from explorer.errors import LexidriftError
from explorer.network.view import PERIOD_NAMES
from explorer.progress import Progress, part
from explorer.results import Command, Result
from explorer.wording import counted, distinct

# A mean says nothing about a shorter list.
_SHORTEST_LIST = 4
# A command names a list up to this long, and a file in place of a longer one.
_LONGEST_NAMED = 60
VERDICT = pl.col("changed").replace_strict({0: "not changed", 1: "changed"}, default=pl.col("reason"))


@dataclass(frozen=True, kw_only=True)
class Ranking(Result):
    #: Every word, and those that the listing shows.
    rows: pl.DataFrame
    listed: pl.DataFrame
    #: The heading and a line of help for each column that people see.
    columns: dict[str, tuple[str, str]]
    periods: tuple[Period, Period]
    #: A changed word's score is above this.
    cut: float
    #: How many words have no score because they are names.
    names: int

    def table(self) -> pl.DataFrame:
        return self.listed

    def headed(self) -> pl.DataFrame:
        headings = {name: heading for name, (heading, _) in self.columns.items()}
        return self.listed.with_columns(verdict=VERDICT).select(*headings).rename(headings)


@dataclass(frozen=True)
class Scores:
    """Scores before any decision, so that a cut-off can move without scoring again."""

    #: A row a word. `tested` says whether the default scorer's test stands behind a change.
    rows: pl.DataFrame
    periods: tuple[Period, Period]
    #: With its rule filled in.
    scoring: Scoring
    targets: Sequence[str] | None
    names: int

    def decided(self, threshold: float | None, listing: Listing) -> Ranking:
        """By the rule of the scoring, or at a cut-off of the user's own."""
        scoring, scorer = self.scoring, SCORERS[self.scoring.scorer]
        cut = self._cut() if threshold is None else threshold
        changed = (pl.col("score") > cut) & pl.col("tested")
        changed = pl.when(pl.col("score").is_not_null()).then(changed.cast(pl.Int8))
        rows = self.rows.select(
            "word", "score", changed.alias("changed"), pl.exclude("word", "score", "tested")
        )
        tested = ""
        if scoring.rule == "test":
            tested = (
                ", and a difference that is unlikely to be chance"
                if scorer.tests
                else ", and a change by the network scorer too, since this one has no test of its own"
            )
        elif threshold is not None:
            scoring = replace(scoring, rule="threshold", threshold=threshold)
        options = replace(scoring, threshold=threshold).options()
        is_long = len(self.targets or ()) > _LONGEST_NAMED
        options += [*(scoring.training.options() if scorer.trains else []), *listing.options()]
        options += [("targets", "TARGETS")] * is_long
        earlier, later = self.periods
        columns = {
            "word": ("Word", ""),
            "verdict": ("Verdict", ""),
            "score": ("Score", "Higher is more change"),
        }
        columns |= {name: described for name, described in scorer.columns.items() if name in rows}
        for side, label in zip(PERIOD_NAMES, distinct(each.label for each in self.periods), strict=True):
            columns[f"{side}_sentences"] = (f"Uses, {label}", "Sentences that hold the word")
        verb = (
            f"differ between {earlier.label} and" if earlier.is_group else f"changed from {earlier.label} to"
        )
        tally = f"{rows['changed'].sum():,} of {counted(rows['score'].count(), 'word')}"
        return Ranking(
            title=f"{tally} {verb} {later.label}",
            verdict=f"Changed means a score above {cut:.3g}{tested}.",
            command=Command("score", [] if is_long else self.targets or [], options),
            rows=rows,
            listed=_listed(rows, listing),
            columns=columns,
            periods=self.periods,
            cut=cut,
            names=self.names,
        )

    def _cut(self) -> float:
        if not len(scores := self.rows["score"].drop_nulls().to_numpy()):
            return 0
        if self.scoring.rule == "test" and SCORERS[self.scoring.scorer].tests:
            return LEAST_EFFECT
        return gap_cut(scores) if self.scoring.rule in ("gap", MEAN_RANKS) else mean_cut(scores)


def _listed(rows: pl.DataFrame, listing: Listing) -> pl.DataFrame:
    changed = pl.col("changed")
    shown = {
        "scored": changed.is_not_null(),
        "changed": changed == 1,
        "unchanged": changed == 0,
        "unscored": changed.is_null(),
    }
    holds = pl.col("word").str.to_lowercase().str.contains(listing.find.strip().lower(), literal=True)
    rows = rows.filter(shown.get(listing.show, True), holds)
    if listing.by:
        if listing.by not in (choices := [*rows.columns, "verdict"]):
            raise LexidriftError(
                f"There is no column “{listing.by}” to sort by. The choices are: {', '.join(choices)}."
            )
        key = {"verdict": VERDICT, "word": pl.col("word").str.to_lowercase()}.get(
            listing.by, pl.col(listing.by)
        )
        rows = rows.sort(key, descending=not listing.ascending, nulls_last=True, maintain_order=True)
    return rows[: listing.limit]


def score_words(
    corpus: Corpus, targets: Sequence[str] | None, scoring: Scoring, progress: Progress
) -> Scores:
    """Score `targets` in their order or, with None, the whole vocabulary from the most changed down."""
    periods = timeline(corpus).ends(scoring.when)
    if not all(period.tokens for period in periods):
        raise LexidriftError("All of this corpus is from one period, so there is no change to score.")
    asked, words = _asked(corpus, targets)
    attested = _attested(corpus, words, periods, scoring)
    is_name = pl.Series(
        corpus.vocabulary.is_name[word_numbers(words)] & (targets is None and not scoring.names)
    )
    names = int((is_name & attested["withheld"].is_null()).sum())
    attested = attested.with_columns(pl.col("withheld").fill_null(pl.when(is_name).then(pl.lit("a name"))))
    scoring = replace(scoring, rule=_rule(scoring, targets))
    eligible = attested.filter(pl.col("withheld").is_null())["id"]
    task = Task(
        corpus,
        periods,
        [words[number] for number in eligible],
        None if targets is None else words,
        scoring,
        progress,
    )
    scores = _scores(task).with_columns(id=eligible)
    progress("Done", 1)
    joined = asked.join(scores, "id", "left", maintain_order="left").join(
        attested, "id", "left", maintain_order="left"
    )
    missing = pl.when(pl.col("id").is_null()).then(pl.lit("not in the corpus"))
    table = joined.select(
        pl.exclude("id", "reason", "withheld"), reason=pl.coalesce(missing, "withheld", "reason")
    )
    if targets is None:
        table = table.sort("score", descending=True, nulls_last=True, maintain_order=True)
    return Scores(table, periods, scoring, targets, names)


def _asked(corpus: Corpus, targets: Sequence[str] | None) -> tuple[pl.DataFrame, list[Target]]:
    """Each `word` as it was asked for, with the `id` of what it names among the distinct targets."""
    if targets is None:
        ids = np.flatnonzero(corpus.vocabulary.is_context)
        return pl.DataFrame(
            {"word": corpus.vocabulary.words.gather(ids), "id": np.arange(len(ids))}
        ), singles(corpus, ids)
    numbers: dict[Target, int] = {}
    rows: list[tuple[str, int | None, str | None]] = []
    for query in dict.fromkeys(targets):
        try:
            target = resolve(corpus, query)
            rows.append((query, numbers.setdefault(target, len(numbers)), target.label))
        except LexidriftError:
            rows.append((query, None, None))
    table = pl.DataFrame(rows, {"word": pl.String, "id": pl.Int64, "scored_as": pl.String}, orient="row")
    return table if (table["word"] != table["scored_as"]).any() else table.drop("scored_as"), list(numbers)


def _attested(
    corpus: Corpus, words: Sequence[Target], periods: Sequence[Period], scoring: Scoring
) -> pl.DataFrame:
    attested = attest(corpus, words, periods, scoring.min_sentences)
    rates = attested.sentences * 1e6 / [period.tokens for period in periods]
    return pl.DataFrame(
        {
            "id": np.arange(len(words)),
            "earlier_sentences": attested.sentences[:, 0],
            "later_sentences": attested.sentences[:, 1],
            "frequency_shift": rates[:, 1] - rates[:, 0],
            "withheld": pl.Series(attested.reasons, dtype=pl.String),
        }
    )


def _rule(scoring: Scoring, targets: Sequence[str] | None) -> str:
    if scoring.rule:
        return scoring.rule
    if scoring.threshold is not None:
        return "threshold"
    as_published = SCORERS[scoring.scorer].published and len(targets or ()) >= _SHORTEST_LIST
    return "mean" if as_published else "test"


def _scores(task: Task) -> pl.DataFrame:
    if not len(task.words):
        return pl.DataFrame(schema={"score": pl.Float64, "reason": pl.String, "tested": pl.Boolean})
    scorer = SCORERS[task.scoring.scorer]
    if task.scoring.rule != "test":
        return scorer.score(task).with_columns(tested=True)
    significant = (pl.col("q") <= FALSE_DISCOVERY_RATE).fill_null(False)
    if scorer.tests:
        return scorer.score(task).with_columns(tested=significant)
    # The papers' scorers have no test of their own, and their mean rule would flag half of a vocabulary.
    scores = scorer.score(replace(task, progress=part(task.progress, 0, 0.9)))
    default = DEFAULT_SCORER.score(replace(task, progress=part(task.progress, 0.9, 1)))
    return scores.hstack(default.select(tested=significant & (pl.col("score") > LEAST_EFFECT)))
