"""The table of scorers. Light on imports, so that the command line can list them at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from explorer.corpus.comparison import COMPANY, CONTEXT, READINGS

if TYPE_CHECKING:
    import polars as pl

    from explorer.change.scorers.judge import Judge
    from explorer.change.scorers.task import Task


@dataclass(frozen=True)
class Scorer:
    name: str
    label: str
    #: A module of this folder, and its function from a `Task` to a table. Without one, its judge scores too.
    function: str = ""
    #: The heading and a line of help for each column of its own.
    columns: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    #: Whether it needs skip-gram spaces, is an alignment of those, and holds the whole network in memory.
    trains: bool = False
    aligns: bool = False
    whole_network: bool = False
    #: The module and class of the `Judge` whose test decides.
    judge: str = "company.Company"

    def score(self, task: Task) -> pl.DataFrame:
        return _named(self.function)(task)

    def judging(self, task: Task) -> Judge:
        return _named(self.judge)(task.corpus, task.periods, task.scoring)


def _named(name: str) -> Any:
    module, member = name.split(".")
    return getattr(import_module(f"{__name__}.{module}"), member)


ESTIMATE = {
    "estimate": ("Distance", "0 is the same use in both periods, and 1 is nothing in common"),
    "low": ("95% low", "The lower end of the distance's 95% interval"),
    "high": ("95% high", "The upper end of the distance's 95% interval"),
}
_PARTS = {"network": ("Network", "The network score"), "procrustes": ("Procrustes", "The Procrustes score")}
_ERROR = {"standard_error": ("± SE", "The standard error of the mean rank")}
_DEGREE = {"degree_part": ("Degree part", "The part of the resistance that follows frequency")}

SCORERS = {
    scorer.name: scorer
    for scorer in (
        Scorer(COMPANY, READINGS[COMPANY]),
        Scorer(CONTEXT, READINGS[CONTEXT], judge="context.Context"),
        Scorer("consensus", "Consensus", "consensus.consensus_scores", _PARTS, trains=True),
        Scorer(
            "procrustes",
            "Embeddings, Procrustes",
            "aligned.aligned_scores",
            _ERROR,
            trains=True,
            aligns=True,
        ),
        Scorer(
            "cca",
            "Embeddings, CCA",
            "aligned.aligned_scores",
            _ERROR,
            trains=True,
            aligns=True,
        ),
        Scorer(
            "resistance",
            "Resistance distance",
            "resistance.resistance_scores",
            _DEGREE,
            whole_network=True,
        ),
        Scorer("path", "Shortest path", "resistance.path_scores", whole_network=True),
    )
}
ALIGNMENTS = tuple(name for name, scorer in SCORERS.items() if scorer.aligns)
