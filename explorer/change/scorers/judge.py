"""A judge is a scorer with a test of its own. It works from uses, so a finding can be tried again without some."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

import numpy as np
import polars as pl

from explorer.change.scorers.task import Task
from explorer.change.uses.placed import Uses
from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map
from explorer.corpus.sources import Sources
from explorer.corpus.targets import Target
from explorer.progress import Progress, silent

Found = TypeVar("Found")
_BATCH_USES = 20_000


class Judge(Protocol):
    sources: tuple[Sources, ...]
    #: The least `estimate` of a change, and whether that is one of meaning or only of company.
    cut: float
    reads_meaning: bool

    def stages(self, task: Task) -> Iterator[np.ndarray]:
        """The numbers of the task's words, in groups as they become ready to be scored."""

    def uses(self, words: Sequence[Target]) -> list[Uses]:
        """The earlier and the later uses by counts, and then any pair by a better method."""

    def figures(self, uses: Sequence[Uses], words: int) -> pl.DataFrame:
        """For each word: its `score`, its `estimate` from `low` to `high`, and the `p` of there being no change.

        `company_changed` says whether its distance by counts is large.
        """

    def ordering(self, score: pl.Expr, has_changed: pl.Series, looks_like: pl.Expr) -> pl.Expr:
        """The score, lowered for words that are not to lead a ranking."""


def in_batches(
    judge: Judge,
    words: Sequence[Target],
    work: Callable[[slice, list[Uses]], Found],
    progress: Progress = silent,
) -> Iterator[Found]:
    """`work` on each run of `words` with their uses, on all cores and within bounded memory."""
    corpus = judge.sources[0].corpus
    jobs = batches(np.array([min(len(each.sentences(corpus)), 1_000) + 50 for each in words]), _BATCH_USES)
    for done, found in enumerate(ordered_map(lambda job: work(job, judge.uses(words[job])), jobs), 1):
        progress("Comparing uses", done / len(jobs))
        corpus.postings.let_go()
        yield found


def judged(judge: Judge, words: Sequence[Target], progress: Progress = silent) -> pl.DataFrame:
    table = pl.concat(
        in_batches(judge, words, lambda job, uses: judge.figures(uses, job.stop - job.start), progress)
    )
    return table.with_columns(
        reason=pl.when(pl.col("score").is_null()).then(pl.lit("too few uses with any context"))
    )
