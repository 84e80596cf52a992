"""Targets: a word, a phrase (human rights), or a set of either (liberty + freedom)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from explorer.corpus.cache import remembered
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError, UnknownWordError

_MOST_WORDS = 24
LONGEST_QUERY = 2_000
_SEARCHED_AT_ONCE = 1_000_000


def common(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """What two sorted arrays share, in time that follows the shorter one."""
    short, long = sorted((first, second), key=len)

    def shared(some: np.ndarray) -> np.ndarray:
        return some[long.take(np.searchsorted(long, some), mode="clip") == some]

    return np.concatenate([*ordered_map(shared, np.array_split(short, len(short) // _SEARCHED_AT_ONCE + 1))])


@dataclass(frozen=True)
class Run:
    """The words of some sentences, end to end, and where each sentence starts."""

    words: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, sentences: np.ndarray) -> "Run":
        forms = corpus.tokens.take(sentences)
        return cls(corpus.vocabulary.form_words.take(forms.values), forms.starts)

    def first(self, places: np.ndarray) -> np.ndarray:
        """Of sorted `places`, the first in each sentence. Every sentence must have one."""
        return places[np.searchsorted(places, self.starts[:-1])]

    def find(self, phrase: tuple[int, ...]) -> np.ndarray:
        """The places at which `phrase` starts, and ends within the sentence."""
        room = max(len(self.words) - len(phrase) + 1, 0)
        matches = self.words[:room] == phrase[0]
        for step, word in enumerate(phrase[1:], 1):
            matches &= self.words[step : step + room] == word
            crossing = self.starts - step
            matches[crossing[(crossing >= 0) & (crossing < room)]] = False
        return np.flatnonzero(matches)


@dataclass(frozen=True)
class Target:
    label: str
    #: Any of these runs of words counts as a use.
    phrases: tuple[tuple[int, ...], ...]

    @property
    def word(self) -> int | None:
        """Its word, if it is a single one."""
        return self.phrases[0][0] if len(self.phrases) == len(self.phrases[0]) == 1 else None

    @property
    def members(self) -> list[int]:
        return list(dict.fromkeys(word for phrase in self.phrases for word in phrase))

    def lengths(self, run: Run) -> np.ndarray:
        """At each place of `run`, the length of the use that starts there, or 0."""
        lengths = np.zeros(len(run.words), np.int8)
        for phrase in sorted(self.phrases, key=len):
            lengths[run.find(phrase)] = len(phrase)
        return lengths

    def covered(self, run: Run) -> np.ndarray:
        """The sorted places of every token that is part of a use."""
        lengths = self.lengths(run)
        return np.unique(
            np.concatenate([np.flatnonzero(lengths > n) + n for n in range(max(map(len, self.phrases)))])
        )

    def sentences(self, corpus: Corpus) -> np.ndarray:
        """The sentences that hold it, in corpus order."""
        return _matching(corpus, self) if (word := self.word) is None else corpus.postings[word]


@remembered
def _matching(corpus: Corpus, target: Target) -> np.ndarray:
    def matches(phrase: tuple[int, ...], candidates: np.ndarray) -> np.ndarray:
        run = Run.of(corpus, candidates)
        return candidates[np.searchsorted(run.starts, run.find(phrase), side="right") - 1]

    found = [corpus.postings[0][:0]]
    for phrase in target.phrases:
        runs = corpus.tokens.runs(reduce(common, (corpus.postings[word] for word in phrase)))
        found += ordered_map(partial(matches, phrase), runs) if len(phrase) > 1 else runs
    sentences = np.sort(np.concatenate(found), kind="stable")  # It merges sorted runs in linear time.
    return sentences[np.diff(sentences, prepend=np.int32(-1)) > 0]


def sentences_with(corpus: Corpus, targets: Sequence[Target], period: Period | None = None) -> np.ndarray:
    """The sentences that hold all of `targets`, in corpus order."""
    sentences = reduce(common, (target.sentences(corpus) for target in targets))
    return sentences if period is None else period.select(corpus, sentences)


def single(corpus: Corpus, word: int) -> Target:
    return Target(corpus.vocabulary[word], ((int(word),),))


def unquoted(typed: str) -> str:
    return re.sub(r'^\s*["“„«](.+)["”“»]\s*$', r"\1", typed)


def is_composite(query: str) -> bool:
    return " " in query.strip() or "+" in query.strip(" +")


@remembered
def resolve(corpus: Corpus, query: str) -> Target:
    """The target that a query names. A word that is spelled with a + of its own is that word."""
    if len(query) > LONGEST_QUERY:
        raise LexidriftError(f"A word, phrase or set can have up to {LONGEST_QUERY:,} characters.")
    vocabulary = corpus.vocabulary
    if (bare := unquoted(query)) != query and vocabulary.find(query) is None:
        return resolve(corpus, bare)
    if not is_composite(query) or (" " not in query.strip() and vocabulary.find(query) is not None):
        return single(corpus, vocabulary.require(query))
    typed = [words for part in query.split("+") if (words := part.split())]
    if sum(map(len, typed)) > _MOST_WORDS:
        raise LexidriftError(f"A phrase or a set can have up to {_MOST_WORDS} words.")
    labels = {}
    for words in typed:
        phrase = tuple(vocabulary.require(word) for word in words)
        spelled = " ".join(words) if corpus.manifest.unit == "tokens" else " ".join(words).lower()
        labels[phrase] = vocabulary[phrase[0]] if len(phrase) == 1 else spelled
    target = Target(" + ".join(labels.values()), tuple(labels))
    if not len(target.sentences(corpus)):
        raise UnknownWordError(query, [])
    return target


def singles(corpus: Corpus, words: np.ndarray) -> list[Target]:
    return [
        Target(label, ((word,),))
        for label, word in zip(corpus.vocabulary.spell(words), words.tolist(), strict=True)
    ]


def word_numbers(targets: Sequence[Target]) -> np.ndarray:
    """Each target's word, or -1 for a phrase or a set."""
    return np.array([-1 if (word := target.word) is None else word for target in targets], np.int64)
