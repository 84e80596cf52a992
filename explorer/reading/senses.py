"""Senses: clusters of a word's uses, named by their distinctive words."""

import warnings
from dataclasses import dataclass

import numpy as np

from explorer.change.uses.coordinates import unit_rows
from explorer.corpus.arrays import batches, evenly
from explorer.corpus.cache import remembered
from explorer.corpus.identities import use_identities, wording
from explorer.corpus.parallel import ordered_map
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.network.measures import log_likelihood
from explorer.reading.trace import Lens

_MOST_AUTOMATIC = 5
_USES_A_SENSE = 15
_DIMENSIONS = 12
_STARTS = 4
_NAMING_WORDS = 4


@dataclass(frozen=True)
class Part:
    """A cluster that the user has seen and fixed. Those with one name are one sense."""

    #: Empty if it has none from the user.
    name: str
    #: The identities of its uses, apart by spaces.
    uses: str


#: A word's senses, once the user has named any.
Naming = tuple[Part, ...]


@dataclass(frozen=True)
class Senses:
    """The sentences of a target, each with the number of its cluster and how typical of that it is."""

    sentences: np.ndarray
    numbers: np.ndarray
    typicality: np.ndarray
    #: For each cluster: its name, and the named part that it is, if any.
    names: list[str]
    named: list[Part | None]
    #: The target's sentences in the corpus. If these are more than `sentences`, those are a sample.
    population: int

    @property
    def sampling(self) -> str | None:
        if self.population == len(self.sentences):
            return None
        return f"an even sample of {len(self.sentences):,} of its {self.population:,} sentences"

    @property
    def groups(self) -> dict[str, list[int]]:
        """The clusters of each sense, by its name."""
        grouped: dict[str, list[int]] = {}
        for number, name in enumerate(self.names):
            grouped.setdefault(name, []).append(number)
        return grouped

    def members(self, name: str) -> np.ndarray:
        """The sentences of a sense, the most typical first."""
        places = np.flatnonzero(np.isin(self.numbers, self.groups[name]))
        return self.sentences[places[np.argsort(-self.typicality[places], kind="stable")]]


def find_senses(corpus: Corpus, target: Target, count: int | None, naming: Naming, lens: Lens) -> Senses:
    """Periods and subcorpora play no part, so the senses hold still while those change."""
    return _senses(corpus.whole, target, count, naming, lens)


@remembered
def _senses(corpus: Corpus, target: Target, count: int | None, naming: Naming, lens: Lens) -> Senses:
    sample = lens.sense_vectors(corpus, target, lens.sense_sample(corpus, target))
    sentences = evenly(target.sentences(corpus), lens.most_sentences)
    most = min(count or _MOST_AUTOMATIC, len(np.unique(sample, axis=0)), len(sample) // _USES_A_SENSE)
    mean, axes = _leading_axes(sample, max(most, len(naming)))

    def placed(batch: slice) -> np.ndarray:
        return (lens.sense_vectors(corpus, target, sentences[batch]) - mean) @ axes

    points = np.vstack(list(ordered_map(placed, batches(corpus.tokens.lengths(sentences), 500_000))))
    if naming:
        numbers, centres, named = _as_named(points, use_identities(corpus, sentences), count, naming)
    else:
        centres = _centres(unit_rows((sample - mean) @ axes), most, exactly=bool(count))
        sizes = np.bincount((points @ centres.T).argmax(axis=1))
        centres = centres[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
        numbers, named = (points @ centres.T).argmax(axis=1), [None] * len(centres)
    # A fragment of three words is never the best example.
    typicality = np.einsum("ij,ij->i", points, centres[numbers]) - (corpus.tokens.lengths(sentences) < 8)
    names = _names(corpus, target, [sentences[numbers == n] for n in range(len(named))], named)
    return Senses(sentences, numbers, typicality, names, named, len(target.sentences(corpus)))


def _as_named(
    points: np.ndarray, uses: list[str], count: int | None, naming: Naming
) -> tuple[np.ndarray, np.ndarray, list[Part | None]]:
    """Each use's cluster, the centres, and the named parts. Only new uses, and unnamed parts, are sorted afresh."""
    known = {use: number for number, part in enumerate(naming) for use in part.uses.split()}
    by_wording = {wording(use): number for use, number in known.items()}  # For a document that was corrected.
    numbers = np.array([known.get(use, by_wording.get(wording(use), -1)) for use in uses])
    named = [part if part.name else None for part in naming]
    unnamed = [number for number, part in enumerate(named) if not part]
    wanted = count and max(count - len({part.name for part in naming if part.name}), 1)
    if wanted and wanted != len(unnamed) and (free := np.isin(numbers, unnamed)).any():
        own = unit_rows(points[free])
        most = min(wanted, len(np.unique(own, axis=0)), len(own) // _USES_A_SENSE)
        numbers[free] = len(named) + (own @ _centres(evenly(own, 3_000), most, exactly=True).T).argmax(axis=1)
        named += [None] * wanted
    if (numbers < 0).all():  # None of its uses is left, so these are no part of it.
        numbers[:], named = len(named), [*named, None]
    kept = [number for number, part in enumerate(named) if part or number in numbers]
    centres = unit_rows(np.array([unit_rows(points[numbers == number]).sum(axis=0) for number in kept]))
    likeness = np.where(np.isin(kept, numbers), points @ centres.T, -np.inf)
    numbers = np.where(numbers < 0, likeness.argmax(axis=1), np.searchsorted(kept, numbers))
    return numbers, centres, [named[number] for number in kept]


def _leading_axes(vectors: np.ndarray, clusters: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean, and the axes along which clusters differ. The typical uses of a lone one are those nearest the mean."""
    if min(clusters, len(vectors)) < 2:
        return np.zeros(vectors.shape[1], np.float32), np.eye(vectors.shape[1], dtype=np.float32)
    axes = np.linalg.eigh(np.atleast_2d(np.cov(vectors.T)))[1][:, ::-1][:, :_DIMENSIONS].astype(np.float32)
    return vectors.sum(axis=0) / len(vectors), axes


def _centres(points: np.ndarray, most: int, *, exactly: bool) -> np.ndarray:
    """The direction of each of up to `most` clusters."""
    if most < 2:
        return unit_rows(points.sum(axis=0, keepdims=True))
    fits = [_k_means(points, k) for k in ([most] if exactly else range(2, most + 1))]
    separations = np.array([_separation(points, centres) for centres in fits])
    # Of fits that are about as good, the finest: merging two senses is a click, and splitting one is not.
    return fits[np.flatnonzero(separations >= 0.9 * separations.max())[-1]]


def _k_means(points: np.ndarray, count: int) -> np.ndarray:
    from scipy.cluster.vq import kmeans2  # Slow to import, and whoever opens a notebook imports this module.

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # An empty cluster is simply not used.
        starts = [unit_rows(kmeans2(points, count, 15, minit="++", rng=seed)[0]) for seed in range(_STARTS)]
    return max(starts, key=lambda centres: (points @ centres.T).max(axis=1).sum())


def _separation(points: np.ndarray, centres: np.ndarray) -> float:
    """The silhouette, measured to centres."""
    nearest, second = np.sort(1 - points @ centres.T, axis=1)[:, :2].T
    return float(np.mean(1 - nearest / np.maximum(second, 1e-9)))


def _names(corpus: Corpus, target: Target, members: list[np.ndarray], named: list[Part | None]) -> list[str]:
    samples = [evenly(once(corpus, sentences), 3_000) for sentences in members]
    counts = np.array([corpus.context_counts(sample) for sample in samples], float)
    counts[:, [word for word in target.members if word < counts.shape[1]]] = 0
    names, taken = [], {"", *(part.name for part in named if part)}
    for number, (own, sample, part) in enumerate(zip(counts, samples, named, strict=True), 1):
        keyness = (
            log_likelihood(own, np.array(len(sample)), counts.sum(axis=0), sum(map(len, samples)))
            if len(samples) > 1
            else own
        )
        best = np.argsort(-keyness, kind="stable")[:_NAMING_WORDS]
        name = ", ".join(corpus.vocabulary.spell(best[keyness[best] > 0]))
        names.append(part.name if part else f"sense {number}" if name in taken else name)
        taken.add(names[-1])
    return names
