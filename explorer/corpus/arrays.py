"""The flat, memory-mapped arrays of an index. docs/format.md says what each one holds."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

# Offsets are 64-bit, since text and pair counts pass 2**32 entries near a billion tokens.
DTYPES = {
    "text": "u1",
    "text_starts": "<i8",
    "tokens": "<i4",
    "token_starts": "<i8",
    "sentence_documents": "<i4",
    "bags": "<i4",
    "bag_starts": "<i8",
    "postings": "<i4",
    "posting_starts": "<i8",
    "pair_words": "<i4",
    "pair_counts": "<i4",
    "pair_starts": "<i8",
    "pair_totals": "<i8",
}


def array_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.bin"


def load_array(folder: Path, name: str) -> np.ndarray:
    """Map an array, read-only."""
    path = array_path(folder, name)
    if path.stat().st_size == 0:  # An empty file cannot be mapped.
        return np.empty(0, DTYPES[name])
    return np.asarray(np.memmap(path, dtype=DTYPES[name], mode="r"))


def append_array(folder: Path, name: str, values: np.ndarray) -> None:
    with array_path(folder, name).open("ab") as file:
        file.write(np.ascontiguousarray(values, DTYPES[name]).data)


def starts_of(lengths: np.ndarray) -> np.ndarray:
    """Offsets of rows with these lengths, with the end of the last row as a final entry."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Every position from each start to start + length, joined."""
    offsets = starts_of(lengths)
    positions = np.repeat(starts - offsets[:-1], lengths)
    positions += np.arange(offsets[-1])
    return positions


def batches(costs: np.ndarray, budget: float = 2_000_000) -> list[slice]:
    """Cut a sequence into runs that each cost about `budget`, to bound the memory of a step."""
    running = np.cumsum(costs, dtype=np.float64) // budget
    cuts = [0, *(np.flatnonzero(np.diff(running)) + 1).tolist(), len(costs)]
    return [slice(start, end) for start, end in pairwise(cuts) if end > start]


@dataclass(frozen=True)
class Ragged:
    """Rows of unequal length, stored end to end."""

    values: np.ndarray
    starts: np.ndarray

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> np.ndarray:
        return self.values[self.starts[row] : self.starts[row + 1]]

    def lengths(self, rows: np.ndarray) -> np.ndarray:
        return self.starts[rows + 1] - self.starts[rows]

    def joined(self, rows: np.ndarray) -> np.ndarray:
        """The values of several rows, end to end."""
        return self.values[spans(self.starts[rows], self.lengths(rows))]
