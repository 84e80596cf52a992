"""Whether an index's files agree with each other, which is all that can be asked of one without checksums."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from explorer.corpus.arrays import Ragged, evenly, starts_of

if TYPE_CHECKING:
    from explorer.corpus.store import Corpus

#: A longer array is sampled, so that a corpus of any size opens at once.
MOST_BYTES = 32_000_000
_RUN_BYTES = 1 << 20
_SAMPLES, _SAMPLE_BYTES = 32, 1 << 14
_POSTINGS_TRACED = 100
#: No text has so many zeros in a row, as bytes or as its commonest form.
_ZERO_BYTES = 2048

Findings = Iterator[tuple[str, object]]


def incoherent_file(corpus: Corpus, *, thorough: bool = False) -> str | None:
    """The first file that cannot be right. Each check relies on the files that have passed before it."""
    checks = _Checks(corpus, thorough)
    steps = (checks.tables, checks.offsets, checks.sentences, checks.rows, checks.counts)
    return next((name for step in steps for name, holds in step() if not holds), None)


class _Checks:
    def __init__(self, corpus: Corpus, thorough: bool) -> None:
        self._corpus, self._thorough = corpus, thorough

    def _is_whole(self, array: np.ndarray) -> bool:
        return self._thorough or array.nbytes <= MOST_BYTES

    def _runs(self, array: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
        """The parts to look at, each with its place. Those of a whole array overlap by one value."""
        if self._is_whole(array):
            size = _RUN_BYTES // array.itemsize
            return ((at, array[at : at + size + 1]) for at in range(0, len(array), size))
        size = _SAMPLE_BYTES // array.itemsize
        places = np.linspace(0, len(array) - size, _SAMPLES).astype(np.int64).tolist()
        return ((at, array[at : at + size]) for at in places)

    def tables(self) -> Findings:
        corpus, words, about = self._corpus, self._corpus.vocabulary, self._corpus.manifest
        totals = corpus.documents.select("sentences", "tokens").sum().row(0)
        yield "documents.parquet", totals == (about.sentences, about.tokens)
        yield "words.parquet", (len(words), words.counts.sum()) == (about.distinct_words, about.tokens)
        yield "forms.parquet", (words.form_words.min(), words.form_words.max()) == (0, len(words) - 1)

    def offsets(self) -> Findings:
        corpus = self._corpus
        for name, rows, shortest in (
            ("text_starts", corpus.texts, 1),
            ("token_starts", corpus.tokens, 1),
            ("posting_starts", corpus.postings, 1),
            ("bag_starts", corpus.bags, 0),
            ("pair_starts", corpus.pair_words, 0),
        ):
            yield f"{name}.bin", (rows.starts[0], rows.starts[-1]) == (0, len(rows.values))
            for _, run in self._runs(rows.starts):
                inside = run.min() >= 0 and run.max() <= len(rows.values)
                yield f"{name}.bin", inside and (np.diff(run) >= shortest).all()

    def sentences(self) -> Findings:
        corpus, words = self._corpus, self._corpus.vocabulary
        firsts = starts_of(corpus.documents["sentences"].to_numpy())
        for at, run in self._runs(corpus.sentence_documents):
            expected = firsts.searchsorted(np.arange(at, at + len(run)), side="right") - 1
            yield "sentence_documents.bin", np.array_equal(run, expected)
        for _, run in self._runs(corpus.texts.values):
            yield "text.bin", _is_text(run.tobytes())
        tokens = corpus.tokens.values
        for _, run in self._runs(tokens):
            yield "tokens.bin", run.min() >= 0 and run.max() < len(words.forms)
            yield "tokens.bin", self._is_whole(tokens) or not _has_zeros(run)
        if self._is_whole(tokens):
            forms = np.zeros(len(words.forms), np.int64)
            for at in range(0, len(tokens), MOST_BYTES):
                forms += np.bincount(tokens[at : at + MOST_BYTES], minlength=len(forms))
            yield "tokens.bin", np.array_equal(np.bincount(words.form_words, forms), words.counts)

    def rows(self) -> Findings:
        corpus, words = self._corpus, self._corpus.vocabulary
        # Offsets that are in order may still be wrong, and would then cut good values into bad rows.
        for name, rows, size in (
            ("postings.bin", corpus.postings, len(corpus.tokens)),
            ("bags.bin or bag_starts.bin", corpus.bags, corpus.manifest.vocabulary),
            ("pair_words.bin or pair_starts.bin", corpus.pair_words, corpus.manifest.vocabulary),
        ):
            for at, run in self._runs(rows.values):
                yield name, run.min() >= 0 and run.max() < size and _rises_within_rows(rows, at, run)
        # Most words have one sentence, and a row of one is always in order.
        traced = evenly(np.arange(len(words)), _POSTINGS_TRACED)
        held = corpus.postings.values[corpus.postings.starts[traced]]
        for word, sentence in zip(traced.tolist(), held.tolist(), strict=True):
            yield "postings.bin", 0 <= sentence < len(corpus.tokens)
            yield "postings.bin", word in words.form_words.take(corpus.tokens[sentence], mode="clip")

    def counts(self) -> Findings:
        corpus, about = self._corpus, self._corpus.manifest
        pairs, totals = corpus.pair_counts, corpus.pair_totals
        for _, run in self._runs(pairs.values):
            yield "pair_counts.bin", run.min() >= about.min_stored_pair and run.max() <= about.sentences
        for at, run in self._runs(totals):
            least = np.diff(pairs.starts[at : at + len(run) + 1])
            yield "pair_totals.bin", (run >= least).all() and run.max() <= about.tokens * about.vocabulary


def _rises_within_rows(rows: Ragged, at: int, run: np.ndarray) -> bool:
    rises = run[1:] > run[:-1]
    first, last = rows.starts.searchsorted([at + 1, at + len(run)])
    rises.put(rows.starts[first:last] - at - 1, True, mode="clip")
    return bool(rises.all())


def _has_zeros(run: np.ndarray) -> bool:
    return bytes(_ZERO_BYTES) in run.tobytes()


def _is_text(run: bytes) -> bool:
    """It may begin and end inside a character."""
    try:
        codecs.utf_8_decode(run.lstrip(bytes(range(0x80, 0xC0))), "strict", False)
    except UnicodeDecodeError:
        return False
    return b"\0" not in run or bytes(16) not in run
