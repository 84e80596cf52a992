"""The pooled co-occurrence counts, a block of rows at a time."""

import threading
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import Ragged, append_array, append_rows, batches, load_array, starts_of
from explorer.corpus.parallel import Mapper
from explorer.progress import Progress

#: Above this many tokens, pairs that share a single sentence are not stored. They would fill most of the corpus.
PRUNED_ABOVE = 100_000_000
_BLOCK_PAIRS = 1_000_000
#: A row with at least this many pairs for each word of the vocabulary is counted densely.
_DENSE = 0.25


def min_stored_pair(tokens: int) -> int:
    return 2 if tokens > PRUNED_ABOVE else 1


# One mapping serves all the threads of a process. Each of several would count as memory in use.
_mapping = threading.Lock()


@lru_cache(maxsize=1)
def _bags(index: Path) -> Ragged:
    return Ragged.load(index, "bags", "bag_starts")


def count_block(
    block: tuple[int, np.ndarray], index: Path, size: int, least: int
) -> tuple[sparse.csr_array, np.ndarray]:
    """Rows of XᵀX less its diagonal, where X marks which context words each sentence holds, and their totals.

    `block` is the first word, and whether each from there on is a context word. Totals include pruned pairs.
    """
    first, is_context = block
    with _mapping:
        bags = _bags(index)
    postings = Ragged.load(index, "postings", "posting_starts")
    starts = postings.starts[first : first + len(is_context) + 1]
    sentences = postings.values[starts[0] : starts[-1]]
    lengths = np.diff(starts) * is_context
    if not is_context.all():
        sentences = sentences[np.repeat(is_context, np.diff(starts))]
    cuts = starts_of(lengths)
    if len(sentences) * len(bags.values) / len(bags) > np.count_nonzero(lengths) * size * _DENSE:
        # A frequent word meets much of the vocabulary, so a dense row is the quicker.
        table = bags.tallies(sentences, np.append(0, cuts[1:][lengths > 0]), size)
        cells = np.flatnonzero(table > 0).astype(np.int32)
        firsts = (starts_of(lengths > 0) * size).astype(np.int32)
        offsets = cells.searchsorted(firsts).astype(np.int32)
        others = cells - np.repeat(firsts[:-1], np.diff(offsets))
        pairs = sparse.csr_array((table.take(cells), others, offsets), shape=(len(lengths), size))
    else:
        pairs = bags.take(sentences).pooled(cuts, size)
    own_word = np.repeat(np.arange(first, first + len(lengths), dtype=np.int32), np.diff(pairs.indptr))
    pairs.data[pairs.indices == own_word] = 0
    totals = pairs.sum(axis=1, dtype=np.int64)
    if least > 1:
        pairs.data *= pairs.data >= least
    pairs.eliminate_zeros()
    return pairs, totals


def write_pairs(index: Path, is_context: np.ndarray, least: int, run: Mapper, progress: Progress) -> None:
    size = len(is_context)
    sentence_counts = np.diff(load_array(index, "posting_starts")[: size + 1]) * is_context
    mean_bag = len(load_array(index, "bags")) / len(load_array(index, "sentence_documents"))
    # Each block passes over the whole vocabulary, so a larger one takes larger blocks.
    blocks = batches(sentence_counts * mean_bag, max(_BLOCK_PAIRS, 4 * size))
    append_array(index, "pair_counts", np.empty(0))
    append_array(index, "pair_totals", np.empty(0))
    append_rows(index, "pair_words", "pair_starts", Ragged(np.empty(0), np.zeros(1)))
    jobs = ((block.start, is_context[block]) for block in blocks)
    try:
        for done, (pairs, totals) in enumerate(
            run(partial(count_block, index=index, size=size, least=least), jobs), 1
        ):
            append_rows(index, "pair_words", "pair_starts", Ragged(pairs.indices, pairs.indptr))
            append_array(index, "pair_counts", pairs.data)
            append_array(index, "pair_totals", totals)
            progress("Counting pairs", done / len(blocks))
    finally:
        _bags.cache_clear()
