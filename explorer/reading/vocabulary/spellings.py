"""Spellings that the user has merged, and pairs that might be."""

import numpy as np
import polars as pl

from explorer.change.explaining.respellings import respellings
from explorer.corpus.comparison import Comparison
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus


def spelling_table(corpus: Corpus, comparison: Comparison) -> pl.DataFrame:
    """Each `spelling` with the `word` that it is `merged` into or, where their use swaps, might be."""
    vocabulary, periods = corpus.vocabulary, timeline(corpus).ends(comparison.when)
    rows = [(spelling, word, True) for spelling, word in corpus.manifest.merged.items()]
    if all(period.tokens for period in periods):
        for pair in np.transpose([*respellings(corpus, periods)]):
            rows.append(
                (vocabulary[pair.max()], vocabulary[pair.min()], False)
            )  # The commoner gives its name.
    return pl.DataFrame(rows, {"spelling": pl.String, "word": pl.String, "merged": pl.Boolean}, orient="row")
