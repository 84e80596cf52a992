"""Smoothed pPMI, with temporal referencing at query time.

With c(a,b) the sentences that hold both words, r(a) = Σ c(a,b) and Z = Σ r^0.75,

    PMI(a→b) = log2(c(a,b) · Z / (r(a) · r(b)^0.75))

(Levy, Goldberg and Dagan 2015). A link's pPMI is the mean of the two directions, floored at 0.
That mean is log2 c(a,b) − w(a) − w(b), with one weight a word: w = 0.875 · log2 r − 0.5 · log2 Z.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from explorer.corpus.cache import remembered
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, common, sentences_with

SMOOTHING = 0.75
_MANY_SENTENCES = 5_000
#: A row this many times longer than what is wanted of it is searched, not read through.
_LONG_ROW = 20

Nodes = np.ndarray | int


@dataclass(frozen=True)
class Margins:
    """For each word, its total r and its sentences; and the number of all sentences."""

    totals: np.ndarray
    holding: np.ndarray
    sentences: int

    @cached_property
    def parts(self) -> tuple[np.ndarray, float]:
        return _weight_parts(self.totals)

    def less(self, part: "Margins") -> "Margins":
        return Margins(
            self.totals - part.totals, self.holding - part.holding, self.sentences - part.sentences
        )


@remembered
def pooled_margins(corpus: Corpus) -> Margins:
    holding = np.diff(corpus.postings.starts[: corpus.manifest.vocabulary + 1])
    return Margins(corpus.pair_totals, holding, len(corpus.tokens))


def _weight_parts(totals: np.ndarray) -> tuple[np.ndarray, float]:
    """What each total gives to its own weight, and what they all give to Z."""
    return (1 + SMOOTHING) / 2 * np.log2(np.maximum(totals, 1)), float(np.sum(totals**SMOOTHING))


def _normalised(own_parts: np.ndarray, normaliser: float) -> np.ndarray:
    own_parts -= np.log2(max(normaliser, 1)) / 2
    return own_parts


def word_weights(totals: np.ndarray) -> np.ndarray:
    """The weight w of each word with these totals r."""
    return _normalised(*_weight_parts(totals))


def ppmi(counts: np.ndarray, first_weights: np.ndarray, second_weights: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore"):  # A count of 0 scores 0.
        return np.maximum(np.log2(counts, dtype=np.float64) - (first_weights + second_weights), 0)


@dataclass(frozen=True)
class TargetNode:
    """One target word in one period."""

    word: Target
    period: int
    sentences: np.ndarray


@dataclass(frozen=True)
class Links:
    """A node's links with a pPMI above 0."""

    others: np.ndarray
    counts: np.ndarray
    scores: np.ndarray
    strengths: np.ndarray


class Associations:
    """The network as it would be if each target were rewritten as word_c1, word_c2 and all counted again.

    Nodes below `first_target` are words of the vocabulary. The rest are `targets`, in order.
    """

    def __init__(
        self, corpus: Corpus, words: Sequence[Target], periods: Sequence[Period], first_period: int = 0
    ) -> None:
        self.corpus = corpus
        self.words = tuple(words)
        self.periods = tuple(periods)
        self.first_target = size = corpus.manifest.vocabulary
        self.targets = [
            TargetNode(word, number, sentences_with(corpus, [word], period))
            for word in words
            for number, period in enumerate(periods, first_period)
        ]
        self.target_nodes = size + np.arange(len(self.targets))
        # The words of a phrase or a set are not its neighbours.
        replaced = [word for target in words for word in target.members if corpus.vocabulary.is_context[word]]
        self.is_replaced = np.zeros(size + len(self.targets), bool)
        self.is_replaced[replaced] = True
        self._rows = self._count_targets(replaced)
        self.weights = self._weigh()
        # What it keeps in the corpus's cache goes under this.
        self._key = (type(self).__name__, self.words, self.periods, first_period)

    @property
    def _margins(self) -> Margins:
        return pooled_margins(self.corpus)

    def _holding(self, nodes: Nodes) -> np.ndarray:
        """How many sentences hold each node."""
        own = [len(each.sentences) for each in self.targets]
        every = self.corpus.cache.get(
            self._key, lambda: np.concatenate([self._margins.holding, own], dtype=float)
        )
        return every[nodes]

    def sentences_of(self, words: np.ndarray) -> np.ndarray:
        """How many sentences of the corpus, or of the subcorpus, hold each word."""
        return self.corpus.postings.lengths(words)

    def _pooled_row(self, word: int) -> tuple[np.ndarray, np.ndarray]:
        return self.corpus.pair_words[word], self.corpus.pair_counts[word]

    def pooled_rows(self, words: slice) -> sparse.csr_array:
        """The shared sentences of a run of words with all the others, before any target is split."""
        corpus, starts = self.corpus, self.corpus.pair_words.starts
        offsets = (starts[words.start : words.stop + 1] - starts[words.start]).astype(np.int32)
        stored = slice(starts[words.start], starts[words.stop])
        parts = (corpus.pair_counts.values[stored], corpus.pair_words.values[stored], offsets)
        return sparse.csr_array(parts, shape=(len(offsets) - 1, self.first_target))

    def _count_targets(self, replaced: list[int]) -> np.ndarray:
        size = self.first_target
        rows = np.zeros((len(self.targets), size + len(self.targets)), np.int32)
        sentences = [target.sentences for target in self.targets]
        # Few sentences are not worth a thread, and several runs of them get threads of their own.
        longest = max(sentences, key=len, default=np.empty(0))
        each = (
            ordered_map
            if len(longest) > _MANY_SENTENCES and len(self.corpus.bags.runs(longest)) == 1
            else map
        )
        for number, counts in enumerate(each(self.corpus.context_counts, sentences)):
            rows[number, :size], target = counts, self.targets[number]
            for other in range(number):
                if self.targets[other].period == target.period:
                    shared = len(common(target.sentences, self.targets[other].sentences))
                    rows[number, size + other] = rows[other, size + number] = shared
        rows[:, replaced] = 0
        return rows

    def _weigh(self) -> np.ndarray:
        """Phrases and sets get a total of their own, and leave those of other words as they are."""
        size, is_context, pooled = self.first_target, self.corpus.vocabulary.is_context, self._margins.totals
        words = [target.word.word for target in self.targets]
        # Uses of a target in no period stay in the corpus, so only targets new to the counts add to others.
        new = [number for number, word in enumerate(words) if word is not None and not is_context[word]]
        rewritten = sorted({word for word in words if word is not None and is_context[word]})
        own_totals, outside = self._rows.sum(axis=1), []
        for word in rewritten:
            own = np.array([other == word for other in words])
            outside.append(
                max(pooled[word] - own_totals[own].sum() + self._rows[own, size:][:, new].sum(), 0)
            )
        # Only the totals that differ from the pooled ones are weighed again, since a vocabulary may be vast.
        added = self._rows[new, :size].sum(axis=0, dtype=np.int32)
        changed = np.append(np.flatnonzero(added > 0) if new else [], rewritten).astype(np.int64)
        totals = np.where(np.isin(changed, rewritten), 0, pooled[changed] + added[changed])
        pooled_parts, normaliser = self._margins.parts
        parts, gained = _weight_parts(np.concatenate([totals, own_totals, outside]))
        weights = np.append(pooled_parts, parts[len(changed) :][: len(own_totals)])
        weights[changed] = parts[: len(changed)]
        return _normalised(weights, normaliser - _weight_parts(pooled[changed])[1] + gained)

    def node(self, word: Target, period: int) -> int | None:
        """The node that stands for `word` in a period. A stop word or a rare word has one only as a target."""
        for node, target in zip(self.target_nodes.tolist(), self.targets, strict=True):
            if (target.word, target.period) == (word, period):
                return node
        return word.word if word.word is not None and self.corpus.vocabulary.is_context[word.word] else None

    def name(self, node: int) -> str:
        if node < self.first_target:
            return self.corpus.vocabulary[node]
        target = self.targets[node - self.first_target]
        return f"{target.word.label}_c{target.period + 1}"

    def row(self, node: int) -> tuple[np.ndarray, np.ndarray]:
        """The nodes that share a sentence with `node`, and how many sentences."""
        if node >= self.first_target:
            counts = self._rows[node - self.first_target]
            others = np.flatnonzero(counts > 0)
            return others, counts[others]
        others, counts = self._pooled_row(node)
        kept = ~self.is_replaced[others]
        to_targets = self._rows[:, node]
        return (
            np.concatenate([others[kept], self.target_nodes[to_targets > 0]]),
            np.concatenate([counts[kept], to_targets[to_targets > 0]]),
        )

    def links(self, node: int, measure: str) -> Links:
        """Those of a target are kept, so that a threshold can move over a long row at little cost."""

        def find() -> Links:
            others, counts = self.row(node)
            scores = self.ppmi(node, others, counts)
            kept = np.flatnonzero(scores > 0)
            others, counts, scores = others[kept], counts[kept], scores[kept]
            return Links(others, counts, scores, self.strength(measure, node, others, counts, scores))

        return find() if node < self.first_target else self.corpus.cache.get((self._key, node, measure), find)

    def target_counts(self, nodes: np.ndarray | slice) -> np.ndarray:
        """Shared sentences, a row for each target node and a column for each of `nodes`."""
        return self._rows[:, nodes]

    def word_counts(self, words: np.ndarray, among: np.ndarray) -> sparse.csr_array:
        """Shared sentences, a row for each of `words` and a column for each of the sorted `among`."""
        among = among.astype(np.int32)  # Or the search would convert each whole row.
        column = np.full(self.first_target, -1, np.int32)
        column[among] = np.arange(len(among))
        columns, counts = [], []
        for word in words.tolist():
            others, shared = self._pooled_row(word)
            if len(others) > _LONG_ROW * len(among):
                places = others.searchsorted(among)
                places = places[others.take(places, mode="clip") == among]
            else:
                places = np.flatnonzero(column.take(others) >= 0)
            columns.append(column.take(others.take(places)))
            counts.append(shared.take(places))
        parts = (np.concatenate(counts), np.concatenate(columns), np.cumsum([0, *map(len, columns)]))
        return sparse.csr_array(parts, (len(words), len(among)))

    def ppmi(self, first: Nodes, second: Nodes, counts: np.ndarray) -> np.ndarray:
        return ppmi(counts, self.weights[first], self.weights[second])

    def strength(
        self, measure: str, first: Nodes, second: Nodes, counts: np.ndarray, scores: np.ndarray
    ) -> np.ndarray:
        """What links are ranked by, given their pPMI. It is above 0 only for a pair that is commoner than chance."""
        if measure == "ppmi":
            return scores
        if measure == "weighted":  # Pairs seen once would all tie at 0, so pPMI orders them, last.
            return scores * np.maximum(np.log(np.maximum(counts, 1)), 1e-9)
        from explorer.network.measures import FORMULAS

        with np.errstate(divide="ignore", invalid="ignore"):
            measured = FORMULAS[measure](
                counts.astype(float),
                self._holding(first),
                self._holding(second),
                self._margins.sentences,
            )
        return np.where(measured > 0, measured, 0)
