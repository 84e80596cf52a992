"""From shards to the flat arrays of sentences, and each word's list of sentences."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from explorer.corpus.arrays import DTYPES, append_array, array_path, spans, starts_of
from explorer.corpus.parallel import ordered_map
from explorer.ingest.shards import Shard
from explorer.progress import Progress

_STARTS = {"text": "text_starts", "tokens": "token_starts", "bags": "bag_starts"}


def write_sentences(
    shards: Sequence[Shard], words: pl.DataFrame, forms: pl.DataFrame, index: Path, progress: Progress
) -> None:
    """Append each shard's text, tokens and bags to the index, then merge their postings."""
    form_words, is_context = forms["word"].to_numpy(), words["context"].to_numpy()
    form_numbers = pl.Enum(forms["form"])

    def renumber(shard: Shard) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        tokens = shard.forms()["form"].cast(form_numbers).to_physical().to_numpy()[shard.array("tokens")]
        lengths = shard.array("token_lengths")
        holds = sparse.csr_array(
            (np.ones(len(tokens), bool), form_words[tokens], starts_of(lengths).astype(np.int32)),
            shape=(len(lengths), len(words)),
        ).tocsc()
        holds.sum_duplicates()
        sentence_counts = np.diff(holds.indptr)
        present = np.flatnonzero(sentence_counts)
        np.save(shard.folder / "posting_words.npy", np.stack([present, sentence_counts[present]]))
        np.save(shard.folder / "postings.npy", holds.indices)
        holds.data = np.repeat(is_context, sentence_counts)
        holds.eliminate_zeros()
        bags = holds.tocsr()
        return {
            "text": (shard.array("text"), shard.array("text_lengths")),
            "tokens": (tokens, lengths),
            "bags": (bags.indices, np.diff(bags.indptr)),
        }

    ends = dict.fromkeys(_STARTS, 0)
    for starts in _STARTS.values():
        append_array(index, starts, np.zeros(1))
    for done, (shard, rows) in enumerate(zip(shards, ordered_map(renumber, shards), strict=True), 1):
        for name, (values, lengths) in rows.items():
            append_array(index, name, values)
            append_array(index, _STARTS[name], ends[name] + starts_of(lengths)[1:])
            ends[name] += len(values)
        append_array(index, "sentence_documents", shard.array("documents"))
        progress("Indexing sentences", done / len(shards))
    _write_postings(shards, len(words), index)


def _write_postings(shards: Sequence[Shard], word_count: int, index: Path) -> None:
    lengths = np.zeros(word_count, np.int64)
    for shard in shards:
        words, counts = shard.array("posting_words")
        lengths[words] += counts
    cursor = starts_of(lengths)
    append_array(index, "posting_starts", cursor)
    # Claim the space by writing it: a full disk under a mapped file kills the process.
    for start in range(0, cursor[-1], 1 << 24):
        append_array(index, "postings", np.zeros(min(1 << 24, cursor[-1] - start), DTYPES["postings"]))
    postings = np.memmap(array_path(index, "postings"), DTYPES["postings"], "r+")
    first_sentence = 0
    for shard in shards:
        words, counts = shard.array("posting_words")
        postings[spans(cursor[words], counts)] = shard.array("postings") + first_sentence
        cursor[words] += counts
        first_sentence += len(shard.array("documents"))
    postings.flush()
