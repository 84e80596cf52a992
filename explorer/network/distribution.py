"""How pPMI is distributed over all the pairs of a corpus."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.corpus.store import Corpus
from explorer.network.association import ppmi, word_weights

SAMPLED_PAIRS = 500_000


@dataclass(frozen=True)
class Distribution:
    edges: np.ndarray
    pairs: np.ndarray
    percentile_90: float


@lru_cache(maxsize=4)
def score_distribution(corpus: Corpus) -> Distribution:
    """A histogram of the positive scores, and the 90th percentile of all, from evenly spaced pairs."""
    stored = len(corpus.pair_words.values)
    step = stored // SAMPLED_PAIRS + 1
    places = np.arange(0, stored, step)
    rows = np.searchsorted(corpus.pair_words.starts, places, side="right") - 1
    weights = word_weights(corpus.pair_totals)
    scores = ppmi(corpus.pair_counts.values[places], weights[rows], weights[corpus.pair_words.values[places]])
    if not stored:
        scores = np.zeros(1)
    top = max(4, np.ceil(np.percentile(scores, 99.9)))
    pairs, edges = np.histogram(scores[scores > 0], bins=40, range=(0, top))
    # Each pair is stored in both of its rows.
    return Distribution(edges, pairs * step // 2, float(np.percentile(scores, 90)))
