"""Giving a built corpus another stop list. Its text and tokens stay; only bags and pairs are counted again."""

import shutil
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, append_rows
from explorer.corpus.parallel import ordered_map
from explorer.corpus.staging import new_index, publish, sealed, staging_folder
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Run
from explorer.errors import writing
from explorer.ingest.index.pairs import write_pairs
from explorer.ingest.index.postings import inverted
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

    def bags_of(sentences: np.ndarray) -> Ragged:
        run = Run.of(corpus, sentences)
        return inverted(Ragged(run.words, run.starts), context)[1]

    with writing(corpus.folder), staging_folder(corpus.folder) as stage:
        index = new_index(stage)
        for name in (name for name in corpus.manifest.files if not name.startswith(("bag", "pair"))):
            shutil.copyfile(corpus.index / name, index / name)
        words = pl.read_parquet(corpus.index / "words.parquet", glob=False)
        words.with_columns(stop=stop, context=context).write_parquet(index / "words.parquet")
        runs = corpus.tokens.runs(np.arange(len(corpus.tokens)))
        for done, bags in enumerate(ordered_map(bags_of, runs)):
            progress("Indexing sentences", 0.4 * done / len(runs))
            append_rows(index, "bags", "bag_starts", bags)
        least = corpus.manifest.min_stored_pair
        write_pairs(index, context[:size], least, ordered_map, part(progress, 0.4, 1))
        publish(index, replace(corpus.manifest, **sealed(index)), corpus.folder)
