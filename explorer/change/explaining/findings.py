"""The columns that explain a ranking's rows."""

from dataclasses import replace
from itertools import compress

import numpy as np
import polars as pl

from explorer.change.explaining.kinds import kinds_of
from explorer.change.explaining.sturdiness import survives_largest_source, survives_moved_splits
from explorer.change.explaining.surroundings import Surroundings, telling_words
from explorer.change.scorers.judge import Judge, in_batches
from explorer.change.scorers.task import Task
from explorer.change.uses.placed import Uses

EXPLANATION = {
    "looks_like": pl.String,
    "from_words": pl.String,
    "to_words": pl.String,
    "survives_split": pl.Boolean,
    "survives_source": pl.Boolean,
}


def explained(
    task: Task, judge: Judge, figures: pl.DataFrame, has_changed: np.ndarray, sentences: np.ndarray
) -> pl.DataFrame:
    """A row for each of the task's words, all of which changed, or at least changed their company."""

    def work(job: slice, uses: list[Uses]) -> pl.DataFrame:
        words = task.words[job]
        around = [Surroundings.of(task.corpus, words, own) for own in uses]
        earlier, later = telling_words(around[:2], uses[:2], judge.sources, len(words))
        kinds = kinds_of(judge, words, uses, around, figures["estimate"].to_numpy()[job], has_changed[job])
        holds = survives_largest_source(judge, words, uses, sentences[job])
        columns = (kinds.tolist(), earlier, later, [None] * len(words), holds)
        return pl.DataFrame(dict(zip(EXPLANATION, columns, strict=True)), EXPLANATION)

    table = pl.concat([pl.DataFrame(schema=EXPLANATION), *in_batches(judge, task.words, work)])
    if has_changed.any():
        moved = survives_moved_splits(replace(task, words=list(compress(task.words, has_changed))))
        table = table.with_columns(table["survives_split"].scatter(np.flatnonzero(has_changed), moved))
    return table.with_columns(survives_source=pl.when(pl.Series(has_changed)).then("survives_source"))
