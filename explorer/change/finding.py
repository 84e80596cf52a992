"""A word's finding, opened: what it says in words, and a typical sentence of each side."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.change.explaining.surroundings import Surroundings, telling_words
from explorer.change.ranking import Ranking
from explorer.change.scorers import SCORERS
from explorer.change.scorers.judge import Judge
from explorer.change.scorers.task import Task
from explorer.change.scoring import Scoring
from explorer.change.uses.placed import Uses
from explorer.change.verdict import verdict_in, verdict_on
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import Judging
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve
from explorer.results import Command

#: Shorter sentences say too little, and longer ones are not read.
_GOOD_LENGTH = (8, 35)


@dataclass(frozen=True)
class Finding:
    #: As the ranking spells it.
    word: str
    target: Target
    periods: tuple[Period, Period]
    title: str
    verdict: str
    #: The words that stand by it, and a typical sentence, in each period. A word with no score has no sentences.
    company: tuple[str | None, str | None]
    sentences: list[int]
    command: Command
    review: str | None


def finding_in(corpus: Corpus, ranking: Ranking, word: str) -> Finding:
    row, target = (
        ranking.worded(ranking.rows.filter(pl.col("word") == word)).row(0, named=True),
        resolve(corpus, word),
    )
    verdict, lines = verdict_in(ranking, row), []
    if kind := row.get("looks_like"):
        lines.append(
            f"It looks like {kind}." if verdict.changed else f"Its company changed, which looks like {kind}."
        )
    splits = " or ".join(map(str, ranking.moved_splits))
    for column, trial in (
        ("survives_split", f"with the split at {splits}"),
        ("survives_source", "without its largest source"),
    ):
        if (holds := row.get(column)) is not None:
            lines.append(f"It {'holds' if holds else 'does not hold'} {trial}.")
    judge = SCORERS[ranking.scoring.scorer].judging(
        Task(corpus, ranking.periods, [target], None, ranking.scoring)
    )
    return Finding(
        word,
        target,
        ranking.periods,
        f"“{word}” {verdict.words}",
        " ".join([*lines, f"{verdict.figures}." * bool(verdict.figures)]).strip(),
        (row.get("from_words"), row.get("to_words")),
        [] if row["score"] is None else _typical_sentences(corpus, judge, judge.uses([target])),
        ranking.command,
        row["review"],
    )


@dataclass(frozen=True)
class Glimpse:
    """What can be shown of a word at once: the words that stand by it, and a sentence, in each period that has any."""

    company: tuple[str | None, ...]
    sentences: list[int | None]


@remembered
def glimpse_of(corpus: Corpus, target: Target, judging: Judging) -> Glimpse:
    periods = timeline(corpus).ends(judging.when)
    if not verdict_on(corpus, target, judging).figures:
        held = (evenly(period.select(corpus, target.sentences(corpus)), 200) for period in periods)
        return Glimpse(
            (None, None), [_readable(corpus, own, np.zeros(len(own))) if len(own) else None for own in held]
        )
    judge = SCORERS[judging.scorer].judging(Task(corpus, periods, [target], None, Scoring(**vars(judging))))
    uses = judge.uses([target])
    around = [Surroundings.of(corpus, [target], own) for own in uses[:2]]
    company = tuple(words for [words] in telling_words(around, uses[:2], judge.sources, 1))
    return Glimpse(company, [*_typical_sentences(corpus, judge, uses)])


def _readable(corpus: Corpus, sentences: np.ndarray, merit: np.ndarray) -> int:
    lengths = corpus.tokens.lengths(sentences)
    return int(sentences[np.lexsort((merit, lengths == lengths.clip(*_GOOD_LENGTH)))[-1]])


def _typical_sentences(corpus: Corpus, judge: Judge, uses: list[Uses]) -> list[int]:
    """For each period, the use that is most like its own period's and least like the other's."""
    found = []
    sides = uses[-2:] if judge.reads_meaning else uses[:2]
    for own, other in zip(sides, sides[::-1], strict=True):
        merit = own.vectors @ (own.means(1) - 0.8 * other.means(1))[0]
        found.append(_readable(corpus, own.sentences, merit))
    return found
