"""The named senses of a notebook of format 1. It knew a cluster by its automatic name, so those are found again."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress

import numpy as np

from explorer.change.uses.coordinates import unit_rows
from explorer.change.uses.counts import TOPIC
from explorer.corpus.arrays import evenly
from explorer.corpus.identities import use_identities
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve, sentences_with
from explorer.errors import LexidriftError
from explorer.reading.senses.model import distinctive_names, new_key
from explorer.reading.senses.scheme import Scheme, Sense
from explorer.reading.senses.space import POOL
from explorer.reading.senses.uses import use_list
from explorer.reading.settings import MOST_SENSES
from explorer.reading.trace import ByCounts, trace

Clustering = list[tuple[str, np.ndarray]]


def upgraded_schemes(corpus: Corpus, rows: Iterable[tuple[str, str, str]]) -> dict[str, Scheme]:
    """From each word, automatic name and given name, oldest first."""
    by_word: dict[str, dict[str, str]] = {}
    for word, found, name in rows:
        by_word.setdefault(word, {})[found] = name
    schemes = {word: Scheme(_senses(corpus, word, names)) for word, names in by_word.items()}
    return {word: scheme for word, scheme in schemes.items() if scheme.senses}


def _senses(corpus: Corpus, word: str, names: Mapping[str, str]) -> tuple[Sense, ...]:
    # A sense that kept its own name was reset, unless another was merged into it.
    given = {
        found: name for found, name in names.items() if found != name or [*names.values()].count(name) > 1
    }
    try:
        target = resolve(corpus, word)
    except LexidriftError:
        return tuple(Sense(new_key(name), name) for name in dict.fromkeys(given.values()))
    if not given:
        return ()
    # The one that shows most of the names comes first, and gives the unnamed senses too.
    clusterings = sorted(
        clusterings_of(corpus, target), key=lambda each: -len(given.keys() & dict(each).keys())
    )
    clusters = [cluster for each in clusterings for cluster in each]
    exact = dict(reversed(clusters))
    shown = [(name, exact[found]) for found, name in given.items() if found in exact]
    hidden = [
        (name, _best_fit(corpus, target, found, clusters))
        for found, name in given.items()
        if found not in exact
    ]
    uses, members = use_list(corpus, target), dict[str | int, np.ndarray]()
    free = np.unique(uses.sentences[uses.order[: 2 * POOL]])
    # Where names overlap, the narrower keeps its uses. An unnamed cluster goes by its number.
    named: list[tuple[str | int, np.ndarray]] = [
        *sorted(shown, key=lambda each: len(each[1])),
        *hidden,
        *enumerate(own for _, own in clusterings[0]),
    ]
    for name, own in named:
        members[name] = np.union1d(members.get(name, free[:0]), np.intersect1d(free, own))
        free = np.setdiff1d(free, own)
    return tuple(
        Sense(
            new_key(repr(name)),
            name if isinstance(name, str) else "",
            seeds=" ".join(f"{each}.1" for each in use_identities(corpus, own)),
        )
        for name, own in sorted(members.items(), key=lambda each: -len(each[1]))
        if isinstance(name, str) or len(own)
    )


def clusterings_of(corpus: Corpus, target: Target) -> list[Clustering]:
    """As that release made them: k-means along 12 axes, first with the number that it chose, then with each other."""
    from scipy.cluster.vq import kmeans2  # Slow to import, and whoever opens a notebook imports this module.

    sentences = evenly(target.sentences(corpus), 200_000)
    sample, points = (
        unit_rows(ByCounts().sense_vectors(corpus, target, each)[:, TOPIC])
        for each in (trace(corpus, target, ByCounts()).sentences, sentences)
    )
    fits = [np.zeros(len(sentences), np.int64)]
    if (most := min(MOST_SENSES, len(np.unique(sample, axis=0)), len(sample) // 15)) > 1:
        mean, axes = (
            sample.mean(axis=0),
            np.linalg.eigh(np.cov(sample.T))[1][:, ::-1][:, :12].astype(np.float32),
        )
        sample, points, fits, silhouettes = unit_rows((sample - mean) @ axes), (points - mean) @ axes, [], []
        for count in range(2, most + 1):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # An empty cluster is simply not used.
                starts = [unit_rows(kmeans2(sample, count, 15, minit="++", rng=seed)[0]) for seed in range(4)]
            centres = max(starts, key=lambda each: (sample @ each.T).max(axis=1).sum())
            nearest, second = np.sort(1 - sample @ centres.T, axis=1)[:, :2].T
            silhouettes.append(np.mean(1 - nearest / np.maximum(second, 1e-9)))
            fits.append((points @ centres.T).argmax(axis=1))
        fits.insert(0, fits[np.flatnonzero(np.array(silhouettes[:4]) >= 0.9 * max(silhouettes[:4]))[-1]])
    members = [
        sorted((sentences[numbers == each] for each in np.unique(numbers)), key=len, reverse=True)
        for numbers in fits
    ]
    return [
        [*zip(distinctive_names(corpus, target, own, [""] * len(own)), own, strict=True)] for own in members
    ]


def _best_fit(
    corpus: Corpus, target: Target, found: str, clusters: list[tuple[str, np.ndarray]]
) -> np.ndarray:
    """For a name that a rebuild has hidden: the cluster that best fits the words of the automatic name."""
    holding = np.empty(0, np.int64)
    for word in found.split(", "):
        with suppress(LexidriftError):
            holding = np.union1d(holding, sentences_with(corpus, [target, resolve(corpus, word)]))
    if not len(holding):
        return holding
    return max(
        (members for _, members in clusters),
        key=lambda each: np.isin(each, holding).sum() / (len(each) + len(holding)),
    )
