"""Neighbours gained, lost and kept, between two periods of one word or between two words."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.corpus.periods import Period, together
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.network.ego import settled
from explorer.network.selection import passing_strength
from explorer.network.separate import network_of
from explorer.network.top import strongest
from explorer.network.view import THRESHOLDS, View
from explorer.results import Command, Result
from explorer.wording import distinct

KINDS = ("lost", "kept", "gained")


@dataclass(frozen=True)
class Side:
    """One of the two things compared: a word in a period."""

    name: str
    word: str
    period: Period


@dataclass(frozen=True, kw_only=True)
class Differences(Result):
    rows: pl.DataFrame
    sides: tuple[Side, Side]
    #: A heading for each of `KINDS`.
    kinds: dict[str, str]

    def table(self) -> pl.DataFrame:
        return self.rows.with_columns(heading=pl.col("change").replace(self.kinds))

    def headed(self) -> pl.DataFrame:
        figures = (
            pl.col(f"{place}_{column}").alias(f"{name}: {heading}")
            for place, name in zip(
                ("first", "second"), distinct(side.name for side in self.sides), strict=True
            )
            for column, heading in (("count", "shared sentences"), ("ppmi", "pPMI"))
        )
        return self.table().select(
            pl.col("heading").alias("Link"), pl.col("word").alias("Neighbour"), *figures
        )


def find_differences(corpus: Corpus, view: View) -> Differences:
    """Up to `rank` neighbours of each kind, strongest first. One word compares its first and last period.

    Two words are compared over all the periods together: `lost` is then the first's alone, and `gained` the second's.
    """
    command = Command("differences", view.words, view.options("split", "periods", *THRESHOLDS))
    view, network = settled(corpus, view)
    if len(network.words) > 2:
        raise LexidriftError(
            "Differences are between two periods of one word, or between two words. Give fewer."
        )
    if len(network.words) == 2:
        network = network_of(corpus, network.words, [together(network.periods)])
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
    table = pl.DataFrame(
        {
            "word": corpus.vocabulary.words.gather(words[rows]),
            "change": np.array(["", "lost", "gained", "kept"])[kinds[rows]],
            "first_ppmi": scores[0, rows],
            "first_count": counts[0, rows],
            "second_ppmi": scores[1, rows],
            "second_count": counts[1, rows],
        }
    )

    words_differ = len(network.words) == 2
    first, second = (
        Side(word.label if words_differ else period.label, word.label, period)
        for word, period in ((network.words[end], network.periods[end]) for end in (0, -1))
    )
    if words_differ:
        title = f"“{first.word}” against “{second.word}”, in {first.period.label}"
        headings = (f"Linked to {first.name} only", "Linked to both", f"Linked to {second.name} only")
    else:
        title = f"“{first.word}” in {first.name} and {second.name}"
        headings = (
            (f"Linked in {first.name} only", "Linked in both", f"Linked in {second.name} only")
            if first.period.is_group or second.period.is_group
            else (f"Lost: linked in {first.name} only", "Kept", f"Gained: linked in {second.name} only")
        )
    return Differences(
        title=title,
        command=command,
        rows=table,
        sides=(first, second),
        kinds=dict(zip(KINDS, headings, strict=True)),
    )
