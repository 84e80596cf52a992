"""Targets: whatever a query finds. One is the subject of every view."""

import hashlib
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial, reduce

import numpy as np

from explorer.corpus.cache import remembered
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.queries.matching import Matches, Pattern, Run, Slot, matches_of
from explorer.corpus.queries.syntax import Query, parse, unquoted
from explorer.corpus.store import Corpus
from explorer.corpus.vocabulary import fold
from explorer.errors import LexidriftError, UnknownWordError

_SEARCHED_AT_ONCE = 1_000_000
#: A part of a query that takes more words than this is a class of words, and these can still be its neighbours.
_FEW_WORDS = 50
#: Beside passing over a token: the cost of a step in a match, and of looking for punctuation in the text.
_STEP, _LITERAL = 10, 50
USE_BITS = 10
#: What finds a target's sense by its name. The senses are the reader's own, so each interface sets this.
SENSES: ContextVar[Callable[[Corpus, "Target", str], "Target"] | None] = ContextVar("senses", default=None)


def common(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """What two sorted arrays share, in time that follows the shorter one."""
    short, long = sorted((first, second), key=len)

    def shared(some: np.ndarray) -> np.ndarray:
        return some[long.take(np.searchsorted(long, some), mode="clip") == some]

    return np.concatenate([*ordered_map(shared, np.array_split(short, len(short) // _SEARCHED_AT_ONCE + 1))])


def _union(lists: Sequence[np.ndarray]) -> np.ndarray:
    if len(lists) == 1:
        return lists[0]
    merged = np.sort(np.concatenate([np.empty(0, np.int32), *lists]))
    return merged[np.diff(merged, prepend=np.int32(-1)) > 0]


@dataclass(frozen=True)
class Target:
    #: The query that finds it.
    label: str
    #: Its word, if its uses are just that word's. Otherwise it has a `query`.
    word: int | None
    #: The word that it is named after, if any. It may also take forms of others, as meeting does of meet.
    lemma: int | None = field(compare=False)
    query: Query | None = field(default=None, compare=False)
    #: The words that it is made of.
    members: tuple[int, ...] = field(default=(), compare=False)

    @property
    def whole(self) -> "Target":
        """Of a selection, the target that it is part of."""
        return self

    def uses(self, run: Run) -> Matches:
        if self.query is None:
            places = np.flatnonzero(run.words == self.word)
            return Matches(places, places + 1)
        return matches_of(run, self.query.patterns, self.query.conditions)

    def sentences(self, corpus: Corpus) -> np.ndarray:
        """The sentences that hold it, in corpus order."""
        if corpus.filters:
            return _inside(corpus, self)
        return _matching(corpus, self) if self.word is None else corpus.postings[self.word]


@dataclass(frozen=True)
class Selection(Target):
    """Some of a target's uses, such as those of one sense."""

    of: Target = field(kw_only=True)
    #: Sorted, as `use_keys` gives them. The digest stands for them in caches.
    keys: np.ndarray = field(kw_only=True, compare=False)
    digest: bytes = field(kw_only=True)

    @classmethod
    def among(cls, of: Target, name: str, keys: np.ndarray) -> "Selection":
        digest = hashlib.blake2s(keys.tobytes()).digest()
        return cls(f"{of.label}@{name}", None, None, None, of.members, of=of, keys=keys, digest=digest)

    @property
    def whole(self) -> Target:
        return self.of

    def uses(self, run: Run) -> Matches:
        found = self.of.uses(run)
        keys = use_keys(run, found)
        return found.where(self.keys.take(self.keys.searchsorted(keys), mode="clip") == keys)

    def sentences(self, corpus: Corpus) -> np.ndarray:
        return _inside(corpus, self) if corpus.filters else _holding(corpus, self)


def use_keys(run: Run, found: Matches) -> np.ndarray:
    """For each use: its sentence << `USE_BITS` | how many uses come before it there."""
    rows = run.rows(found.starts)
    return run.sentences[rows].astype(np.int64) << USE_BITS | np.arange(len(rows)) - rows.searchsorted(rows)


@remembered
def _holding(corpus: Corpus, selection: Selection) -> np.ndarray:
    return _union([selection.keys[:0], selection.keys >> USE_BITS]).astype(np.int32)


@remembered
def _inside(corpus: Corpus, target: Target) -> np.ndarray:
    sentences = target.sentences(corpus.whole)
    return sentences[corpus.included[corpus.sentence_documents[sentences]]]


def _words(corpus: Corpus, slot: Slot) -> np.ndarray:
    return np.unique(corpus.vocabulary.form_words[slot.forms])


def _candidates(corpus: Corpus, pattern: Pattern) -> np.ndarray:
    """Sentences that have a word for each of the rarest slots."""
    needed = [_words(corpus, slot) for slot in pattern if slot.least and slot.forms is not None]
    sizes = np.array([corpus.postings.lengths(words).sum() for words in needed])
    if sizes.min() > len(corpus.tokens):
        return np.arange(len(corpus.tokens), dtype=np.int32)
    worthwhile = (
        words
        for words, size in zip(needed, sizes, strict=True)
        if len(words) == 1 or size <= 10 * sizes.min()
    )
    return reduce(
        common, (_union([corpus.postings[word] for word in words.tolist()]) for words in worthwhile)
    )


def _steps(corpus: Corpus, pattern: Pattern) -> float:
    """For each token passed over, the most work that a pattern may do."""
    first, ways, steps = pattern[0], 1, 0
    for slot in pattern:
        steps += ways * slot.most
        ways += slot.most - slot.least
    begun = 1
    if first.least and first.forms is not None:
        begun = corpus.vocabulary.counts[_words(corpus, first)].sum() / corpus.manifest.tokens
    return 1 + _STEP * begun * steps


def _check_cost(corpus: Corpus, query: Query) -> None:
    """Before any sentence is read."""
    cost, tested = 0.0, sum(_steps(corpus, each.pattern) for each in query.conditions)
    for pattern, literals in zip(query.patterns, query.literals, strict=True):
        needed = (slot for slot in pattern if slot.least and slot.forms is not None)
        sentences = min(
            *(corpus.postings.lengths(_words(corpus, slot)).sum() for slot in needed), len(corpus.tokens)
        )
        cost += sentences * (_steps(corpus, pattern) + tested + _LITERAL * len(literals))
    if cost * corpus.manifest.tokens / len(corpus.tokens) > corpus.most_steps:
        raise LexidriftError(
            f"“{query.label}” would take too long to search for here. Begin it with a rarer word, or allow fewer gaps."
        )


@remembered
def _matching(corpus: Corpus, target: Target) -> np.ndarray:
    query, found = target.query, []
    assert query
    _check_cost(corpus, query)

    def matching(pattern: Pattern, candidates: np.ndarray) -> np.ndarray:
        run = Run.of(corpus, candidates)
        rows = run.rows(matches_of(run, [pattern], query.conditions).starts)
        return candidates[rows[np.diff(rows, prepend=-1) > 0]]

    for pattern, literals in zip(query.patterns, query.literals, strict=True):
        nearby = (_candidates(corpus, each.pattern) for each in query.conditions if each.near)
        candidates = reduce(common, nearby, _candidates(corpus, pattern))
        sentences = np.concatenate(
            [candidates[:0], *ordered_map(partial(matching, pattern), corpus.tokens.runs(candidates))]
        )
        for literal in map(fold, literals):
            sentences = sentences[
                np.array([literal in fold(corpus.text(each)) for each in sentences.tolist()], bool)
            ]
        found.append(sentences)
    return _union(found)


def sentences_with(corpus: Corpus, targets: Sequence[Target], period: Period | None = None) -> np.ndarray:
    """The sentences that hold all of `targets`, in corpus order."""
    sentences = reduce(common, (target.sentences(corpus) for target in targets))
    return sentences if period is None else period.select(corpus, sentences)


def resolve(corpus: Corpus, typed: str) -> Target:
    """The target that a query names."""
    word, _, name = unquoted(typed).partition("@")
    if word and name and "[" not in word and (find := SENSES.get()) and corpus.vocabulary.find(typed) is None:
        return find(corpus.whole, _resolved(corpus.whole, word.strip()), name.strip())
    return _resolved(corpus.whole, typed)


@remembered
def _resolved(corpus: Corpus, typed: str) -> Target:
    vocabulary = corpus.vocabulary
    if (word := vocabulary.words.index_of(typed)) is not None:
        return singles(corpus, np.array([word]))[0]
    if (bare := unquoted(typed)) != typed and vocabulary.find(typed) is None:
        return resolve(corpus, bare)
    query = parse(corpus, typed)
    if query.label != typed and vocabulary.words.index_of(query.label) is not None:
        return resolve(corpus, query.label)
    if len(query.label) > 2 and query.label[0] + query.label[-1] == "{}" and " " not in query.label:
        return lemma_target(corpus, vocabulary.require(query.label[1:-1]))
    target = _searched(corpus, query)
    if not len(target.sentences(corpus)):
        raise UnknownWordError(typed, [])
    return target


def _searched(corpus: Corpus, query: Query, lemma: int | None = None) -> Target:
    slots = (slot for pattern in query.patterns for slot in pattern if slot.forms is not None)
    members = [
        word for slot in slots if len(words := _words(corpus, slot)) <= _FEW_WORDS for word in words.tolist()
    ]
    return Target(query.label, None, lemma, query, tuple(dict.fromkeys(members)))


def lemma_target(corpus: Corpus, word: int) -> Target:
    """A word as a network counts it, without the forms of other words that are written as it is."""
    label = corpus.vocabulary[word]
    return Target(
        f"{{{label}}}" if corpus.vocabulary.has_namesakes[word] else label, word, word, None, (word,)
    )


def neighbour_query(corpus: Corpus, word: str) -> str:
    """The query for just the uses that a network counted."""
    return lemma_target(corpus, corpus.vocabulary.require(word)).label


def singles(corpus: Corpus, words: np.ndarray) -> list[Target]:
    """The targets that these words name."""
    vocabulary = corpus.vocabulary
    targets = [
        Target(label, word, word, None, (word,))
        for label, word in zip(vocabulary.spell(words), words.tolist(), strict=True)
    ]
    shared = np.flatnonzero(vocabulary.has_namesakes[words])
    forms = np.flatnonzero(
        np.isin(vocabulary.form_words, words[shared]) | np.isin(vocabulary.spelled_as, words[shared])
    )
    for place, word in zip(shared.tolist(), words[shared].tolist(), strict=True):
        slot = Slot(forms[(vocabulary.form_words[forms] == word) | (vocabulary.spelled_as[forms] == word)])
        targets[place] = _searched(corpus, Query(targets[place].label, ((slot,),), ((),)), word)
    return targets


def word_numbers(targets: Sequence[Target]) -> np.ndarray:
    """The word that each target is named after, or -1."""
    return np.array([-1 if target.lemma is None else target.lemma for target in targets], np.int64)
