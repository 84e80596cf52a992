"""Skip-gram spaces, one a period, trained side by side and kept with the corpus."""

import hashlib
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import astuple, dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from explorer.change.embeddings.training import Training
from explorer.corpus.arrays import batches, starts_of
from explorer.corpus.cache import Arrays, is_stored, stored
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError, needing
from explorer.progress import Progress


@dataclass(frozen=True)
class Space:
    """A vector for each of `words`, which are sorted."""

    words: np.ndarray
    vectors: np.ndarray

    def of(self, words: np.ndarray) -> np.ndarray:
        return self.vectors[np.searchsorted(self.words, words)]


def _key(period: Period, training: Training) -> str:
    described = period.documents.tobytes() + repr(astuple(training)).encode()
    return f"skipgram-1-{hashlib.sha256(described).hexdigest()[:16]}"


def are_trained(corpus: Corpus, periods: Sequence[Period], training: Training) -> bool:
    return all(is_stored(corpus, _key(period, training)) for period in periods)


def trained_spaces(
    corpus: Corpus, periods: Sequence[Period], training: Training, progress: Progress
) -> list[Space]:
    """Each period's space. Training stops within moments if `progress` raises."""
    stop = threading.Event()
    trainers = [_Trainer(corpus, period, training, stop) for period in periods]
    with ThreadPoolExecutor(len(trainers)) as pool:
        running = [
            pool.submit(stored, corpus, _key(period, training), trainer.train)
            for period, trainer in zip(periods, trainers, strict=True)
        ]
        try:
            while unfinished := wait(running, timeout=0.25).not_done:
                done = min(
                    each.done for each, future in zip(trainers, running, strict=True) if future in unfinished
                )
                progress("Training embeddings", done)
        finally:
            stop.set()
    return [Space(**future.result()) for future in running]


class _Trainer:
    def __init__(self, corpus: Corpus, period: Period, training: Training, stop: threading.Event) -> None:
        self._corpus, self._period, self._training, self._stop = corpus, period, training, stop
        self.done = 0.0

    def _batches(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        lengths = self._corpus.tokens.lengths(self._sentences)
        for batch in batches(lengths, 50_000):
            yield (
                self._corpus.vocabulary.form_words[self._corpus.tokens.take(self._sentences[batch]).values],
                lengths[batch],
            )

    def __iter__(self) -> Iterator[list[str]]:
        """One epoch of sentences, for gensim."""
        for words, lengths in self._batches():
            if self._stop.is_set():
                return
            spelled, starts = self._spellings[words].tolist(), starts_of(lengths).tolist()
            yield from (spelled[start:end] for start, end in pairwise(starts))
            self.done += len(words) / self._period.tokens / self._training.epochs

    def train(self) -> Arrays:
        with needing("gensim", "Training embeddings"):
            from gensim.models import Word2Vec

        corpus, training = self._corpus, self._training
        # Shuffled, since the learning rate falls and the first years would otherwise count for most.
        in_period = np.flatnonzero(self._period.documents[corpus.sentence_documents])
        self._sentences = np.random.default_rng(training.seed).permutation(in_period)
        self._spellings = corpus.vocabulary.words.to_numpy()
        counts = np.zeros(len(self._spellings), np.int64)
        for words, _ in self._batches():
            np.add.at(counts, words, 1)
        words = np.flatnonzero(counts >= training.min_count)
        if not len(words):
            raise LexidriftError(
                f"No word occurs {training.min_count} times in {self._period.label}: too little to train on."
            )
        model = Word2Vec(
            sg=1,
            vector_size=training.dimensions,
            window=training.window,
            negative=training.negatives,
            min_count=training.min_count,
            seed=training.seed,
            workers=training.workers,
        )
        model.build_vocab_from_freq(dict(zip(self._spellings[words], counts[words].tolist(), strict=True)))
        model.train(self, total_words=self._period.tokens, epochs=training.epochs)
        if self._stop.is_set():
            raise InterruptedError  # A half-trained space must not reach the cache.
        return {"words": words, "vectors": model.wv[self._spellings[words].tolist()]}


def save_word2vec(corpus: Corpus, space: Space, path: Path, *, binary: bool) -> None:
    with needing("gensim", "Writing embeddings"):
        from gensim.models import KeyedVectors

    vectors = KeyedVectors(space.vectors.shape[1])
    vectors.add_vectors(
        [word.replace(" ", "_") for word in corpus.vocabulary.spell(space.words)], space.vectors
    )
    vectors.allocate_vecattrs(["count"], [int])
    vectors.expandos["count"][:] = corpus.vocabulary.counts[
        space.words
    ]  # The format lists words by frequency.
    vectors.save_word2vec_format(str(path.resolve()), binary=binary)
