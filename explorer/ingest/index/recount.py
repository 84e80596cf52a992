"""Counting a built corpus again, with another stop list or other spellings merged. Its text and tokens stay."""

import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from explorer.corpus.arrays import Ragged, append_rows, batches, starts_of
from explorer.corpus.cache import load, stored_like
from explorer.corpus.manifest import Manifest, StopList, read_manifest
from explorer.corpus.parallel import ordered_map
from explorer.corpus.staging import new_index, publish, sealed, staging_folder
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError, writing
from explorer.ingest.index.pairs import write_pairs
from explorer.ingest.index.postings import inverted
from explorer.ingest.index.stoplist import StoredWords, edited
from explorer.progress import Progress, part

#: The caches that are made from tokens alone, and those that also depend on the words' numbers.
#: Any other may depend on the stop list, and is left behind.
_OF_TOKENS = ("printings", "queue-*", "reading-complete", "reading-*-probe")
_READINGS = "reading-*-part-*"
_OF_WORDS = ("skipgram-*", "coordinates-*", _READINGS)

#: Writes what differs into the new index. Gives each form's word, which words are context, and the manifest.
_Change = Callable[[StoredWords, Manifest, Path], tuple[np.ndarray, np.ndarray, Manifest]]


def replace_stop_words(corpus: Corpus, listed: frozenset[str] | StopList, progress: Progress) -> None:
    def change(
        stored: StoredWords, manifest: Manifest, index: Path
    ) -> tuple[np.ndarray, np.ndarray, Manifest]:
        stop_list = listed if isinstance(listed, StopList) else edited(corpus, stored, listed)
        (words := stored.under(stop_list)).write_parquet(index / "words.parquet")
        return (
            corpus.vocabulary.form_words,
            words["context"].to_numpy(),
            replace(manifest, stop_list=stop_list),
        )

    _recount(corpus, change, lambda cache: _carry(corpus, (*_OF_TOKENS, *_OF_WORDS), cache), progress)


def replace_merged(corpus: Corpus, merged: Mapping[str, str], progress: Progress) -> None:
    numbers = np.empty(len(corpus.vocabulary), np.int64)

    def change(
        stored: StoredWords, manifest: Manifest, index: Path
    ) -> tuple[np.ndarray, np.ndarray, Manifest]:
        words, forms = stored.merging(merged)
        for name, table in {"words": words, "forms": forms}.items():
            table.write_parquet(index / f"{name}.parquet")
        form_words = forms["word"].to_numpy()
        numbers[corpus.vocabulary.form_words] = form_words
        _write_postings(corpus, form_words, index)
        size = int((words["count"] >= manifest.min_count).sum())
        changed = replace(
            manifest,
            merged=dict(merged),
            stop_list=stored.stop_list(),
            vocabulary=size,
            distinct_words=len(words),
        )
        return form_words, words["context"].to_numpy(), changed

    def carry(cache: Path) -> None:
        """A reading took minutes, so its words are numbered anew. Those of other queries have no numbers."""
        _carry(corpus, _OF_TOKENS, cache)
        for name in stored_like(corpus, _READINGS):
            if read := load(corpus, name):
                words = read["keys"] >> 32
                moved = np.where(words < len(numbers), numbers.take(words, mode="clip") - words, 0)
                np.savez(
                    cache / name,
                    allow_pickle=False,
                    keys=read["keys"] + (moved << 32),
                    vectors=read["vectors"],
                )

    _recount(corpus, change, carry, progress)


def _write_postings(corpus: Corpus, form_words: np.ndarray, index: Path) -> None:
    """A word with the same forms as before keeps its sentences. Another's are sought among its old words'."""
    new, old = np.divmod(np.unique(form_words.astype(np.int64) << 32 | corpus.vocabulary.form_words), 1 << 32)
    is_changed = np.bincount(new, (np.bincount(new)[new] > 1) | (np.bincount(old)[old] > 1)) > 0
    former = old[np.searchsorted(new, np.arange(len(is_changed)))]
    cuts = np.flatnonzero(is_changed)
    for first, word in zip([0, *(cuts + 1)], [*cuts, len(former)], strict=True):
        kept = former[first:word]
        for batch in batches(corpus.postings.lengths(kept), 32_000_000):
            append_rows(index, "postings", "posting_starts", corpus.postings.take(kept[batch]))
        if word < len(former):
            candidates, found = np.unique(corpus.postings.take(old[new == word]).values), []
            for some in corpus.tokens.runs(candidates):
                forms = corpus.tokens.take(some)
                found.append(
                    some[np.logical_or.reduceat(form_words[forms.values] == word, forms.starts[:-1])]
                )
            sentences = np.concatenate(found)
            append_rows(
                index, "postings", "posting_starts", Ragged(sentences, starts_of(np.array([len(sentences)])))
            )


def _recount(corpus: Corpus, change: _Change, carry: Callable[[Path], None], progress: Progress) -> None:
    def bags_of(sentences: np.ndarray) -> Ragged:
        forms = corpus.tokens.take(sentences)
        return inverted(Ragged(form_words.take(forms.values), forms.starts), context)[1]

    with writing(corpus.folder), staging_folder(corpus.folder) as stage:
        if (manifest := read_manifest(corpus.folder)).index != corpus.manifest.index:
            raise LexidriftError(f"{corpus.folder} has changed since it was opened. Open it again.")
        corpus.check(thorough=True)  # The new checksums would vouch for any damage that was copied.
        index = new_index(stage)
        form_words, context, manifest = change(StoredWords(corpus.folder, manifest), manifest, index)
        for name in corpus.manifest.files:
            if not name.startswith(("bag", "pair")) and not (index / name).exists():
                shutil.copyfile(corpus.index / name, index / name)
        runs = corpus.tokens.runs(np.arange(len(corpus.tokens)))
        for done, bags in enumerate(ordered_map(bags_of, runs)):
            progress("Indexing sentences", 0.4 * done / len(runs))
            append_rows(index, "bags", "bag_starts", bags)
        write_pairs(
            index,
            context[: manifest.vocabulary],
            manifest.min_stored_pair,
            ordered_map,
            part(progress, 0.4, 1),
        )
        manifest = replace(manifest, **sealed(index))
        (index / "cache").mkdir()
        carry(index / "cache")
        publish(index, manifest, corpus.folder)


def _carry(corpus: Corpus, patterns: tuple[str, ...], cache: Path) -> None:
    for name in (name for pattern in patterns for name in stored_like(corpus, pattern)):
        with suppress(FileNotFoundError):  # A cache may be deleted at any time.
            shutil.copyfile(corpus.index / "cache" / f"{name}.npz", cache / f"{name}.npz")
