"""The pooled co-occurrence counts, a block of rows at a time."""

from pathlib import Path

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import Ragged, append_array, batches, load_array, starts_of
from explorer.corpus.parallel import ordered_map
from explorer.progress import Progress

_BLOCK_PAIRS = 8_000_000


def write_pairs(index: Path, is_context: np.ndarray, progress: Progress) -> None:
    """Write XᵀX less its diagonal, where X marks which context words each sentence holds."""
    size = len(is_context)
    postings = Ragged(load_array(index, "postings"), load_array(index, "posting_starts"))
    bags, bag_starts = load_array(index, "bags"), load_array(index, "bag_starts")
    ones = np.ones(len(bags), np.int32)
    holds = sparse.csr_array((ones, bags, bag_starts.astype(np.int32)), shape=(len(bag_starts) - 1, size))
    sentence_counts = np.diff(postings.starts[: size + 1]) * is_context

    def count(block: slice) -> sparse.csr_array:
        words = np.arange(block.start, block.stop)
        sentences = postings.joined(words[is_context[block]])
        held_by = sparse.csr_array(
            (ones[: len(sentences)], sentences, starts_of(sentence_counts[block]).astype(np.int32)),
            shape=(len(words), holds.shape[0]),
        )
        pairs = held_by @ holds
        pairs.data[pairs.indices == np.repeat(words.astype(np.int32), np.diff(pairs.indptr))] = 0
        pairs.eliminate_zeros()
        return pairs.tocsc().tocsr()  # Sorts each row in linear time.

    blocks = batches(sentence_counts * (len(bags) / holds.shape[0]), _BLOCK_PAIRS)
    for name in ("pair_words", "pair_counts", "pair_totals"):
        append_array(index, name, np.empty(0))
    append_array(index, "pair_starts", np.zeros(1))
    end = 0
    for done, pairs in enumerate(ordered_map(count, blocks), 1):
        append_array(index, "pair_words", pairs.indices)
        append_array(index, "pair_counts", pairs.data)
        append_array(index, "pair_totals", pairs.sum(axis=1, dtype=np.int64))
        append_array(index, "pair_starts", end + pairs.indptr[1:].astype(np.int64))
        end += pairs.nnz
        progress("Counting pairs", done / len(blocks))
