"""Words that poor scans feed: where “for” is often misread, many a “foe” is one."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from explorer.corpus.cache import remembered
from explorer.corpus.sources import Sources
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

_LETTERS = 26
#: Misreadings may explain a difference if they are this share of one period's uses, and far fewer of the other's.
_SHARE = 0.05
_EXCESS = 4


@remembered
def _alphabet(corpus: Corpus) -> list[str]:
    letters = corpus.vocabulary.words.head(5_000).str.split("").explode().alias("letter")
    return letters.value_counts().sort("count", "letter", descending=True)["letter"].head(_LETTERS).to_list()


def misread_in(words: Sequence[Target], periods: Sequence[Sources]) -> list[str | None]:
    """For each word, the label of the period in which misreadings may explain its difference, or None.

    Of the spellings that differ from a word in one place, most are no words. So the middle one's count is how often
    misreading alone gives each, the word itself included.
    """
    corpus, found = periods[0].corpus, dict[int, str]()
    places = [
        (row, word.label, at)
        for row, word in enumerate(words)
        if word.lemma is not None
        for at in range(len(word.label))
    ]
    spellings = pl.Series(
        [f"{text[:at]}{letter}{text[at + 1 :]}" for _, text, at in places for letter in _alphabet(corpus)],
        dtype=pl.String,
    )
    known = corpus.vocabulary.words.is_in(spellings.implode()).arg_true()
    numbers = spellings.replace_strict(
        corpus.vocabulary.words.gather(known), known, default=-1, return_dtype=pl.Int64
    )
    siblings = numbers.to_numpy().reshape(-1, len(_alphabet(corpus)))
    expected = np.zeros((len(words), len(periods)))
    for place in np.flatnonzero((siblings >= 0).sum(axis=1) > _LETTERS / 2):
        counts = [
            [len(each.select(corpus.postings[word])) if word >= 0 else 0 for each in periods]
            for word in siblings[place]
        ]
        expected[places[place][0]] += np.median(counts, axis=0)
    for row in np.flatnonzero(expected.any(axis=1)).tolist():
        rates = expected[row] / [each.period.tokens for each in periods]
        worse = periods[rates.argmax()]
        uses = len(worse.select(words[row].sentences(corpus)))
        if rates.max() >= _EXCESS * rates.min() and expected[row, rates.argmax()] >= _SHARE * uses:
            found[row] = worse.period.label
    return [found.get(row) for row in range(len(words))]
