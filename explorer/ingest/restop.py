"""Giving a built corpus another stop list. Its text and tokens stay; only bags and pairs are counted again."""

import shutil
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import polars as pl
from scipy import sparse

from explorer.corpus.arrays import append_array, batches, starts_of
from explorer.corpus.staging import publish, sealed, staging_folder
from explorer.corpus.store import Corpus
from explorer.errors import writing
from explorer.ingest.pairs import write_pairs
from explorer.progress import Progress, part


def stop_words(corpus: Corpus) -> list[str]:
    """The corpus's stop words, commonest first, without its numbers and punctuation."""
    words = corpus.vocabulary.words.filter(corpus.vocabulary.is_stop)
    return words.filter(words.str.contains(r"\p{L}")).to_list()


def replace_stop_words(corpus: Corpus, listed: Iterable[str], progress: Progress) -> None:
    vocabulary, size = corpus.vocabulary, corpus.manifest.vocabulary
    stop = vocabulary.is_stop & ~vocabulary.words.str.contains(r"\p{L}").to_numpy()
    stop[[word for word in map(vocabulary.find, listed) if word is not None]] = True
    context = ~stop & (np.arange(len(stop)) < size)
    with writing(corpus.folder), staging_folder(corpus.folder) as stage:
        index = stage / "index"
        shutil.copytree(corpus.index, index, ignore=shutil.ignore_patterns("bag*", "pair*", "cache"))
        words = pl.read_parquet(corpus.index / "words.parquet", glob=False)
        words.with_columns(stop=stop, context=context).write_parquet(index / "words.parquet")
        append_array(index, "bag_starts", np.zeros(1))
        end, lengths = 0, np.diff(corpus.tokens.starts)
        for batch in batches(lengths):
            progress("Indexing sentences", 0.4 * batch.start / len(lengths))
            text = vocabulary.form_words[corpus.tokens.joined(np.arange(batch.start, batch.stop))]
            bags = sparse.csr_array(
                (context[text], text, starts_of(lengths[batch])), shape=(len(lengths[batch]), len(stop))
            )
            bags.sum_duplicates()
            bags.eliminate_zeros()
            append_array(index, "bags", bags.indices)
            append_array(index, "bag_starts", end + bags.indptr[1:].astype(np.int64))
            end += bags.nnz
        write_pairs(index, context[:size], part(progress, 0.4, 1))
        publish(index, replace(corpus.manifest, **sealed(index)), corpus.folder)
