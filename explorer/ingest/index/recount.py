"""Counting a built corpus again, with another stop list or other spellings merged. Its text and tokens stay."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from explorer.corpus.arrays import Ragged, append_rows, batches, starts_of
from explorer.corpus.manifest import Manifest, StopList
from explorer.corpus.parallel import ordered_map
from explorer.corpus.staging import publish, sealed
from explorer.corpus.store import Corpus
from explorer.ingest.index.pairs import write_pairs
from explorer.ingest.index.postings import inverted
from explorer.ingest.index.stoplist import StoredWords, edited
from explorer.ingest.index.successor import OF_TOKENS, READINGS, carry, carry_readings, successor, take_over
from explorer.progress import Progress, part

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

    _recount(
        corpus,
        change,
        partial(carry, corpus, (*OF_TOKENS, READINGS, "skipgram-*", "coordinates-*")),
        progress,
    )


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

    def carried(index: Path) -> None:
        carry(corpus, OF_TOKENS, index)
        carry_readings(corpus, index, numbers, np.arange(len(corpus.tokens)))

    _recount(corpus, change, carried, progress)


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


def _recount(corpus: Corpus, change: _Change, carried: Callable[[Path], None], progress: Progress) -> None:
    def bags_of(sentences: np.ndarray) -> Ragged:
        forms = corpus.tokens.take(sentences)
        return inverted(Ragged(form_words.take(forms.values), forms.starts), context)[1]

    with successor(corpus) as (index, manifest):
        form_words, context, manifest = change(StoredWords(corpus.folder, manifest), manifest, index)
        take_over(corpus, (name for name in manifest.files if not name.startswith(("bag", "pair"))), index)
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
        carried(index)
        publish(index, manifest, corpus.folder)
