"""The whole thresholded network, as a sparse matrix of pPMI."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map
from explorer.errors import LexidriftError
from explorer.network.association import Associations
from explorer.network.distribution import estimated_pairs
from explorer.network.top import top_of_each_row

#: Unless a rank keeps it small, the network is held in memory, at up to 50 bytes a pair.
MAX_PAIRS = 150_000_000
_BLOCK_PAIRS = 500_000


def whole_network(
    network: Associations,
    *,
    min_ppmi: float | None,
    min_count: int = 1,
    rank: int | None = None,
    measure: str = "ppmi",
) -> sparse.csr_array:
    """Links above `min_ppmi`, by default the 90th percentile. With `rank`, those in either end's top `rank`."""
    if min_count < (least := network.corpus.manifest.min_stored_pair):
        raise LexidriftError(
            f"A corpus this large stores no rarer pairs. Raise the minimum pair count to {least}."
        )
    if None in (rank, min_ppmi) and estimated_pairs(network.corpus, min_count) > MAX_PAIRS:
        raise LexidriftError(
            f"The whole network has over {MAX_PAIRS:,} pairs, too many to hold. Raise the minimum pair count."
        )

    def scored(rows: slice, counts: sparse.csr_array) -> np.ndarray:
        return network.ppmi(_row_numbers(rows, counts), counts.indices, counts.data)

    def each_once(rows: slice, counts: sparse.csr_array) -> np.ndarray:
        return scored(rows, _only(counts, counts.indices < _row_numbers(rows, counts)))

    def links(rows: slice, counts: sparse.csr_array) -> sparse.csr_array:
        scores = scored(rows, counts)
        counts, scores = _only(counts, passes := scores > min_ppmi), scores[passes]
        kept = sparse.csr_array((scores, counts.indices, counts.indptr), shape=counts.shape)
        if rank is None:
            return kept
        strengths = network.strength(measure, _row_numbers(rows, kept), kept.indices, counts.data, scores)
        return _only(kept, top_of_each_row(strengths, kept.indptr, rank))

    if min_ppmi is None:
        scores = np.concatenate(_by_block(network, min_count, each_once))
        min_ppmi = float(np.percentile(scores, 90, overwrite_input=True)) if len(scores) else 0
    matrix = sparse.vstack(_by_block(network, min_count, links), format="csr")
    return matrix if rank is None else matrix.maximum(matrix.T)


def _by_block(
    network: Associations, min_count: int, function: Callable[[slice, sparse.csr_array], Any]
) -> list[Any]:
    """`function` of each run of nodes, and of their counts of at least `min_count` with all the others."""
    size, starts = network.first_target, network.corpus.pair_words.starts
    targets = sparse.csr_array(network.target_counts(slice(None)))
    targets = _only(targets, targets.data >= min_count)
    to_targets = targets.T.tocsr()

    def of_words(rows: slice) -> Any:
        counts = network.pooled_rows(rows)
        counts = _only(counts, counts.data >= min_count) if min_count > 1 else counts
        if network.targets:
            replaced = np.repeat(network.is_replaced[rows], np.diff(counts.indptr))
            replaced |= network.is_replaced.take(counts.indices)
            counts = sparse.hstack([_only(counts, ~replaced), to_targets[rows]], format="csr")
        return function(rows, counts)

    words = ordered_map(of_words, batches(np.diff(starts), _BLOCK_PAIRS))
    return [*words, function(slice(size, len(network.weights)), targets)]


def _row_numbers(rows: slice, matrix: sparse.csr_array) -> np.ndarray:
    return np.repeat(np.arange(rows.start, rows.stop, dtype=np.int32), np.diff(matrix.indptr))


def _only(matrix: sparse.csr_array, kept: np.ndarray) -> sparse.csr_array:
    places = np.flatnonzero(kept)
    parts = (matrix.data[places], matrix.indices[places], places.searchsorted(matrix.indptr).astype(np.int32))
    return sparse.csr_array(parts, shape=matrix.shape)
