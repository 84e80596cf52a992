"""Shards: runs of sentences that are tokenised on their own, so that memory stays bounded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from explorer.ingest.documents import Document
from explorer.ingest.tokens import tokenise

SHARD_BYTES = 8_000_000


@dataclass(frozen=True)
class Shard:
    """A tokenised shard on disk. Its tokens number its own forms, until the vocabulary is known."""

    folder: Path
    cut_sentences: int

    def array(self, name: str) -> np.ndarray:
        return np.load(self.folder / f"{name}.npy")

    def forms(self) -> pl.DataFrame:
        """Each `form`, its `count`, and how many of those uses are `initial` in a sentence."""
        return pl.read_parquet(self.folder / "forms.parquet", glob=False)


Batch = tuple[int, Document, pl.Series]


def gather_shards(batches: Iterable[Batch]) -> Iterator[pl.DataFrame]:
    """Join batches of sentences, each with its document and that document's number, into shards."""
    pending: list[Batch] = []
    size = 0
    for batch in batches:
        pending.append(batch)
        size += int(batch[2].estimated_size())
        if size >= SHARD_BYTES:
            yield _table(pending)
            pending, size = [], 0
    if pending:
        yield _table(pending)


def _table(batches: list[Batch]) -> pl.DataFrame:
    rows = [(number, document.name, document.annotated) for number, document, _ in batches]
    owners = pl.DataFrame(
        rows, {"document": pl.Int32, "name": pl.String, "annotated": pl.Boolean}, orient="row"
    )
    which = np.repeat(np.arange(len(batches)), [len(text) for _, _, text in batches])
    return owners[which].with_columns(text=pl.concat([text for _, _, text in batches], rechunk=True))


def write_shard(sentences: pl.DataFrame, folder: Path, pattern: str | None) -> Shard:
    table, cut = tokenise(sentences, pattern)
    lengths = table["tokens"].list.len().to_numpy()
    coded = table["tokens"].explode().drop_nulls().cast(pl.Categorical(pl.Categories.random()))
    tokens = coded.to_physical().to_numpy()
    counts = np.bincount(tokens)
    example = np.zeros(len(counts), np.int64)
    example[tokens] = np.arange(len(tokens))
    forms = pl.DataFrame(
        {
            "form": coded.gather(example).cast(pl.String),
            "count": counts,
            "initial": np.bincount(tokens[np.cumsum(lengths) - lengths], minlength=len(counts)),
        }
    )
    arrays = {
        "tokens": tokens,
        "token_lengths": lengths,
        "documents": table["document"].to_numpy(),
        "text": np.frombuffer(table["text"].str.join("").cast(pl.Binary).item(), np.uint8),
        "text_lengths": table["text"].str.len_bytes().to_numpy(),
    }
    folder.mkdir(parents=True)
    forms.write_parquet(folder / "forms.parquet", compression="uncompressed")
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", values)
    return Shard(folder, cut)
