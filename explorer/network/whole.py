"""The whole thresholded network, as a sparse matrix of pPMI."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.network.association import Associations
from explorer.network.distribution import estimated_pairs

#: The network is held in memory, at about 50 bytes a pair while it is thresholded.
MAX_PAIRS = 150_000_000


def whole_network(
    network: Associations,
    *,
    min_ppmi: float | None,
    min_count: int = 1,
    rank: int | None = None,
    ranking: str = "ppmi",
) -> sparse.csr_array:
    """Links above `min_ppmi`, by default the 90th percentile. With `rank`, those in either end's top `rank`."""
    first, second, counts = _pooled_pairs(network.corpus, min_count)
    kept = ~(network.is_replaced[first] | network.is_replaced[second])
    own = network.target_counts(slice(None))
    rows, others = np.nonzero(own >= min_count)
    once = others < network.target_nodes[rows]
    rows, others = rows[once], others[once]
    first = np.concatenate([first[kept], network.target_nodes[rows]], dtype=np.int32)
    second = np.concatenate([second[kept], others], dtype=np.int32)
    counts = np.concatenate([counts[kept], own[rows, others]])
    scores = network.ppmi(first, second, counts)
    if min_ppmi is None:
        min_ppmi = float(np.percentile(scores, 90)) if len(scores) else 0
    kept = scores > min_ppmi

    def symmetric(values: np.ndarray) -> sparse.csr_array:
        half = sparse.csr_array(
            (values[kept], (first[kept], second[kept])), shape=(len(network.weights),) * 2
        )
        return half + half.T

    matrix = symmetric(scores)
    if rank is None:
        return matrix
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    return _top(
        matrix, network.strength(ranking, rows, matrix.indices, symmetric(counts).data, matrix.data), rank
    )


@lru_cache(maxsize=1)
def _pooled_pairs(corpus: Corpus, min_count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair once, the rarer word first."""
    if min_count < (least := corpus.manifest.min_stored_pair):
        raise LexidriftError(
            f"A corpus this large stores no rarer pairs. Raise the minimum pair count to {least}."
        )
    if estimated_pairs(corpus, min_count) > MAX_PAIRS:
        raise LexidriftError(
            f"The whole network has over {MAX_PAIRS:,} pairs, too many to hold. Raise the minimum pair count."
        )
    starts = corpus.pair_words.starts

    def lower_half(block: slice) -> np.ndarray:
        stored = slice(starts[block.start], starts[block.stop])
        first = np.repeat(
            np.arange(block.start, block.stop, dtype=np.int32), np.diff(starts[block.start : block.stop + 1])
        )
        second, counts = corpus.pair_words.values[stored], corpus.pair_counts.values[stored]
        kept = np.flatnonzero((second < first) & (counts >= min_count))
        return np.stack([first[kept], second[kept], counts[kept]])

    first, second, counts = np.hstack(
        [np.empty((3, 0), np.int32), *ordered_map(lower_half, batches(np.diff(starts)))]
    )
    return first, second, counts


def _top(matrix: sparse.csr_array, strengths: np.ndarray, rank: int) -> sparse.csr_array:
    dropped = np.flatnonzero(np.diff(matrix.indptr) > rank)
    for start, end in zip(matrix.indptr[dropped].tolist(), matrix.indptr[dropped + 1].tolist(), strict=True):
        row = strengths[start:end]
        least = np.partition(row, -rank)[-rank]
        # Ties at the boundary go to the commoner word, as in the ego graph.
        matrix.data[start + np.flatnonzero(row == least)[rank - np.count_nonzero(row > least) :]] = 0
        matrix.data[start:end][row < least] = 0
    matrix.eliminate_zeros()
    return matrix.maximum(matrix.T)
