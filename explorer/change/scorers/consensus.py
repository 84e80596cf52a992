"""The scorers that earn their place, together. docs/methods.md has the measurements behind the choice."""

from dataclasses import replace
from itertools import compress

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.scorers.aligned import aligned_scores
from explorer.change.scorers.company import Company
from explorer.change.scorers.judge import judged
from explorer.change.scorers.task import Task
from explorer.corpus.targets import singles
from explorer.progress import part

WEIGHTS = {"network": 0.75, "procrustes": 0.25}


def consensus_scores(task: Task) -> pl.DataFrame:
    """The weighted mean of a word's percentile by `network` and by `procrustes`.

    Percentiles are among the whole vocabulary, so a word's score does not depend on the target list.
    """
    vocabulary = singles(task.corpus, np.flatnonzero(task.corpus.vocabulary.is_context))
    enough = attest(vocabulary, task.sources, task.scoring.min_sentences).enough
    everyone = list(dict.fromkeys([*task.words, *compress(vocabulary, enough)]))
    whole = replace(task, words=everyone, scoring=replace(task.scoring, scorer="procrustes"))
    parts = {
        "procrustes": aligned_scores(replace(whole, progress=part(task.progress, 0, 0.9))),
        "network": judged(
            Company(task.corpus, task.periods, task.scoring), everyone, part(task.progress, 0.9, 1)
        ),
    }
    percentiles = {name: table["score"].rank() / table["score"].count() for name, table in parts.items()}
    combined = pl.DataFrame(
        {
            "score": sum(WEIGHTS[name] * values for name, values in percentiles.items()),
            **{name: table["score"] for name, table in parts.items()},
            "reason": parts["procrustes"]["reason"].fill_null(parts["network"]["reason"]),
        }
    )
    return combined.head(len(task.words))
