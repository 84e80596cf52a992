"""From shards and their documents to a whole index."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, append_array, load_array
from explorer.corpus.manifest import Manifest
from explorer.corpus.parallel import Mapper
from explorer.corpus.repeats.search import find_printings
from explorer.errors import LexidriftError
from explorer.ingest.corrections import LEFT_OUT
from explorer.ingest.index.pairs import min_stored_pair, write_pairs
from explorer.ingest.index.postings import Numbering, write_postings, write_sentences
from explorer.ingest.index.shards import Shard
from explorer.ingest.index.stocks import ASIDE, Stock, reshard
from explorer.ingest.index.words import count_forms, merged_tables
from explorer.ingest.limits import MAX_DOCUMENTS, MAX_TOKENS
from explorer.ingest.text.annotated import FIELD
from explorer.ingest.text.spelling import Speller
from explorer.progress import Progress, part


def numbers_of(wanted: pl.DataFrame) -> np.ndarray:
    """Each document's number in the index, or -1."""
    table = wanted.with_row_index().filter(~pl.col(LEFT_OUT))
    if table.is_empty():
        raise LexidriftError("That would leave out every document. Keep at least one.")
    numbers = np.full(len(wanted), -1, np.int32)
    numbers[table["index"].to_numpy()] = np.arange(len(table))
    return numbers


def sorted_out(stocks: list[Stock], numbers: np.ndarray, index: Path, work: Path) -> list[Shard]:
    """The shards of the documents that count. The others are kept aside in the index, so that they can come back."""
    reshard(stocks, np.where(numbers < 0, np.arange(len(numbers)), -1), index / ASIDE)
    return reshard(stocks, numbers, work / "kept")


def sizes_of(shards: list[Shard], documents: int) -> pl.DataFrame:
    sentences, tokens = np.zeros((2, documents), np.int64)
    for shard in shards:
        np.add.at(sentences, shard.documents(), 1)
        np.add.at(tokens, shard.documents(), np.diff(shard.rows("tokens", "token_starts").starts))
    return pl.DataFrame({"sentences": sentences, "tokens": tokens})


def write_documents(
    register: pl.DataFrame, wanted: pl.DataFrame, sizes: pl.DataFrame, index: Path, manifest: Manifest
) -> Manifest:
    """`wanted` is the register with its corrections, and `sizes` has a row for each that is not left out."""
    numbers = pl.Series(numbers_of(wanted))
    register.with_columns(number=numbers.set(numbers < 0, None)).write_parquet(index / "register.parquet")
    kept = wanted.filter(~pl.col(LEFT_OUT))
    groups = kept["group"].unique(maintain_order=True)
    group = pl.col("group").replace_strict(groups, range(len(groups)), return_dtype=pl.Int32)
    table = kept.select("name", "year", "date", group, "metadata").with_columns(sizes)
    if len(empty := table.filter(pl.col("tokens").sum().over("group") == 0)):
        raise LexidriftError(f"{empty['name'][0]} holds no words. Check the file, or leave it out.")
    years, tokens = table["year"].drop_nulls().to_numpy(), int(table["tokens"].sum())
    if tokens > MAX_TOKENS or len(register) > MAX_DOCUMENTS:
        raise LexidriftError(
            f"A corpus can hold up to {MAX_TOKENS:,} tokens and {MAX_DOCUMENTS:,} documents."
        )
    table.write_parquet(index / "documents.parquet")
    return replace(
        manifest,
        documents=len(table),
        sentences=int(table["sentences"].sum()),
        tokens=tokens,
        first_year=int(years.min()) if len(years) else None,
        last_year=int(years.max()) if len(years) else None,
        undated_documents=len(table) - len(years),
        groups=groups.to_list(),
    )


def write_words(
    shards: list[Shard],
    index: Path,
    manifest: Manifest,
    speller: Speller,
    run: Mapper,
    progress: Progress,
    known: Mapping[str, str] | None = None,
) -> Manifest:
    """All of an index but its documents. `known` has the words of forms that were met before."""
    progress("Listing words", 0)
    counted, form_numbers = count_forms(shards)
    assert manifest.stop_list
    words, forms = merged_tables(
        counted,
        speller.words(counted, known or {}),
        manifest.merged,
        speller.stop_rule(manifest.stop_list),
        manifest.min_count,
    )
    vocabulary = int((words["count"] >= manifest.min_count).sum())
    if (tags := forms["form"].str.extract(f"{FIELD}.*{FIELD}.*{FIELD}(.+)")).count():
        forms = forms.with_columns(tag=tags)
    if forms["form"].str.contains(FIELD, literal=True).any():
        forms = forms.with_columns(
            pl.col("form").str.replace(f"{FIELD}.*{FIELD}.*{FIELD}.*", ""), annotated="form"
        )
    for name, frame in {"words": words, "forms": forms}.items():
        frame.write_parquet(index / f"{name}.parquet")
    form_words, is_context = forms["word"].to_numpy(), words["context"].to_numpy()
    numberings = (
        Numbering(shard, own, form_words[own], is_context[form_words[own]])
        for shard, own in zip(shards, form_numbers, strict=True)
    )
    write_sentences(shards, numberings, index, run, part(progress, 0.1, 0.3))
    write_postings(shards, len(words), index, part(progress, 0.3, 0.35))
    progress("Finding reprints", 0.35)
    tokens, documents = (
        partial(Ragged.load, index, "tokens", "token_starts"),
        load_array(index, "sentence_documents"),
    )
    append_array(
        index, "printings", find_printings(tokens, forms["form"], documents, part(progress, 0.35, 0.4))
    )
    least = min_stored_pair(manifest.tokens)
    write_pairs(index, is_context[:vocabulary], least, run, part(progress, 0.4, 1))
    return replace(manifest, vocabulary=vocabulary, distinct_words=len(words), min_stored_pair=least)
