"""The flat, memory-mapped arrays of an index. docs/architecture.md says what each one holds."""

import mmap
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import iadd
from pathlib import Path

import numpy as np
from scipy import sparse

from explorer.corpus.parallel import Mapper

# Offsets are 64-bit, since text and pair counts pass 2**32 entries near a billion tokens.
DTYPES = {
    "text": "u1",
    "text_starts": "<i8",
    "tokens": "<i4",
    "token_starts": "<i8",
    "sentence_documents": "<i4",
    "printings": "<i4",
    "bags": "<i4",
    "bag_starts": "<i8",
    "postings": "<i4",
    "posting_starts": "<i8",
    "posting_words": "<i4",  # Only in a shard, whose postings leave out the words that it lacks.
    "pair_words": "<i4",
    "pair_counts": "<i4",
    "pair_starts": "<i8",
    "pair_totals": "<i8",
}
_RUN_VALUES = 2_000_000
_LARGE_BYTES = 1_000_000_000
_SCATTERED_ROWS = 100_000


def reuse_freed_memory() -> None:
    """Once glibc has freed a block this large, it reuses smaller ones, and no longer maps and zeroes each afresh."""
    np.empty(32_000_000, np.uint8)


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


def evenly(items: np.ndarray, most: int) -> np.ndarray:
    """At most `most` of `items`, evenly spaced."""
    return items if len(items) <= most else items[(2 * np.arange(most) + 1) * len(items) // (2 * most)]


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

    @classmethod
    def load(cls, folder: Path, values: str, starts: str) -> "Ragged":
        reuse_freed_memory()  # All work on an index starts by loading its rows.
        return cls(load_array(folder, values), load_array(folder, starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> np.ndarray:
        return self.values[self.starts[row] : self.starts[row + 1]]

    def lengths(self, rows: np.ndarray) -> np.ndarray:
        return self.starts[rows + 1] - self.starts[rows]

    def take(self, rows: np.ndarray) -> "Ragged":
        """Several rows. There must be under 2**31 values in all, as there are of tokens, bags and postings."""
        # SciPy gathers rows five times as fast as NumPy. It gets a matrix over the same values in which
        # every second row is a wanted one, and the rows between them are never read.
        bounds = np.zeros(2 * len(rows) + 2, np.int32)
        bounds[1:-1:2], bounds[2::2], bounds[-1] = self.starts[rows], self.starts[rows + 1], len(self.values)
        shape = (len(bounds) - 1, np.iinfo(np.int32).max)
        taken = sparse.csr_array((self.values, self.values, bounds), shape)[np.arange(1, shape[0], 2)]
        return Ragged(taken.indices, taken.indptr)

    @property
    def _large_map(self) -> mmap.mmap | None:
        """The mapping of a file that may not fit in memory, where the system takes advice about it."""
        mapped = getattr(self.values.base, "base", None)
        return mapped if hasattr(mapped, "madvise") and self.values.nbytes > _LARGE_BYTES else None

    def expect(self, rows: np.ndarray) -> None:
        """Have the disk fetch scattered rows all at once. One by one, each would wait, and bring its neighbours."""
        if (mapped := self._large_map) and len(rows) < _SCATTERED_ROWS:
            firsts = self.starts[rows[self.lengths(rows) > 0]]
            for page in np.unique(firsts * self.values.itemsize // mmap.PAGESIZE).tolist():
                mapped.madvise(mmap.MADV_WILLNEED, page * mmap.PAGESIZE, mmap.PAGESIZE)

    def let_go(self) -> None:
        """Give back what has been read, in a pass that will not return to it."""
        if mapped := self._large_map:
            mapped.madvise(mmap.MADV_DONTNEED)

    def counted(self, size: int) -> sparse.csr_array:
        """A matrix with a 1 for each value, which must be below `size`. Repeats add up."""
        parts = (np.ones(len(self.values), np.int32), self.values, self.starts.astype(np.int32, copy=False))
        return sparse.csr_array(parts, shape=(len(self), size))

    def runs(self, rows: np.ndarray) -> list[np.ndarray]:
        """`rows` in runs that are cheap to hold, without the cost of measuring each row."""
        step = int(_RUN_VALUES / (len(self.values) / max(len(self), 1) + 1)) + 1
        return [rows[start : start + step] for start in range(0, len(rows), step)]

    def tallies(self, rows: np.ndarray, cuts: np.ndarray, size: int, run: Mapper = map) -> np.ndarray:
        """How often each value below `size` is in the `rows` from each of `cuts` to the next."""
        runs = self.runs(rows) or [rows]

        def count(number: int) -> np.ndarray:
            taken = self.take(runs[number])
            own = np.clip(cuts - number * len(runs[0]), 0, len(taken))
            return Ragged(taken.values, taken.starts[own]).counted(size).toarray()

        return reduce(iadd, run(count, list(range(len(runs)))))

    def pooled(self, cuts: np.ndarray, size: int) -> sparse.csr_array:
        """A sorted row of counts for the rows from each of `cuts` to the next."""
        by_column = Ragged(self.values, self.starts[cuts]).counted(size).tocsc()
        by_column.sum_duplicates()
        return by_column.tocsr()  # There and back sorts each row in linear time.


def append_rows(folder: Path, values: str, starts: str, rows: Ragged) -> None:
    """Add rows to a pair of arrays, which the first call makes."""
    if not array_path(folder, starts).exists():
        append_array(folder, starts, np.zeros(1))
    append_array(folder, values, rows.values)
    before = array_path(folder, values).stat().st_size // np.dtype(DTYPES[values]).itemsize - len(rows.values)
    append_array(folder, starts, rows.starts[1:] + np.int64(before))
