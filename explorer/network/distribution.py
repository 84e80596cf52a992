"""How pPMI is distributed over all the pairs of a corpus."""

from dataclasses import dataclass

import numpy as np

from explorer.corpus.cache import Arrays, remembered, stored
from explorer.corpus.store import Corpus
from explorer.network.association import ppmi, word_weights

SAMPLED_PAIRS = 500_000


@dataclass(frozen=True)
class Distribution:
    edges: np.ndarray
    pairs: np.ndarray
    percentile_90: float


def _sample(corpus: Corpus) -> Arrays:
    """Evenly spaced pairs. They are kept, since reading them touches every page of a large corpus's counts."""

    def compute() -> Arrays:
        pairs = len(corpus.pair_words.values)
        places = np.arange(0, pairs, step := pairs // SAMPLED_PAIRS + 1)
        rows = np.searchsorted(corpus.pair_words.starts, places, side="right") - 1
        weights, counts = word_weights(corpus.pair_totals), corpus.pair_counts.values[places]
        scores = ppmi(counts, weights[rows], weights[corpus.pair_words.values[places]])
        # Each pair is stored in both of its rows.
        return {"scores": scores, "counts": counts, "stands_for": np.array(step / 2)}

    return stored(corpus, "pair-sample-1", compute)


def estimated_pairs(corpus: Corpus, min_count: int) -> int:
    """About how many pairs of words share at least `min_count` sentences."""
    sample = _sample(corpus)
    return int(np.count_nonzero(sample["counts"] >= min_count) * sample["stands_for"])


@remembered
def score_distribution(corpus: Corpus) -> Distribution:
    """A histogram of the positive scores, and the 90th percentile of all."""
    sample = _sample(corpus)
    scores = sample["scores"] if len(sample["scores"]) else np.zeros(1)
    top = max(4, np.ceil(np.percentile(scores, 99.9)))
    pairs, edges = np.histogram(scores[scores > 0], bins=40, range=(0, top))
    return Distribution(edges, (pairs * sample["stands_for"]).astype(int), float(np.percentile(scores, 90)))
