"""Every use of a target, in one random order that is the same for every reader and after any rebuild."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.corpus.cache import remembered
from explorer.corpus.identities import (
    document_digests,
    first_sentences,
    locate,
    sentence_identity,
    use_identities,
)
from explorer.corpus.parallel import ordered_map
from explorer.corpus.queries.matching import Run
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus
from explorer.corpus.targets import USE_BITS, Selection, Target, use_keys
from explorer.reading.concordance import highlighted

MOST_SENTENCES = 200_000


@dataclass(frozen=True)
class UseList:
    """Uses are known by their places in this list, which is in corpus order."""

    corpus: Corpus
    target: Target
    keys: np.ndarray
    sentences: np.ndarray
    #: The places in their random order, with one printing of each passage.
    order: np.ndarray
    #: The target's sentences in the corpus. If these are more than it lists, those are a sample.
    population: int

    @property
    def sampling(self) -> str | None:
        if self.population <= MOST_SENTENCES:
            return None
        return f"a random sample of {MOST_SENTENCES:,} of its {self.population:,} sentences"

    def nth(self, places: np.ndarray) -> np.ndarray:
        """How many uses come before each in its sentence."""
        return self.keys[places] % (1 << USE_BITS)

    def identity(self, place: int) -> str:
        """Its sentence's, then a full stop and which use of that it is."""
        return f"{sentence_identity(self.corpus, int(self.sentences[place]))}.{self.keys[place] % (1 << USE_BITS) + 1}"

    def seed_names(self, places: np.ndarray) -> list[str]:
        """Quicker than identities, since what a document says twice is not told apart."""
        names = use_identities(self.corpus, self.sentences[places])
        return [f"{name}.{nth + 1}" for name, nth in zip(names, self.nth(places).tolist(), strict=True)]

    def places(self, identities: Iterable[str]) -> np.ndarray:
        """With -1 for a use that is no longer there."""
        parts = (identity.rpartition(".") for identity in identities)
        found = ((locate(self.corpus, name), nth) for name, _, nth in parts)
        keys = np.array(
            [
                -1
                if sentence is None or not (nth.isdecimal() and len(nth) < 4)
                else (sentence << USE_BITS) + int(nth) - 1
                for sentence, nth in found
            ],
            np.int64,
        )
        places = self.keys.searchsorted(keys)
        return np.where(self.keys.take(places, mode="clip") == keys, places, -1)

    def parts(self, place: int) -> tuple[str, str, str]:
        """Its sentence before it, the use as written, and the rest."""
        pieces = highlighted(self.corpus, int(self.sentences[place]), [self.target])
        marked = [at for at, (_, number) in enumerate(pieces) if number == 0]
        at, texts = (
            marked[min(self.keys[place] % (1 << USE_BITS), len(marked) - 1)],
            [text for text, _ in pieces],
        )
        return "".join(texts[:at]), texts[at], "".join(texts[at + 1 :])

    def by_turn(self, places: np.ndarray) -> Iterable[tuple[Target, np.ndarray]]:
        """Vectors are made for a target's first use in a sentence, so each later turn is a target of its own."""
        turns = self.nth(places)
        for nth in np.unique(turns).tolist():
            keys = self.keys[self.keys % (1 << USE_BITS) == nth]
            yield (
                (Selection.among(self.target, f"use {nth + 1}", keys) if nth else self.target),
                np.flatnonzero(turns == nth),
            )


def _shuffled(corpus: Corpus, sentences: np.ndarray, nth: np.ndarray | int) -> np.ndarray:
    """A random number for each use, from its document's text and its place in that. The mixing is SplitMix64's."""
    documents = corpus.sentence_documents[sentences]
    within = (sentences - first_sentences(corpus)[documents]) << USE_BITS | nth
    mixed = document_digests(corpus)["texts"][documents].astype(np.uint64) * np.uint64(
        0x9E3779B97F4A7C15
    ) + within.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return mixed ^ mixed >> np.uint64(31)


@remembered
def use_list(corpus: Corpus, target: Target) -> UseList:
    every = sentences = target.sentences(corpus)
    if len(every) > MOST_SENTENCES:
        sentences = every[
            np.sort(np.argpartition(_shuffled(corpus, every, 0), MOST_SENTENCES)[:MOST_SENTENCES])
        ]

    def keys_in(some: np.ndarray) -> np.ndarray:
        return use_keys(run := Run.of(corpus, some), target.uses(run))

    keys = np.concatenate([*ordered_map(keys_in, corpus.tokens.runs(sentences))])
    owners = (keys >> USE_BITS).astype(np.int32)
    first = np.flatnonzero(np.isin(owners, once(corpus, sentences)))
    # From 1, since 0 has served to choose the sentences.
    numbers = _shuffled(corpus, owners[first], keys[first] % (1 << USE_BITS) + 1)
    return UseList(corpus, target, keys, owners, first[np.argsort(numbers, kind="stable")], len(every))
