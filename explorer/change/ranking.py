"""The table of scores: evidence first, then a scorer, then a rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.rules import FALSE_DISCOVERY_RATE, LEAST_EFFECT, gap_cut, mean_cut
from explorer.change.scorers.aligned import embedding_scores
from explorer.change.scorers.company import network_scores
from explorer.change.scorers.consensus import consensus_scores
from explorer.change.scorers.resistance import path_scores, resistance_scores
from explorer.change.scorers.task import Task
from explorer.change.scoring import Scoring
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve, singles, word_numbers
from explorer.errors import LexidriftError
from explorer.progress import Progress, part

SCORERS: dict[str, Callable[[Task], pl.DataFrame]] = {
    "network": network_scores,
    "consensus": consensus_scores,
    "procrustes": embedding_scores,
    "cca": embedding_scores,
    "resistance": resistance_scores,
    "path": path_scores,
}
NAME = "a name"
# A mean says nothing about a shorter list.
_SHORTEST_LIST = 4


@dataclass(frozen=True)
class Ranking:
    """Scores before any decision, so that a cut-off can move without scoring again.

    `table` has a row a word. Its column `tested` says whether the default scorer's test stands behind a change.
    """

    table: pl.DataFrame
    scoring: Scoring
    rule: str

    def cut(self, threshold: float | None = None) -> float:
        scores = self.table["score"].drop_nulls().to_numpy()
        if threshold is not None or not len(scores):
            return threshold or 0.0
        if self.rule == "test" and self.scoring.method == "network":
            return LEAST_EFFECT
        return gap_cut(scores) if self.rule in ("gap", "ranking") else mean_cut(scores)

    def rule_options(self, threshold: float | None) -> list[tuple[str, Any]]:
        """The options of `score` that give the decisions of this ranking at `threshold`."""
        by_hand = threshold is not None and self.rule != "test"
        return [("rule", "threshold" if by_hand else self.rule), ("threshold", threshold)]

    def decided(self, threshold: float | None = None) -> pl.DataFrame:
        changed = (pl.col("score") > self.cut(threshold)) & pl.col("tested")
        changed = pl.when(pl.col("score").is_not_null()).then(changed.cast(pl.Int8))
        return self.table.select(
            "word", "score", changed.alias("changed"), pl.exclude("word", "score", "tested")
        )


def rank_words(
    corpus: Corpus,
    periods: tuple[Period, Period],
    targets: Sequence[str] | None,
    scoring: Scoring,
    progress: Progress,
) -> Ranking:
    """Score `targets` in their order or, with None, rank the whole vocabulary."""
    if not all(period.tokens for period in periods):
        raise LexidriftError("All of this corpus is from one period, so there is no change to score.")
    asked, words = _asked(corpus, targets)
    evidence = _evidence(corpus, words, periods, scoring, names=scoring.names or targets is not None)
    rule = _rule(scoring, targets)
    eligible = evidence.filter(pl.col("withheld").is_null())["id"]
    task = Task(
        corpus,
        periods,
        [words[number] for number in eligible],
        None if targets is None else words,
        scoring,
        progress,
    )
    scores = _scores(task, rule).with_columns(id=eligible)
    progress("Done", 1)
    joined = asked.join(scores, "id", "left", maintain_order="left").join(
        evidence, "id", "left", maintain_order="left"
    )
    missing = pl.when(pl.col("id").is_null()).then(pl.lit("not in the corpus"))
    table = joined.select(
        pl.exclude("id", "reason", "withheld"), reason=pl.coalesce(missing, "withheld", "reason")
    )
    if targets is None:
        table = table.sort("score", descending=True, nulls_last=True, maintain_order=True)
    return Ranking(table, scoring, rule)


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


def _evidence(
    corpus: Corpus, words: Sequence[Target], periods: Sequence[Period], scoring: Scoring, *, names: bool
) -> pl.DataFrame:
    attested = attest(corpus, words, periods, scoring.min_sentences)
    rates = attested.sentences * 1e6 / [period.tokens for period in periods]
    table = pl.DataFrame(
        {
            "id": np.arange(len(words)),
            "earlier_sentences": attested.sentences[:, 0],
            "later_sentences": attested.sentences[:, 1],
            "frequency_shift": rates[:, 1] - rates[:, 0],
            "withheld": pl.Series(attested.reasons, dtype=pl.String),
        }
    )
    is_name = pl.Series(corpus.vocabulary.is_name[word_numbers(words)] & (not names))
    return table.with_columns(pl.col("withheld").fill_null(pl.when(is_name).then(pl.lit(NAME))))


def _rule(scoring: Scoring, targets: Sequence[str] | None) -> str:
    if scoring.rule:
        return scoring.rule
    if scoring.threshold is not None:
        return "threshold"
    as_published = scoring.method not in ("network", "consensus") and len(targets or ()) >= _SHORTEST_LIST
    return "mean" if as_published else "test"


def _scores(task: Task, rule: str) -> pl.DataFrame:
    if not len(task.words):
        return pl.DataFrame(schema={"score": pl.Float64, "reason": pl.String, "tested": pl.Boolean})
    scorer = SCORERS[task.scoring.method]
    if rule != "test":
        return scorer(task).with_columns(tested=True)
    significant = (pl.col("q") <= FALSE_DISCOVERY_RATE).fill_null(False)
    if scorer is network_scores:
        return scorer(task).with_columns(tested=significant)
    # The papers' scorers have no test of their own, and their mean rule would flag half of a vocabulary.
    scores = scorer(replace(task, progress=part(task.progress, 0, 0.9)))
    default = network_scores(replace(task, progress=part(task.progress, 0.9, 1)))
    return scores.hstack(default.select(tested=significant & (pl.col("score") > LEAST_EFFECT)))
