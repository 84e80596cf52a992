"""Sentences that are tokenised already, made into shards again, so that a corpus can change without its files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, load_array, spans, starts_of
from explorer.corpus.parallel import ordered_map
from explorer.corpus.store import Corpus, read_table
from explorer.ingest.index.shards import Shard, save_shard
from explorer.ingest.text.annotated import FIELD

#: The folder of an index that holds the documents that are left out, as shards.
ASIDE = "aside"


@dataclass(frozen=True)
class Stock:
    """An index or a shard, whose sentences are in order of document."""

    folder: Path
    forms: Callable[[], pl.Series]
    #: Each of its documents' row in the register.
    rows: np.ndarray

    @classmethod
    def of(cls, folder: Path, rows: np.ndarray) -> "Stock":
        return cls(folder, lambda: pl.read_parquet(folder / "forms.parquet", glob=False)["form"], rows)


def given_forms(corpus: Corpus) -> pl.Series:
    """Each form as its reader gave it, with any annotation. Format 1 has only its word to tell two apart by."""
    forms = read_table(corpus.folder, corpus.manifest, "forms")
    if "annotated" in forms:
        return forms["annotated"]
    form, word = pl.col("form"), corpus.vocabulary.words.gather(forms["word"])
    apart = pl.concat_str(form, form, word, pl.lit(""), separator=FIELD)
    return forms.select(pl.when(form.is_duplicated()).then(apart).otherwise(form)).to_series()


def stocks_of(corpus: Corpus, register: pl.DataFrame) -> list[Stock]:
    forms, every = given_forms(corpus), np.arange(len(register))
    rows = register.with_row_index().drop_nulls("number").sort("number")["index"].to_numpy()
    aside = sorted((corpus.index / ASIDE).glob("*"), key=lambda folder: int(folder.name))
    return [Stock(corpus.index, lambda: forms, rows), *(Stock.of(folder, every) for folder in aside)]


def reshard(stocks: Sequence[Stock], numbers: np.ndarray, folder: Path) -> list[Shard]:
    """Shards in `folder`, in which the register's documents have these `numbers`. Those at -1 are left out."""
    parts = []
    for place, stock in enumerate(stocks):
        owners = load_array(stock.folder, "sentence_documents")
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        parts.append(
            [
                numbers[stock.rows[owners[firsts]]],
                np.full(len(firsts), place),
                firsts,
                np.diff(firsts, append=len(owners)),
            ]
        )
    table = np.hstack(parts)
    table = table[:, table[0] >= 0]
    table = table[:, np.argsort(table[0], kind="stable")]
    jobs = []
    for _, places, firsts, lengths in np.split(table, np.flatnonzero(np.diff(table[1])) + 1, axis=1):
        if len(places):
            stock = stocks[places[0]]
            jobs += [
                (stock, some)
                for some in Ragged.load(stock.folder, "tokens", "token_starts").runs(spans(firsts, lengths))
            ]
    if jobs:
        folder.mkdir()
    return list(ordered_map(partial(_excerpt, numbers, folder), list(enumerate(jobs))))


def _excerpt(numbers: np.ndarray, folder: Path, job: tuple[int, tuple[Stock, np.ndarray]]) -> Shard:
    place, (stock, sentences) = job
    runs = np.split(sentences, np.flatnonzero(np.diff(sentences) != 1) + 1)
    text, tokens = (
        _joined(Ragged.load(stock.folder, *names), sentences, runs)
        for names in (("text", "text_starts"), ("tokens", "token_starts"))
    )
    present = np.flatnonzero(np.bincount(tokens.values))
    own = np.empty(present[-1] + 1, np.int32)
    own[present] = np.arange(len(present))
    documents = numbers[stock.rows[load_array(stock.folder, "sentence_documents")[sentences]]]
    return save_shard(
        folder / str(place),
        text,
        Ragged(own.take(tokens.values), tokens.starts),
        stock.forms().gather(present),
        documents,
    )


def _joined(rows: Ragged, sentences: np.ndarray, runs: list[np.ndarray]) -> Ragged:
    """Unlike `Ragged.take`, this copies whole stretches, and from any number of values."""
    stretches = [rows.values[rows.starts[run[0]] : rows.starts[run[-1] + 1]] for run in runs]
    return Ragged(
        np.concatenate(stretches) if len(runs) > 1 else stretches[0], starts_of(rows.lengths(sentences))
    )
