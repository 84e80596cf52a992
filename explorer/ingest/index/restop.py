"""Giving a built corpus another stop list. Its text and tokens stay; only bags and pairs are counted again."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from explorer.corpus.arrays import Ragged, append_rows
from explorer.corpus.manifest import StopList, read_manifest
from explorer.corpus.parallel import ordered_map
from explorer.corpus.staging import new_index, publish, sealed, staging_folder
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Run
from explorer.errors import LexidriftError, writing
from explorer.ingest.index.pairs import write_pairs
from explorer.ingest.index.postings import inverted
from explorer.ingest.index.stoplist import StoredWords, edited
from explorer.progress import Progress, part

#: The caches that are made from tokens alone. Any other may depend on the stop list, and is left behind.
_LASTING_CACHES = ("skipgram-*.npz", "coordinates-*.npz", "printings.npz", "queue-*.npz", "reading-*.npz")


def replace_stop_words(corpus: Corpus, listed: frozenset[str] | StopList, progress: Progress) -> None:
    def bags_of(sentences: np.ndarray) -> Ragged:
        run = Run.of(corpus, sentences)
        return inverted(Ragged(run.words, run.starts), context)[1]

    with writing(corpus.folder), staging_folder(corpus.folder) as stage:
        if (manifest := read_manifest(corpus.folder)).index != corpus.manifest.index:
            raise LexidriftError(f"{corpus.folder} has changed since it was opened. Open it again.")
        corpus.check(thorough=True)  # The new checksums would vouch for any damage that was copied.
        stored = StoredWords(corpus.folder, manifest)
        stop_list = listed if isinstance(listed, StopList) else edited(corpus, stored, listed)
        words = stored.under(stop_list)
        context, size = words["context"].to_numpy(), manifest.vocabulary
        index = new_index(stage)
        for name in (name for name in corpus.manifest.files if not name.startswith(("bag", "pair"))):
            shutil.copyfile(corpus.index / name, index / name)
        words.write_parquet(index / "words.parquet")
        runs = corpus.tokens.runs(np.arange(len(corpus.tokens)))
        for done, bags in enumerate(ordered_map(bags_of, runs)):
            progress("Indexing sentences", 0.4 * done / len(runs))
            append_rows(index, "bags", "bag_starts", bags)
        least = corpus.manifest.min_stored_pair
        write_pairs(index, context[:size], least, ordered_map, part(progress, 0.4, 1))
        manifest = replace(manifest, stop_list=stop_list, **sealed(index))
        _carry_caches(corpus.index / "cache", index / "cache")
        publish(index, manifest, corpus.folder)


def _carry_caches(old: Path, new: Path) -> None:
    for path in (path for pattern in _LASTING_CACHES for path in old.glob(pattern)):
        new.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # A cache may be deleted at any time.
            shutil.copyfile(path, new / path.name)
