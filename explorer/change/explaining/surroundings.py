"""What is written around uses, and the words that tell one period's from the other's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.change.uses.placed import Uses, located
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period
from explorer.corpus.queries.matching import Run
from explorer.corpus.sources import Sources, counted_in
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

#: The places around a use that are looked at.
OFFSETS = (-4, -3, -2, -1, 1, 2, 3, 4)
_SENTENCES_COUNTED = 40_000
_WORDS_SHOWN = 3


@dataclass(frozen=True)
class Surroundings:
    """A row for each use."""

    owners: np.ndarray
    #: The word at each of `OFFSETS`, or -1.
    words: np.ndarray
    #: Whether it has a capital though it does not begin its sentence.
    is_capital: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, targets: Sequence[Target], uses: Uses) -> "Surroundings":
        run, hits = located(corpus, targets, uses.owners, uses.sentences)
        places, starts = run.first(hits), run.starts
        run.words[hits] = -1
        around = places[:, None] + OFFSETS
        inside = (starts[:-1, None] <= around) & (around < starts[1:, None])
        forms = corpus.tokens.values[corpus.tokens.starts[uses.sentences] + places - starts[:-1]]
        words = np.where(inside, run.words.take(around, mode="clip"), -1)
        return cls(uses.owners, words, _capitals(corpus)[forms] & (places > starts[:-1]))

    def at(self, *offsets: int) -> np.ndarray:
        return self.words[:, [OFFSETS.index(offset) for offset in offsets]]


@remembered
def _capitals(corpus: Corpus) -> np.ndarray:
    return corpus.vocabulary.forms.str.contains(r"^\p{Lu}").to_numpy()


@remembered
def word_rates(corpus: Corpus, period: Period) -> np.ndarray:
    """Each word's share of a period's tokens, from an even sample."""
    words = Run.of(corpus, evenly(np.flatnonzero(counted_in(corpus, period)), _SENTENCES_COUNTED)).words
    return (np.bincount(words, minlength=len(corpus.vocabulary)) / len(words)).astype(np.float32)


def telling_words(
    around: Sequence[Surroundings], uses: Sequence[Uses], sources: Sequence[Sources], targets: int
) -> list[list[str | None]]:
    """For each period and target, the few words that stand by it there far more than in the other, or by chance."""
    corpus, shares = sources[0].corpus, []
    for own, found, each in zip(around, uses, sources, strict=True):
        rows, columns = np.nonzero((own.words >= 0) & corpus.vocabulary.is_context[own.words])
        pairs = pl.DataFrame(
            {
                "owner": own.owners[rows],
                "word": own.words[rows, columns],
                "source": each.of(found.sentences)[rows],
            }
        )
        counts = pairs.group_by("owner", "word").agg(pl.len(), sources=pl.col("source").n_unique())
        totals = np.bincount(own.owners, minlength=targets)[counts["owner"]]
        # The geometric mean keeps one talkative source from choosing the words.
        shares.append(counts.with_columns(share=(pl.col("len") * pl.col("sources")).sqrt() / totals))
    telling = []
    for own_shares, others, each in zip(shares, shares[::-1], sources, strict=True):
        table = own_shares.filter(pl.col("len") > 1).join(others, ["owner", "word"], "left")
        share, chance = table["share"], len(OFFSETS) * word_rates(corpus, each.period)[table["word"]]
        best = (
            table.with_columns(
                weight=share * (share / (2 * table["share_right"].fill_null(0) + chance + 0.002)).log(),
                spelled=corpus.vocabulary.words.gather(table["word"]),
            )
            .filter(pl.col("weight") > 0)
            .sort("weight", "word", descending=[True, False])
            .group_by("owner")
            .agg(pl.col("spelled").head(_WORDS_SHOWN).str.join(", "))
        )
        telling.append([*map(dict(best.iter_rows()).get, range(targets))])
    return telling
