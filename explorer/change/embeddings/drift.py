"""A word's nearest neighbours in each period's embeddings, and its move in the aligned space."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from explorer.change.embeddings.skipgram import Space
from explorer.change.uses.coordinates import unit_rows
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.network.view import PERIOD_NAMES

# The vectors of rare words are noisy, and crowd any list of nearest neighbours.
_COMMON_SHARE = 0.5


def drift_table(corpus: Corpus, spaces: Sequence[Space], word: int, count: int) -> pl.DataFrame:
    """For each side, the word itself and then its `count` nearest, with `x` and `y` on one shared plane.

    `x` runs along the word's own move, and `y` is the direction across it in which the neighbours vary most.
    """
    rows, points = [], []
    for side, space in zip(PERIOD_NAMES, spaces, strict=True):
        if word not in space.words:
            raise LexidriftError(
                f"“{corpus.vocabulary[word]}” is too rare in the {side} period to have a vector."
            )
        candidates = space.words[: max(int(len(space.words) * _COMMON_SHARE), 1000)]
        candidates = np.append(
            word, candidates[(candidates != word) & ~corpus.vocabulary.is_stop[candidates]]
        )
        vectors = unit_rows(space.of(candidates))
        similarities = vectors @ vectors[0]
        nearest = np.append(0, 1 + np.argsort(-similarities[1:], kind="stable")[:count])
        points.append(vectors[nearest])
        spelled = corpus.vocabulary.spell(candidates[nearest])
        rows += [(side, *row) for row in zip(spelled, similarities[nearest].tolist(), strict=True)]
    move = unit_rows(points[1][:1] - points[0][:1])[0]
    centred = np.vstack(points) - np.vstack(points).mean(axis=0)
    along = centred @ move
    across = np.linalg.svd(centred - np.outer(along, move), full_matrices=False)[2][0]
    return pl.DataFrame(rows, ["side", "word", "similarity"], orient="row").with_columns(
        x=along, y=centred @ across
    )
