"""An index that takes the place of an open corpus's, and what it takes over from that."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from explorer.corpus.cache import load, stored_like
from explorer.corpus.manifest import Manifest, read_manifest
from explorer.corpus.staging import new_index, staging_folder
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError, writing

#: The caches that are made from tokens alone, and those that also depend on the words' numbers.
#: Any other may depend on the stop list or the dates, and is left behind.
OF_ANY_TEXT = ("reading-complete", "reading-*-probe")
OF_TOKENS = ("printings", "queue-*", *OF_ANY_TEXT)
READINGS = "reading-*-part-*"


@contextmanager
def successor(corpus: Corpus) -> Iterator[tuple[Path, Manifest]]:
    """An empty index, in a folder to work in, and the manifest as it stands now."""
    with writing(corpus.folder), staging_folder(corpus.folder) as stage:
        if (manifest := read_manifest(corpus.folder)).index != corpus.manifest.index:
            raise LexidriftError(f"{corpus.folder} has changed since it was opened. Open it again.")
        corpus.check(thorough=True)  # The new checksums would vouch for any damage that was copied.
        yield new_index(stage), manifest


def take_over(corpus: Corpus, names: Iterable[str], index: Path) -> None:
    """Those of the old index's files that the new one lacks. No file is ever written twice, so they can be shared."""
    for name in names:
        if not (index / name).exists():
            (index / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                os.link(corpus.index / name, index / name)
            except OSError:
                shutil.copyfile(corpus.index / name, index / name)


def carry(corpus: Corpus, patterns: Iterable[str], index: Path) -> None:
    for name in (name for pattern in patterns for name in stored_like(corpus, pattern)):
        with suppress(FileNotFoundError):  # A cache may be deleted at any time.
            take_over(corpus, [f"cache/{name}.npz"], index)


def carry_readings(corpus: Corpus, index: Path, words: np.ndarray, sentences: np.ndarray) -> None:
    """A reading took minutes, so it is given the new numbers, less what is at -1. Other queries' numbers stay."""
    for name in stored_like(corpus, READINGS):
        if read := load(corpus, name):
            old, sentence = np.divmod(read["keys"], 1 << 32)
            word, sentence = (
                np.where(old < len(words), words.take(old, mode="clip"), old),
                sentences[sentence],
            )
            kept = (word >= 0) & (sentence >= 0)
            (index / "cache").mkdir(exist_ok=True)
            np.savez(
                index / "cache" / name,
                allow_pickle=False,
                keys=(word << 32 | sentence)[kept],
                vectors=read["vectors"][kept],
            )
