"""Neighbours gained, lost and kept, between two periods of one word or between two words."""

import numpy as np
import polars as pl

from explorer.corpus.periods import together
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.network.association import Associations
from explorer.network.ego import settled
from explorer.network.selection import passing_strength
from explorer.network.top import strongest
from explorer.network.view import View


def difference_table(corpus: Corpus, view: View) -> pl.DataFrame:
    """Up to `rank` neighbours of each kind, strongest first. One word compares its first and last period.

    Two words are compared over all the periods together: `lost` is then the first's alone, and `gained` the second's.
    """
    view, network = settled(corpus, view)
    if len(network.words) > 2:
        raise LexidriftError(
            "Differences are between two periods of one word, or between two words. Give fewer."
        )
    if len(network.words) == 2:
        network = Associations(corpus, network.words, [together(network.periods)])
    counts = network.target_counts(slice(network.first_target))[[0, -1]]
    words = np.flatnonzero(counts.max(axis=0) >= (view.min_pair_count or 1))
    counts = counts[:, words]
    scores, strengths = passing_strength(
        network, view, network.target_nodes[[0, -1], None], words[None, :], counts
    )
    kinds = (strengths[0] > 0) + 2 * (strengths[1] > 0)
    weakest = np.where(kinds == 3, strengths.min(axis=0), strengths.max(axis=0))
    of_kind = [np.flatnonzero(kinds == kind) for kind in (1, 3, 2)]
    rows = np.concatenate([own[strongest(weakest[own], view.rank)] for own in of_kind])
    return pl.DataFrame(
        {
            "word": corpus.vocabulary.words.gather(words[rows]),
            "change": np.array(["", "lost", "gained", "kept"])[kinds[rows]],
            "first_ppmi": scores[0, rows],
            "first_count": counts[0, rows],
            "second_ppmi": scores[1, rows],
            "second_count": counts[1, rows],
        }
    )
