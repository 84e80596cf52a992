"""Whether a change is still found when the split moves, and without the source that uses the word most."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import polars as pl

from explorer.change.attestation import attest
from explorer.change.rules import has_changed
from explorer.change.scorers import SCORERS
from explorer.change.scorers.judge import Judge, judged
from explorer.change.scorers.task import Task
from explorer.change.uses.placed import Uses
from explorer.corpus.periods import timeline
from explorer.corpus.sources import Sources
from explorer.corpus.targets import Target


def moved_splits(task: Task) -> list[int]:
    line = timeline(task.corpus)
    return line.splits_around(task.periods) if line.is_split(task.scoring.when) else []


def survives_moved_splits(task: Task) -> pl.Series:
    """For the task's words: whether each still changed at every one of `moved_splits`. Null if there is none."""
    splits, holds = moved_splits(task), np.ones(len(task.words), bool)
    for split in splits:
        judge = SCORERS[task.scoring.scorer].judging(replace(task, periods=timeline(task.corpus).ends(split)))
        attested = attest(task.words, judge.sources, task.scoring.min_sentences)
        holds &= attested.enough
        if holds.any():
            figures = judged(judge, list(compress(task.words, holds)))
            holds[holds] = has_changed(figures, attested.sentences[holds].min(axis=1), judge.cut)
    return pl.Series(holds.tolist() if splits else [None] * len(holds), dtype=pl.Boolean)


def survives_largest_source(
    judge: Judge, words: Sequence[Target], uses: Sequence[Uses], sentences: np.ndarray
) -> pl.Series:
    """Each period loses the voice that has most of a word's uses there. Null if a period has no other."""
    if not all(each.has_voices for each in judge.sources):
        return pl.Series([None] * len(words), dtype=pl.Boolean)
    sides = list(zip(judge.sources, uses, strict=False))
    largest = [_largest(each, own, len(words)) for each, own in sides]
    rest = [
        own.where(judge.sources[side % 2].voices(own.sentences) != largest[side % 2][own.owners])
        for side, own in enumerate(uses)
    ]
    before, after = (
        [np.bincount(own.owners, minlength=len(words)) for own in each[:2]] for each in (uses, rest)
    )
    left = sentences * np.transpose(after) / np.transpose(before).clip(1)
    return pl.Series(has_changed(judge.figures(rest, len(words)), left.min(axis=1), judge.cut))


def _largest(sources: Sources, uses: Uses, words: int) -> np.ndarray:
    pairs, counts = np.unique(uses.owners << 32 | sources.voices(uses.sentences), return_counts=True)
    pairs, largest = pairs[np.argsort(counts, kind="stable")], np.full(words, -1)
    largest[pairs >> 32] = pairs & 0xFFFFFFFF  # The last to be written is the largest.
    return largest
