"""The largest few of many strengths. Ties go to the earlier, which is the commoner word."""

import numpy as np


def strongest(strengths: np.ndarray, most: int) -> np.ndarray:
    """The places of the `most` largest, in order."""
    least = np.partition(strengths, -most)[-most] if len(strengths) > most else -np.inf
    places = np.flatnonzero(strengths >= least)
    return places[np.argsort(-strengths[places], kind="stable")[:most]]


def top_of_each_row(strengths: np.ndarray, starts: np.ndarray, rank: int) -> np.ndarray:
    """Marks the `rank` largest in each row."""
    lengths = np.diff(starts)
    least = np.full(len(lengths), -np.inf)
    long = np.flatnonzero(lengths > rank)
    # Rows of about one length are padded into a table, which is partitioned at once.
    octaves = np.log2(lengths[long]).astype(int)
    for rows in (long[octaves == octave] for octave in set(octaves.tolist())):
        steps = np.arange(lengths[rows].max())
        table = strengths.take(starts[rows, None] + steps, mode="clip")
        table[steps >= lengths[rows, None]] = -np.inf
        table.partition(-rank)
        least[rows] = table[:, -rank]
    cutoffs = np.repeat(least, lengths)
    marked, ties = strengths > cutoffs, np.flatnonzero(strengths == cutoffs)
    room = rank - np.diff(np.flatnonzero(marked).searchsorted(starts))
    first_ties = ties.searchsorted(starts)
    marked[ties] = np.arange(len(ties)) < np.repeat(first_ties[:-1] + room, np.diff(first_ties))
    return marked
