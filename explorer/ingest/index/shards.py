"""Shards: runs of sentences that are tokenised on their own, so that memory stays bounded.

A shard's folder is named for the text and options that it is made from, and appears only when it is complete.
So a build that is run again finds the shards that it had finished, and cannot take a wrong one.
"""

import hashlib
import json
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, append_array, append_rows, load_array, starts_of
from explorer.corpus.queries.tokens import token_pattern
from explorer.ingest.text.sentences import split_sentences
from explorer.ingest.text.spelling import Speller
from explorer.ingest.text.tokens import tokenise

SHARD_CHARACTERS = 8_000_000
_LEAST_CHARACTERS = 500_000
# Each piece also costs a row of a table.
_PIECE_COST = 50

#: Part of a document: the document's number and name, whether it is annotated, and the text.
Piece = tuple[int, str, bool, str]


@dataclass(frozen=True)
class Shard:
    """A tokenised shard on disk. Its tokens number its own forms, until the vocabulary is known."""

    folder: Path
    tokens: int
    cut_sentences: int

    @classmethod
    def finished(cls, folder: Path) -> "Shard | None":
        with suppress(OSError, ValueError):
            record = json.loads((folder / "shard.json").read_bytes())
            # A power cut can leave files shorter than they were written.
            if all((folder / name).stat().st_size == size for name, size in record.pop("sizes").items()):
                return cls(folder, **record)
        return None

    def rows(self, values: str, starts: str) -> Ragged:
        return Ragged.load(self.folder, values, starts)

    def documents(self) -> np.ndarray:
        """The number of each sentence's document."""
        return load_array(self.folder, "sentence_documents")

    def forms(self) -> pl.DataFrame:
        """Each `form`, its `count`, and how many of those uses are `initial` in a sentence."""
        return pl.read_parquet(self.folder / "forms.parquet", glob=False)


def piece_table(pieces: list[Piece]) -> pl.DataFrame:
    schema = {"document": pl.Int32, "name": pl.String, "annotated": pl.Boolean, "text": pl.String}
    return pl.DataFrame(list(zip(*pieces, strict=True)), schema, orient="col")


def tokenised_sentences(pieces: pl.DataFrame, speller: Speller) -> tuple[pl.DataFrame, int]:
    sentences = split_sentences(pieces, speller.language, tokenised=speller.tokenised)
    return tokenise(sentences, None if speller.tokenised else token_pattern(speller.language))


def plan_shards(pieces: Iterable[Piece], size: int, store: Path, speller: Speller) -> Iterator[Path]:
    """The folder of each shard in `store`. The text of one that is not finished is put beside it."""
    options = f"{version('lexidrift')} {speller.language} {speller.tokenised}".encode()
    # A small corpus is cut finer, so that it too keeps several cores busy.
    for place, run in enumerate(_runs(pieces, min(SHARD_CHARACTERS, max(size // 6, _LEAST_CHARACTERS)))):
        digest = hashlib.sha256(options)
        for number, _, annotated, text in run:
            digest.update(f" {number} {annotated} {len(text)} ".encode())
            digest.update(text.encode())
        folder = store / f"{place}-{digest.hexdigest()[:32]}"
        if not Shard.finished(folder):
            shutil.rmtree(folder, ignore_errors=True)
            piece_table(run).write_ipc(folder.with_suffix(".arrow"))
        yield folder


def _runs(pieces: Iterable[Piece], enough: int) -> Iterator[list[Piece]]:
    run: list[Piece] = []
    size = 0
    for piece in pieces:
        run.append(piece)
        size += len(piece[-1]) + _PIECE_COST
        if size >= enough:
            yield run
            run, size = [], 0
    if run:
        yield run


def write_shard(folder: Path, speller: Speller) -> Shard:
    """Safe to run twice, as a cluster does when it loses a worker."""
    if shard := Shard.finished(folder):
        return shard
    source = folder.with_suffix(".arrow")
    table, cut = tokenised_sentences(pl.read_ipc(source.read_bytes()), speller)
    starts = starts_of(table["tokens"].list.len().to_numpy())
    coded = table["tokens"].explode().drop_nulls().cast(pl.Categorical(pl.Categories.random()))
    tokens = coded.to_physical().to_numpy()
    example = np.zeros(tokens.max(initial=0) + bool(len(tokens)), np.int64)
    example[tokens] = np.arange(len(tokens))
    text = np.frombuffer(table["text"].str.join("").cast(pl.Binary).item(), np.uint8)
    texts = Ragged(text, starts_of(table["text"].str.len_bytes().to_numpy()))
    forms = coded.gather(example).cast(pl.String)
    shard = save_shard(folder, texts, Ragged(tokens, starts), forms, table["document"].to_numpy(), cut)
    source.unlink(missing_ok=True)
    return shard


def save_shard(
    folder: Path, texts: Ragged, tokens: Ragged, forms: pl.Series, documents: np.ndarray, cut: int = 0
) -> Shard:
    counts, initial = (
        np.bincount(each, minlength=len(forms)) for each in (tokens.values, tokens.values[tokens.starts[:-1]])
    )
    (draft := folder.with_suffix(f".{secrets.token_hex(4)}")).mkdir()
    table = pl.DataFrame({"form": forms, "count": counts, "initial": initial})
    table.write_parquet(draft / "forms.parquet", compression="uncompressed", statistics=False)
    append_rows(draft, "tokens", "token_starts", tokens)
    append_rows(draft, "text", "text_starts", texts)
    append_array(draft, "sentence_documents", documents)
    record = {"tokens": len(tokens.values), "cut_sentences": cut}
    sizes = {path.name: path.stat().st_size for path in draft.iterdir()}
    (draft / "shard.json").write_text(json.dumps(record | {"sizes": sizes}))
    with suppress(OSError):  # Another worker may have finished it meanwhile.
        draft.rename(folder)
    return Shard(folder, **record)
