"""An open corpus."""

import gc
import json
import os
import weakref
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, load_array
from explorer.corpus.cache import Cache
from explorer.corpus.damage.checksums import stamp_of
from explorer.corpus.damage.coherence import incoherent_file
from explorer.corpus.manifest import Manifest, check_files, damaged, read_manifest
from explorer.corpus.parallel import ordered_map
from explorer.corpus.vocabulary import Vocabulary
from explorer.errors import LexidriftError

#: Windows can neither move nor delete a file that is mapped. Elsewhere, what is open stays readable.
MAPS_HOLD_FILES = os.name == "nt"
_MAPPED: weakref.WeakSet["Corpus"] = weakref.WeakSet()


def release(folder: Path) -> None:
    """Before a corpus's files are moved or deleted."""
    if MAPS_HOLD_FILES:
        for corpus in [each for each in _MAPPED if each.folder.resolve() == folder.resolve()]:
            corpus._unmap()
        gc.collect()


def read_table(folder: Path, manifest: Manifest, name: str) -> pl.DataFrame:
    try:
        return pl.read_parquet(folder / manifest.index / f"{name}.parquet", glob=False)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise damaged(folder, f"{name}.parquet") from error


class Corpus:
    """A stored corpus, memory-mapped and read-only, so any number of threads may share it."""

    #: What a subcorpus is narrowed by.
    filters: tuple[str, ...] = ()
    #: The most that a query may cost, in tokens passed over. This is under a minute's work.
    most_steps = 5_000_000_000

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self.index = folder / self.manifest.index

        self._map()
        self.cache = Cache()
        #: For what its cache holds, which must not keep it open.
        self.weakly: Corpus = weakref.proxy(self)
        table = partial(read_table, folder, self.manifest)
        self.documents = table("documents")
        self.vocabulary = Vocabulary(table("words"), table("forms"), language=self.manifest.language)
        self._checked = self._times()
        self._check_coherence(thorough=False)

    def _map(self) -> None:
        index, before = self.index, set(vars(self))
        ragged = partial(Ragged.load, index)
        #: A row a sentence: its UTF-8 text, its form ids, and its distinct context words.
        self.texts = ragged("text", "text_starts")
        self.tokens = ragged("tokens", "token_starts")
        self.bags = ragged("bags", "bag_starts")
        self.sentence_documents = load_array(index, "sentence_documents")
        #: An index of format 1 lacks it, so read it through `reprints.printings`.
        self.stored_printings = (
            load_array(index, "printings") if "printings.bin" in self.manifest.files else None
        )
        #: A row a word: its sentences, the words it shares sentences with, and how many.
        self.postings = ragged("postings", "posting_starts")
        self.pair_words = ragged("pair_words", "pair_starts")
        self.pair_counts = ragged("pair_counts", "pair_starts")
        self.pair_totals = load_array(index, "pair_totals")
        self._mapped = set(vars(self)) - before - {"_mapped"}
        _MAPPED.add(self)

    def _unmap(self) -> None:
        """A file closes when the last array that views it has gone, so no thread loses one that it is reading."""
        _MAPPED.discard(self)
        self.cache = Cache()
        for name in self._mapped:
            delattr(self, name)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """What was unmapped is mapped again, if it is still there."""
            if name not in vars(self).get("_mapped", ()):
                raise AttributeError(name)
            if self._times() is None:
                raise LexidriftError(f"{self.folder} has changed since it was opened. Open it again.")
            self._map()
            return getattr(self, name)

    def check(self, *, thorough: bool = False) -> None:
        """Name any file that was damaged while the corpus was open. It is cheap if none was touched."""
        if (times := self._times()) is None:  # Rebuilt or moved. What is mapped is still there to read.
            return
        if thorough or times != self._checked:
            check_files(self.folder, self.manifest)
            self._check_coherence(thorough=thorough)
            self._checked = times

    def _times(self) -> list[tuple[int, int]] | None:
        try:
            return [stamp_of(self.index / name) for name in self.manifest.files]
        except OSError:
            return None

    def _check_coherence(self, *, thorough: bool) -> None:
        if not self.manifest.checksums and (name := incoherent_file(self, thorough=thorough)):
            raise damaged(self.folder, name)

    def __repr__(self) -> str:
        return f"<Corpus {self.manifest.name!r}: {self.manifest.tokens:,} tokens>"

    @property
    def whole(self) -> "Corpus":
        """Of a subcorpus, the corpus that it is part of."""
        return self

    @cached_property
    def included(self) -> np.ndarray:
        """For each document, whether it is in this corpus and has words."""
        return self.document_tokens > 0

    @cached_property
    def document_tokens(self) -> np.ndarray:
        return self.documents["tokens"].to_numpy()

    @cached_property
    def metadata(self) -> pl.DataFrame:
        """A row for each document, and a column of text for each field that any document has."""
        decoded = [json.loads(fields) for fields in self.documents["metadata"]]
        names = dict.fromkeys(name for fields in decoded for name in fields)
        return pl.DataFrame(
            [pl.Series(name, [fields.get(name) for fields in decoded], pl.String) for name in names]
        )

    def text(self, sentence: int) -> str:
        """A sentence as it was written."""
        return self.texts[sentence].tobytes().decode()

    def context_counts(self, sentences: np.ndarray) -> np.ndarray:
        """For each word of the vocabulary, how many of these sentences hold it. Stop words count 0."""
        self.bags.expect(sentences)
        return self.bags.tallies(
            sentences, np.array([0, len(sentences)]), self.manifest.vocabulary, ordered_map
        )[0]
