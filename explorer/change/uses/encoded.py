"""A vector for each use from the encoder. What has been read is kept with the corpus, and is never read again."""

import secrets
import threading
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from explorer.change.encoder.models import Model
from explorer.change.encoder.passages import AS_WRITTEN, passages_of
from explorer.change.uses.coordinates import in_8_bits, unit_rows
from explorer.change.uses.placed import Uses, located
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import Arrays, load, save, stored, stored_like
from explorer.corpus.queries.matching import Run
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.errors import LexidriftError
from explorer.progress import Progress, silent

SENTENCE = (1 << 32) - 1
_SENTENCES_AT_ONCE = 400
_PROBE_WORDS = 1_500
#: How alike our model finds the uses of different words: in a language that it knows, and in one that it does not.
_KNOWN, _UNKNOWN = 0.32, 0.40
_COMPLETE = "reading-complete"


def _number(target: Target) -> int:
    """Any other query gets a number above any word's."""
    return 1 << 30 | zlib.crc32(target.label.encode()) >> 2 if target.word is None else target.word


@dataclass(frozen=True)
class _Held:
    #: Sorted, each a target's number << 32 | a sentence, with the row of its vector.
    keys: np.ndarray
    rows: np.ndarray
    vectors: np.ndarray

    def extended(self, parts: Sequence[Arrays]) -> "_Held":
        keys = np.concatenate([self.keys, *(each["keys"] for each in parts)])
        rows = np.concatenate([self.rows, np.arange(len(self.keys), len(keys))])
        vectors = np.concatenate(
            [each for each in (self.vectors, *(each["vectors"] for each in parts)) if len(each)]
        )
        order = np.argsort(keys, kind="stable")
        return _Held(keys[order], rows[order], vectors)


class Reading:
    """One model's reading of one corpus. Uses are given as rows of target << 32 | sentence."""

    def __init__(self, corpus: Corpus, model: Model) -> None:
        self.corpus, self.model, self._name = corpus, model, f"reading-{model.key}"
        self._held = _Held(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.int8))
        self._loaded: set[str] = set()
        self._turn = threading.Lock()

    def _keys(self, targets: Sequence[Target], uses: np.ndarray) -> np.ndarray:
        return np.array([*map(_number, targets)], np.int64)[uses >> 32] << 32 | uses & SENTENCE

    def unread(self, targets: Sequence[Target], uses: np.ndarray) -> np.ndarray:
        keys = self._keys(targets, uses)
        if not (is_held := self._holds(keys)).all():
            self._load()  # Another process may have read them.
            is_held = self._holds(keys)
        return uses[~is_held]

    def _holds(self, keys: np.ndarray) -> np.ndarray:
        held = self._held.keys
        return (
            held.take(held.searchsorted(keys), mode="clip") == keys
            if len(held)
            else np.zeros(len(keys), bool)
        )

    def _load(self) -> None:
        with self._turn:
            names = set(stored_like(self.corpus, f"{self._name}-part-*")) - self._loaded
            if parts := [part for name in sorted(names) if (part := load(self.corpus, name))]:
                self._held = self._held.extended(parts)
            self._loaded |= names

    def read(self, targets: Sequence[Target], uses: np.ndarray, progress: Progress = silent) -> None:
        """Each few seconds' work is stored as it is done, so little is lost by stopping."""
        uses = self.unread(targets, uses)
        sentences = np.unique(uses & SENTENCE)
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            progress("Reading in context", start / len(sentences))
            some = uses[np.isin(uses & SENTENCE, sentences[start : start + _SENTENCES_AT_ONCE])]
            vectors = self._encoded(targets, some) - self._probe["mean"]
            part = {"keys": self._keys(targets, some), "vectors": in_8_bits(vectors)[0]}
            with self._turn:
                self._loaded.add(name := f"{self._name}-part-{secrets.token_hex(8)}")
                self._held = self._held.extended([save(self.corpus, name, part)])

    def uses(self, targets: Sequence[Target], uses: np.ndarray) -> Uses:
        """With unit vectors, less the mean use of any word."""
        self.read(targets, uses)
        held = self._held
        vectors = held.vectors[held.rows[held.keys.searchsorted(self._keys(targets, uses))]]
        vectors = vectors.reshape(len(uses), len(self._probe["mean"])).astype(np.float32)
        return Uses(uses >> 32, (uses & SENTENCE).astype(np.int32), unit_rows(vectors, out=vectors))

    def _encoded(self, targets: Sequence[Target], uses: np.ndarray) -> np.ndarray:
        owners, sentences = uses >> 32, uses & SENTENCE
        present, owners = np.unique(owners, return_inverse=True)
        targets = [targets[number] for number in present.tolist()]
        run, hits = located(self.corpus, targets, owners, sentences)
        places, lengths = run.first(hits), np.ones(len(uses), np.int64)
        for number in (number for number, target in enumerate(targets) if target.word is None):
            own = Run.of(self.corpus, sentences[owners == number])
            found = targets[number].uses(own)
            lengths[owners == number] = (found.ends - found.starts)[
                found.starts.searchsorted(own.starts[:-1])
            ]
        return self._vectors(sentences, places - run.starts[:-1], lengths)

    def _vectors(self, sentences: np.ndarray, places: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        from explorer.change.encoder.running import (
            encoder_in,
        )  # Slow to import, and stored vectors need none.

        order = np.lexsort((places, sentences))
        passages = list(passages_of(self.corpus, sentences[order], places[order], lengths[order]))
        return encoder_in(self.model.prepared(silent)).vectors(passages)[np.argsort(order)]

    @property
    def _probe(self) -> Arrays:
        """What the encoder makes of this corpus's words in general, from a few dozen sentences."""

        def compute() -> Arrays:
            corpus = self.corpus
            count = _PROBE_WORDS * len(corpus.tokens) // corpus.manifest.tokens + 1
            run = Run.of(corpus, sentences := evenly(np.arange(len(corpus.tokens)), count))
            places = np.flatnonzero(run.words >= min(AS_WRITTEN, np.median(run.words)))
            rows = run.rows(places)
            vectors = self._vectors(sentences[rows], places - run.starts[rows], np.ones(len(rows), np.int64))
            return {"mean": vectors.mean(axis=0), "likeness": np.linalg.norm(unit_rows(vectors).mean(axis=0))}

        return stored(self.corpus, f"{self._name}-probe", compute)

    @property
    def knowledge(self) -> float:
        """From 0 to 1, how well the model knows the language. Words that it does not know all look alike to it."""
        if not self.model.is_ours:  # Its owner chose it for these texts.
            return 1
        return float(np.clip((_UNKNOWN - self._probe["likeness"]) / (_UNKNOWN - _KNOWN), 0, 1).round(1))

    @property
    def knows_the_language(self) -> bool:
        return self.knowledge >= 0.5

    def finish(self) -> None:
        """Note that the whole vocabulary has been read."""
        given = "" if self.model.is_ours else self.model.lasting_name
        save(self.corpus, _COMPLETE, {"given": np.array(given), "key": np.array(self.model.key)})


def reading_of(corpus: Corpus, model: str | None) -> Reading:
    found = Model(model)
    return corpus.whole.cache.get((Reading, found.key), lambda: Reading(corpus.whole.weakly, found))


def read_with(corpus: Corpus) -> Model | None:
    """The model that last read the whole vocabulary, if it is on this machine."""
    if not (complete := load(corpus, _COMPLETE)):
        return None
    model = Model(str(complete["given"]) or None)
    with suppress(LexidriftError):  # Its folder may have gone.
        return model if model.key == complete["key"] and model.is_here else None
    return None
