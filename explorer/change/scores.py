"""Scoring words: attestation first, then a scorer, its test, and what explains each change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.encoder.models import Model
from explorer.change.explaining.findings import explained
from explorer.change.explaining.sturdiness import moved_splits
from explorer.change.misreadings import misread_in
from explorer.change.ranking import Scores
from explorer.change.rules import gap_cut, has_changed, mean_cut, passes, q_values
from explorer.change.scorers import ESTIMATE, SCORERS
from explorer.change.scorers.judge import Judge, judged
from explorer.change.scorers.task import Task
from explorer.change.scoring import MEAN_RANKS, Scoring
from explorer.change.wording import wording_of
from explorer.corpus.comparison import CONTEXT
from explorer.corpus.periods import timeline
from explorer.corpus.sources import Sources, counted_tokens, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve, singles, word_numbers
from explorer.errors import LexidriftError, UnknownWordError
from explorer.progress import Progress, part, silent

UNREAD = "not read yet"
_NO_FIGURES = dict.fromkeys(("score", *ESTIMATE, "p"), pl.Float64) | {"reason": pl.String}


def score_words(
    corpus: Corpus,
    targets: Sequence[str] | None,
    scoring: Scoring,
    progress: Progress = silent,
    *,
    explain: bool = True,
    most_read: int | None = None,
    so_far: Callable[[Scores], None] | None = None,
) -> Scores:
    """Score `targets` in their order or, with None, the whole vocabulary from the most changed down.

    While the encoder reads, `so_far` is given the scores that are ready.
    """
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
    chosen = [words[number] for number in eligible["id"]]
    task = Task(corpus, periods, chosen, None if targets is None else words, scoring, progress, most_read)
    sentences = eligible.select("earlier_sentences", "later_sentences").to_numpy()
    scorer, model = SCORERS[scoring.scorer], Model(scoring.model).label if scoring.scorer == CONTEXT else None
    progress("Placing words", 0)
    judge = scorer.judging(task) if scoring.rule == "test" or not scorer.function else None

    def assembled(parts: list[pl.DataFrame]) -> Scores:
        table = _table(asked, attested, pl.concat(parts))
        if targets is None:
            table = table.sort("score", descending=True, nulls_last=True, maintain_order=True)
        cut = judge.cut if judge and scoring.rule == "test" else _untested_cut(scoring, table["score"])
        wording = wording_of(sources, bool(judge and judge.reads_meaning))
        return Scores(table, periods, wording, scoring, cut, targets, names, model, moved_splits(task))

    parts: list[pl.DataFrame] = []
    for rows in judge.stages(task) if judge else [np.arange(len(chosen))]:
        # A stage among several reports through its reading.
        own = replace(
            task,
            words=[chosen[row] for row in rows.tolist()],
            progress=progress if len(rows) == len(chosen) and not model else silent,
        )
        parts.append(
            _examined(own, judge, sentences[rows], explain).with_columns(id=eligible["id"].gather(rows))
        )
        if so_far and model:
            so_far(assembled(parts))
    progress("Done", 1)
    return assembled(parts)


def _asked(corpus: Corpus, targets: Sequence[str] | None) -> tuple[pl.DataFrame, list[Target]]:
    """Each `word` as it was asked for, with the `id` of what it names among the distinct targets."""
    if targets is None:
        ids = np.flatnonzero(corpus.vocabulary.is_context)
        return pl.DataFrame(
            {"word": corpus.vocabulary.words.gather(ids), "id": np.arange(len(ids))}
        ).with_columns(refused=pl.lit(None, pl.String)), singles(corpus, ids)
    numbers: dict[Target, int] = {}
    rows: list[tuple[str, int | None, str | None, str | None]] = []
    for query in dict.fromkeys(targets):
        try:
            target = resolve(corpus, query)
            rows.append((query, numbers.setdefault(target, len(numbers)), target.label, None))
        except LexidriftError as error:
            rows.append(
                (
                    query,
                    None,
                    None,
                    "not in the corpus" if isinstance(error, UnknownWordError) else str(error),
                )
            )
    table = pl.DataFrame(
        rows, {"word": pl.String, "id": pl.Int64, "scored_as": pl.String, "refused": pl.String}, orient="row"
    )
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


def _table(asked: pl.DataFrame, attested: pl.DataFrame, scores: pl.DataFrame) -> pl.DataFrame:
    if "p" in scores:
        scores = scores.with_columns(q=pl.Series(q_values(scores["p"].to_numpy()), nan_to_null=True))
    joined = asked.join(scores, "id", "left", maintain_order="left").join(
        attested, "id", "left", maintain_order="left"
    )
    unread = pl.when(pl.col("passed").is_null()).then(pl.lit(UNREAD))
    return joined.select(
        pl.exclude("id", "reason", "withheld", "refused"),
        reason=pl.coalesce("refused", "withheld", unread, "reason"),
    )


def _untested_cut(scoring: Scoring, scores: pl.Series) -> float:
    if not len(values := scores.drop_nulls().to_numpy()):
        return 0
    return gap_cut(values) if scoring.rule in ("gap", MEAN_RANKS) else mean_cut(values)


def _figures(task: Task, judge: Judge | None) -> pl.DataFrame:
    scorer = SCORERS[task.scoring.scorer]
    if not len(task.words):
        return pl.DataFrame(schema=_NO_FIGURES | {"company_changed": pl.Boolean})
    if judge is None:
        return scorer.score(task)
    if not scorer.function:
        return judged(judge, task.words, part(task.progress, 0.4, 0.9))
    # The other scorers order the words, but have no test to decide by.
    scores = scorer.score(replace(task, progress=part(task.progress, 0, 0.9)))
    return scores.hstack(judged(judge, task.words, part(task.progress, 0.9, 1)).drop("score", "reason"))


def _examined(task: Task, judge: Judge | None, sentences: np.ndarray, explain: bool) -> pl.DataFrame:
    """Adds whether each word `passed` the test, what that `leans_on`, and what explains it."""
    scores = _figures(task, judge)
    blank = pl.repeat(None, len(scores), dtype=pl.String, eager=True)
    if judge is None:
        return scores.with_columns(passed=False, leans_on=blank)
    passed = passes(scores["p"].to_numpy(), sentences.min(axis=1))
    rows, words = np.flatnonzero(passed), list(compress(task.words, passed))
    leanings = [
        " and ".join(filter(None, (each.leaning(word.sentences(task.corpus)) for each in judge.sources)))
        or None
        for word in words
    ]
    misread = blank.clone().scatter(rows, pl.Series(misread_in(words, judge.sources), dtype=pl.String))
    # Misreadings can take a word's score away.
    scores = scores.with_columns(
        pl.when(misread.is_null()).then(pl.exclude("reason")),
        reason=pl.coalesce("reason", "often a misreading in " + misread),
    ).with_columns(passed=passed, leans_on=blank.scatter(rows, pl.Series(leanings, dtype=pl.String)))
    changed = has_changed(scores, sentences.min(axis=1), judge.cut)
    shifted = (changed | passed & scores["company_changed"].fill_null(False).to_numpy()) & explain
    own = replace(task, words=list(compress(task.words, shifted)))
    found = explained(own, judge, scores.filter(shifted), changed[shifted], sentences[shifted])
    places = pl.select(pl.when(pl.Series(shifted)).then(pl.Series(np.cumsum(shifted) - 1))).to_series()
    scores = scores.drop("company_changed").hstack(found.select(pl.all().gather(places)))
    if SCORERS[task.scoring.scorer].function:
        return scores
    return scores.with_columns(
        judge.ordering(pl.col("score"), pl.Series(changed), pl.col("looks_like")).alias("score")
    )
