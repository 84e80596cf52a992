"""Senses: clusters of a word's uses, named by their distinctive words."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl
from scipy.cluster.vq import kmeans2

from explorer.change.attestation import FEW_SOURCES, Sources
from explorer.change.uses.coordinates import unit_rows
from explorer.change.uses.counts import use_space
from explorer.corpus.arrays import batches, evenly
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.errors import LexidriftError
from explorer.network.measures import log_likelihood
from explorer.network.view import FEW_SENTENCES
from explorer.reading.trace import centred_uses, trace

MOST_SENSES = 8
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


@lru_cache(maxsize=8)
def find_senses(corpus: Corpus, target: Target, count: int | None = None) -> Senses:
    """Periods play no part, so the senses hold still while those change."""
    if count is not None and not 1 <= count <= MOST_SENSES:
        raise LexidriftError(f"The number of senses must be from 1 to {MOST_SENSES}.")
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


def sense_shares(
    corpus: Corpus, senses: Senses, periods: Sequence[Period], renamed: Mapping[str, str]
) -> pl.DataFrame:
    """A row for each sense in each period, with whether it was `gained` or `lost` from the first to the last."""
    counts = np.array(
        [
            np.bincount(senses.numbers[each.holds(corpus, senses.sentences)], minlength=len(senses.names))
            for each in periods
        ]
    )
    totals = counts.sum(axis=1)
    rows = []
    for name, numbers in senses.groups(renamed).items():
        own = counts[:, numbers].sum(axis=1)
        members = senses.sentences[np.isin(senses.numbers, numbers)]
        sources = [
            len(np.unique(Sources(corpus, end).of(end.select(corpus, members))))
            for end in (periods[0], periods[-1])
        ]
        change = _change(own[[0, -1]], totals[[0, -1]], sources)
        rows += [
            (name, numbers[0] + 1, period.label, count, count / total if total else None, change)
            for period, count, total in zip(periods, own.tolist(), totals.tolist(), strict=True)
        ]
    schema = {
        "sense": pl.String,
        "number": pl.Int64,
        "period": pl.String,
        "sentences": pl.Int64,
        "share": pl.Float64,
        "change": pl.String,
    }
    table = pl.DataFrame(rows, schema, orient="row")
    return table.with_columns(counted_in=pl.lit(senses.sampling)) if senses.sampling else table


def _change(counts: np.ndarray, totals: np.ndarray, sources: list[int]) -> str | None:
    """Clustering misplaces some uses, so a sense counts as absent at a quarter of its share in the other period."""
    if totals.min() < FEW_SENTENCES:
        return None
    # One use is added to the rarer side, so that a handful of sentences cannot show an absence.
    for rare, usual, name in ((0, 1, "gained"), (1, 0, "lost")):
        attested = counts[usual] >= FEW_SENTENCES and sources[usual] >= FEW_SOURCES
        if attested and 4 * (counts[rare] + 1) / totals[rare] <= counts[usual] / totals[usual]:
            return name
    return None
