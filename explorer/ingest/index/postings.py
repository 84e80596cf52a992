"""From shards to the flat arrays of sentences, and each word's list of sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from explorer.corpus.arrays import (
    DTYPES,
    Ragged,
    append_array,
    append_rows,
    array_path,
    batches,
    load_array,
    spans,
    starts_of,
)
from explorer.corpus.parallel import WORKERS, Mapper, ordered_map
from explorer.ingest.index.shards import Shard
from explorer.progress import Progress

_MERGED_POSTINGS = 32_000_000


def inverted(sentences: Ragged, is_context: np.ndarray) -> tuple[Ragged, Ragged]:
    """From the words of each sentence, the sentences of each word and each sentence's bag of context words."""
    holds = sentences.counted(len(is_context)).tocsc()
    holds.sum_duplicates()
    postings = Ragged(holds.indices.copy(), holds.indptr.copy())
    holds.data = np.repeat(is_context, np.diff(holds.indptr))
    holds.eliminate_zeros()
    bags = holds.tocsr()
    return postings, Ragged(bags.indices, bags.indptr)


@dataclass(frozen=True)
class Numbering:
    """For each form of a shard: its number in the corpus, its word's, and whether that is a context word."""

    shard: Shard
    forms: np.ndarray
    words: np.ndarray
    is_context: np.ndarray


def index_shard(numbering: Numbering) -> tuple[Ragged, Ragged]:
    """A shard's tokens and bags in the corpus's numbers. Its postings are left in its folder."""
    folder, rows = numbering.shard.folder, numbering.shard.rows("tokens", "token_starts")
    tokens, starts = rows.values.astype(np.intp), rows.starts
    # Working with only the words that are present keeps the cost from growing with the vocabulary.
    words, examples, places = np.unique(numbering.words, return_index=True, return_inverse=True)
    postings, bags = inverted(Ragged(places.astype(np.int32)[tokens], starts), numbering.is_context[examples])
    for name, values in (
        ("posting_words", words),
        ("posting_starts", postings.starts),
        ("postings", postings.values),
    ):
        array_path(folder, name).unlink(missing_ok=True)  # An earlier try may have left one.
        append_array(folder, name, values)
    return Ragged(numbering.forms[tokens], starts), Ragged(words.take(bags.values), bags.starts)


def write_sentences(
    shards: Sequence[Shard], numberings: Iterable[Numbering], index: Path, run: Mapper, progress: Progress
) -> None:
    """Append each shard's text, tokens and bags to the index."""
    for done, (shard, (tokens, bags)) in enumerate(zip(shards, run(index_shard, numberings), strict=True), 1):
        append_rows(index, "text", "text_starts", shard.rows("text", "text_starts"))
        append_rows(index, "tokens", "token_starts", tokens)
        append_rows(index, "bags", "bag_starts", bags)
        append_array(index, "sentence_documents", shard.documents())
        progress("Indexing sentences", done / len(shards))


def write_postings(shards: Sequence[Shard], word_count: int, index: Path, progress: Progress) -> None:
    """Merge the postings of shards that have been indexed, a block of words at a time."""
    lengths = np.zeros(word_count, np.int64)
    for shard in shards:
        lengths[load_array(shard.folder, "posting_words")] += np.diff(
            load_array(shard.folder, "posting_starts")
        )
    first_sentences = starts_of(np.array([len(shard.documents()) for shard in shards])).tolist()

    def merge(block: slice) -> Ragged:
        merged = Ragged(np.empty(lengths[block].sum(), DTYPES["postings"]), starts_of(lengths[block]))
        cursor = merged.starts.copy()
        for shard, first_sentence in zip(shards, first_sentences, strict=False):
            words = load_array(shard.folder, "posting_words")
            first, last = np.searchsorted(words, np.array([block.start, block.stop], words.dtype))
            starts = load_array(shard.folder, "posting_starts")[first : last + 1]
            rows, counts = words[first:last] - block.start, np.diff(starts)
            sentences = load_array(shard.folder, "postings")[starts[0] : starts[-1]]
            merged.values[spans(cursor[rows], counts)] = sentences + first_sentence
            cursor[rows] += counts
        return merged

    blocks = batches(lengths, min(_MERGED_POSTINGS, lengths.sum() / WORKERS + 1))
    for done, merged in enumerate(ordered_map(merge, blocks), 1):
        append_rows(index, "postings", "posting_starts", merged)
        progress("Indexing words", done / len(blocks))
