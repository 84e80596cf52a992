"""Truncated resistance coordinates: a vector for each word, from the pooled pPMI network.

With λ and u the eigenpairs of the degree-normalised network, resistance distance is a squared distance
between the points u/√(1−λ). Since 1/(1−λ) = 1 + λ/(1−λ), and the 1 is the part that only reflects degree,
we scale by √(λ/(1−λ)).
"""

from functools import reduce
from operator import add

import numpy as np
from scipy import sparse

from explorer.change.uses.spectrum import leading_eigenpairs
from explorer.corpus.cache import stored
from explorer.corpus.parallel import ordered_map
from explorer.corpus.queries.matching import Run
from explorer.corpus.reprints import once
from explorer.corpus.store import Corpus
from explorer.network.association import ppmi, word_weights

DIMENSIONS = 150
WINDOW = 3
MOST_WORDS = 30_000
#: A larger corpus is sampled evenly. The coordinates of its commonest words have settled by then.
MOST_TOKENS = 50_000_000


def unit_rows(vectors: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """Each row at length 1. Rows of zeros stay so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.divide(vectors, np.maximum(lengths, 1e-12)[:, None], out=out)


def in_8_bits(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row as whole numbers up to 127, and what it was multiplied by."""
    scales = 127 / np.abs(vectors).max(axis=1).clip(1e-9)
    return np.rint(vectors * scales[:, None]).astype(np.int8), scales


def whitening(vectors: np.ndarray, power: float, weights: np.ndarray | None = None) -> np.ndarray:
    """A matrix that divides each direction by this power of its variance. At 0.5, all vary about equally."""
    if len(vectors) < 2 or not np.ptp(vectors, axis=0).any():
        return np.eye(vectors.shape[1], dtype=np.float32)
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(vectors.T, aweights=weights)))
    return (axes * (variances + variances.mean() / 10) ** -power @ axes.T).astype(np.float32)


def word_coordinates(corpus: Corpus) -> np.ndarray:
    """A row for each of the commonest words, function words included."""
    key = f"coordinates-2-{DIMENSIONS}-{WINDOW}"
    return stored(corpus, key, lambda: {"rows": spectral_coordinates(_near_network(corpus))})["rows"]


def _near_network(corpus: Corpus) -> sparse.csr_array:
    """pPMI between words within `WINDOW` tokens of each other."""
    size = max(min(corpus.manifest.vocabulary, MOST_WORDS), 1)
    sentences = np.arange(0, len(corpus.tokens), corpus.manifest.tokens // MOST_TOKENS + 1)
    sentences = once(corpus, sentences)

    def count(some: np.ndarray) -> sparse.csr_array:
        run = Run.of(corpus, some)
        known = run.words < size
        words, sentence = run.words[known], np.repeat(some.astype(np.int32), np.diff(run.starts))[known]
        keys = []
        for gap in range(1, WINDOW + 1):
            first, second = words[:-gap], words[gap:]
            near = (sentence[:-gap] == sentence[gap:]) & (first != second)
            # A pair as one number, the commoner word first. `MOST_WORDS` squared fits in 32 bits.
            keys.append((np.minimum(first, second) * size + np.maximum(first, second))[near])
        pairs, counts = np.unique(np.concatenate(keys), return_counts=True)
        return sparse.csr_array((counts.astype(np.int32), np.divmod(pairs, size)), shape=(size, size))

    upper = reduce(add, ordered_map(count, corpus.tokens.runs(sentences)))
    weights = word_weights(upper.sum(axis=1, dtype=np.float64) + upper.sum(axis=0, dtype=np.float64))
    scores = ppmi(upper.data, np.repeat(weights, np.diff(upper.indptr)), weights[upper.indices])
    upper.data = scores.astype(np.float32)
    return upper + upper.T


def spectral_coordinates(network: sparse.csr_array) -> np.ndarray:
    degrees = network.sum(axis=1)
    linked = degrees > 0
    if linked.sum() < 2:
        return np.zeros((len(degrees), 1), np.float32)
    # Adding the mean degree stops tight knots of rare words from taking the leading vectors.
    scale = 1 / np.sqrt(degrees + degrees[linked].mean())
    scaled = np.repeat(scale, np.diff(network.indptr)) * network.data * scale.take(network.indices)
    normalised = sparse.csr_array((scaled, network.indices, network.indptr), network.shape)
    values, vectors = leading_eigenpairs(normalised, DIMENSIONS + 1)
    values = np.maximum(values[1:], 0)  # The first vector is the degree again.
    points = unit_rows(vectors[:, 1:] * np.sqrt(values / (1 - values)))
    return (unit_rows(points - points[linked].mean(axis=0)) * linked[:, None]).astype(np.float32)
