"""Senses: clusters of a word's uses, named by their distinctive words."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.cluster.vq import kmeans2

from explorer.change.uses.coordinates import unit_rows
from explorer.change.uses.counts import use_space
from explorer.corpus.arrays import batches, evenly
from explorer.corpus.cache import remembered
from explorer.corpus.parallel import ordered_map
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.network.measures import log_likelihood
from explorer.reading.trace import centred_uses, trace

#: Of a word with more sentences, this many are sorted into senses, evenly spaced.
MOST_SENTENCES = 200_000
_MOST_AUTOMATIC = 5
_USES_A_SENSE = 15
_DIMENSIONS = 12
_STARTS = 4
_NAMING_WORDS = 4


@dataclass(frozen=True)
class Senses:
    """The sentences of a target, each with the number of its sense and how typical of that sense it is."""

    sentences: np.ndarray
    numbers: np.ndarray
    typicality: np.ndarray
    #: Each sense's automatic name, the commonest sense first.
    names: list[str]
    #: The target's sentences in the corpus. If these are more than `sentences`, those are a sample.
    population: int

    @property
    def sampling(self) -> str | None:
        if self.population == len(self.sentences):
            return None
        return f"an even sample of {len(self.sentences):,} of its {self.population:,} sentences"

    def groups(self, renamed: Mapping[str, str]) -> dict[str, list[int]]:
        """The senses under the names that a user gave them. Senses with one name are merged."""
        grouped: dict[str, list[int]] = {}
        for number, name in enumerate(self.names):
            grouped.setdefault(renamed.get(name, name), []).append(number)
        return grouped


@remembered
def find_senses(corpus: Corpus, target: Target, count: int | None) -> Senses:
    """Periods play no part, so the senses hold still while those change."""
    sample = _vectors(corpus, target, trace(corpus, target).sentences)
    sentences = evenly(target.sentences(corpus), MOST_SENTENCES)
    mean, axes, centres = _cluster(sample, count)

    def assign(batch: slice) -> np.ndarray:
        points = (_vectors(corpus, target, sentences[batch]) - mean) @ axes
        return points @ centres.T

    likeness = np.vstack(list(ordered_map(assign, batches(corpus.tokens.lengths(sentences), 500_000))))
    nearest = likeness.argmax(axis=1)
    sizes = np.bincount(nearest)
    by_size = np.argsort(-sizes, kind="stable")
    ranked, numbers = by_size[: np.count_nonzero(sizes)], np.argsort(by_size)[nearest]
    # A fragment of three words is never the best example.
    typicality = likeness.max(axis=1) - (corpus.tokens.lengths(sentences) < 8)
    names = _names(corpus, target, [sentences[nearest == n] for n in ranked])
    return Senses(sentences, numbers, typicality, names, len(target.sentences(corpus)))


def _vectors(corpus: Corpus, target: Target, sentences: np.ndarray) -> np.ndarray:
    """The words nearby tell constructions apart, and the whole sentence tells subjects apart. A sense is both."""
    return unit_rows(
        unit_rows(centred_uses(corpus, target, sentences)) + use_space(corpus).subjects(target, sentences)
    )


def _cluster(vectors: np.ndarray, count: int | None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The mean, the leading axes, and the direction of each cluster along them."""
    mean = vectors.sum(axis=0) / max(len(vectors), 1)
    most = min(count or _MOST_AUTOMATIC, len(np.unique(vectors, axis=0)), len(vectors) // _USES_A_SENSE)
    if most < 2:  # One sense, whose typical uses are those nearest the mean.
        return mean * 0, np.eye(len(mean), dtype=np.float32), unit_rows(mean[None, :])
    axes = np.linalg.eigh(np.atleast_2d(np.cov(vectors.T)))[1][:, ::-1][:, :_DIMENSIONS].astype(np.float32)
    points = unit_rows((vectors - mean) @ axes)
    fits = [_k_means(points, k) for k in ([most] if count else range(2, most + 1))]
    separations = np.array([_separation(points, centres) for centres in fits])
    # Of fits that are about as good, the finest: merging two senses is a click, and splitting one is not.
    return mean, axes, fits[np.flatnonzero(separations >= 0.9 * separations.max())[-1]]


def _k_means(points: np.ndarray, count: int) -> np.ndarray:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # An empty cluster is simply not used.
        starts = [unit_rows(kmeans2(points, count, 15, minit="++", rng=seed)[0]) for seed in range(_STARTS)]
    return max(starts, key=lambda centres: (points @ centres.T).max(axis=1).sum())


def _separation(points: np.ndarray, centres: np.ndarray) -> float:
    """The silhouette, measured to centres."""
    nearest, second = np.sort(1 - points @ centres.T, axis=1)[:, :2].T
    return float(np.mean(1 - nearest / np.maximum(second, 1e-9)))


def _names(corpus: Corpus, target: Target, members: list[np.ndarray]) -> list[str]:
    samples = [evenly(sentences, 3_000) for sentences in members]
    counts = np.array([corpus.context_counts(sample) for sample in samples], float)
    counts[:, [word for word in target.members if word < counts.shape[1]]] = 0
    names = []
    for number, (own, sample) in enumerate(zip(counts, samples, strict=True), 1):
        keyness = (
            log_likelihood(own, np.array(len(sample)), counts.sum(axis=0), sum(map(len, samples)))
            if len(samples) > 1
            else own
        )
        best = np.argsort(-keyness, kind="stable")[:_NAMING_WORDS]
        name = ", ".join(corpus.vocabulary.spell(best[keyness[best] > 0]))
        names.append(name if name and name not in names else f"sense {number}")
    return names
