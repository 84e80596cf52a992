"""The ranking of words: attestation first, then a scorer, then a rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.misreadings import misread_in
from explorer.change.rules import MARGIN, TIMES_ORDINARY, UNCHANGED_SHARE, gap_cut, mean_cut, passes
from explorer.change.scorers import DEFAULT_SCORER, ESTIMATE, SCORERS
from explorer.change.scorers.company import ordinary
from explorer.change.scorers.task import Task
from explorer.change.scoring import MEAN_RANKS, RULES, Listing, Scoring
from explorer.change.wording import Wording, wording_of
from explorer.corpus.periods import Period, timeline
from explorer.corpus.sources import Sources, counted_tokens, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve, singles, word_numbers
from explorer.errors import LexidriftError
from explorer.network.view import PERIOD_NAMES
from explorer.progress import Progress, part
from explorer.results import Command, Result
from explorer.wording import counted, distinct

# A command names a list up to this long, and a file in place of a longer one.
_LONGEST_NAMED = 60
# These came after the others, whose places programs may rely on.
_LAST = ("estimate", "p", "leans_on")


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

    def table(self) -> pl.DataFrame:
        return self.listed

    def headed(self) -> pl.DataFrame:
        headings = {name: heading for name, (heading, _) in self.columns.items()}
        return self.listed.select(*headings).rename(headings)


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

    def decided(self, threshold: float | None, listing: Listing) -> Ranking:
        """By the rule of the scoring, or at a cut-off of the user's own."""
        scoring, cut = self.scoring, self.cut if threshold is None else threshold
        if scoring.rule == "test":
            measured, changed = "estimate", (pl.col("estimate") > cut) & pl.col("passed")
            meaning = f"a distance above {cut:.2f} that is unlikely to be chance"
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
        return Ranking(
            title=f"{tally} {self.wording.of_words.format(*(each.label for each in self.periods))}",
            verdict=f"By the rule “{RULES[str(scoring.rule)]}”, that means {meaning}.",
            command=Command("score", [] if is_long else self.targets or [], options),
            rows=rows,
            listed=_listed(rows, listing),
            columns=self._columns(),
            periods=self.periods,
            wording=self.wording,
            measured=measured,
            cut=cut,
            names=self.names,
        )

    def _columns(self) -> dict[str, tuple[str, str]]:
        columns = {
            "word": ("Word", ""),
            "verdict": ("Verdict", ""),
            "score": ("Score", "Higher is more change"),
        }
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
    }
    holds = pl.col("word").str.to_lowercase().str.contains(listing.find.strip().lower(), literal=True)
    rows = rows.filter(shown.get(listing.show, True), holds)
    if listing.by:
        if listing.by not in rows:
            raise LexidriftError(
                f"There is no column “{listing.by}” to sort by. The choices are: {', '.join(rows.columns)}."
            )
        key = pl.col("word").str.to_lowercase() if listing.by == "word" else pl.col(listing.by)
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
    sources = sources_of(corpus, periods, scoring.voice)
    attested = _attested(words, sources, scoring)
    is_name = pl.Series(
        corpus.vocabulary.is_name[word_numbers(words)] & (targets is None and not scoring.names)
    )
    names = int((is_name & attested["withheld"].is_null()).sum())
    attested = attested.with_columns(pl.col("withheld").fill_null(pl.when(is_name).then(pl.lit("a name"))))
    scoring = replace(scoring, rule=scoring.rule or ("test" if scoring.threshold is None else "threshold"))
    eligible = attested.filter(pl.col("withheld").is_null())
    task = Task(
        corpus,
        periods,
        [words[number] for number in eligible["id"]],
        None if targets is None else words,
        scoring,
        progress,
    )
    fewer = eligible.select("earlier_sentences", "later_sentences").min_horizontal().to_numpy()
    scores = _examined(task, _scores(task), fewer).with_columns(id=eligible["id"])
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
    return Scores(table, periods, wording_of(sources), scoring, _cut(task, table["score"]), targets, names)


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


def _attested(words: Sequence[Target], sources: Sequence[Sources], scoring: Scoring) -> pl.DataFrame:
    attested = attest(words, sources, scoring.min_sentences)
    rates = attested.sentences * 1e6 / [counted_tokens(each.corpus, each.period) for each in sources]
    return pl.DataFrame(
        {
            "id": np.arange(len(words)),
            "earlier_sentences": attested.sentences[:, 0],
            "later_sentences": attested.sentences[:, 1],
            "frequency_shift": rates[:, 1] - rates[:, 0],
            "withheld": pl.Series(attested.reasons, dtype=pl.String),
        }
    )


def _scores(task: Task) -> pl.DataFrame:
    if not len(task.words):
        return pl.DataFrame(
            schema={"score": pl.Float64, "reason": pl.String} | dict.fromkeys((*ESTIMATE, "p"), pl.Float64)
        )
    scorer = SCORERS[task.scoring.scorer]
    if task.scoring.rule != "test" or scorer is DEFAULT_SCORER:
        return scorer.score(task)
    # The other scorers order the words, but have no test to decide by.
    scores = scorer.score(replace(task, progress=part(task.progress, 0, 0.9)))
    tested = DEFAULT_SCORER.score(replace(task, progress=part(task.progress, 0.9, 1)))
    return scores.hstack(tested.select(*ESTIMATE, "p"))


def _least_distance(task: Task) -> float:
    usual = ordinary(task.corpus, task.periods, task.scoring.voice).estimate
    return round(TIMES_ORDINARY * usual + MARGIN, 2)


def _cut(task: Task, scores: pl.Series) -> float:
    if task.scoring.rule == "test":
        return _least_distance(task)
    if not len(values := scores.drop_nulls().to_numpy()):
        return 0
    return gap_cut(values) if task.scoring.rule in ("gap", MEAN_RANKS) else mean_cut(values)


def _examined(task: Task, scores: pl.DataFrame, sentences: np.ndarray) -> pl.DataFrame:
    """Adds whether each word `passed` the test, and what that `leans_on`. Misreadings can take its score away."""
    passed = passes(scores["p"].to_numpy(), sentences) if "p" in scores else np.zeros(len(scores), bool)
    if SCORERS[task.scoring.scorer] is DEFAULT_SCORER:
        changed = pl.Series(passed) & (scores["estimate"] > _least_distance(task))
        scores = scores.with_columns(pl.col("score") * pl.when(changed).then(1).otherwise(UNCHANGED_SHARE))
    rows, periods = np.flatnonzero(passed), task.sources
    words = [task.words[row] for row in rows.tolist()]
    blank = pl.repeat(None, len(scores), dtype=pl.String, eager=True)
    leanings = [
        " and ".join(filter(None, (each.leaning(word.sentences(task.corpus)) for each in periods))) or None
        for word in words
    ]
    misread = blank.clone().scatter(rows, pl.Series(misread_in(words, periods), dtype=pl.String))
    figures = pl.when(misread.is_null()).then(pl.exclude("reason"))
    return scores.with_columns(
        passed=passed, leans_on=blank.scatter(rows, pl.Series(leanings, dtype=pl.String))
    ).with_columns(figures, reason=pl.coalesce("reason", "often a misreading in " + misread))
