"""Choosing and ordering the lines of a concordance."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import common, resolve, sentences_with
from explorer.errors import LexidriftError
from explorer.reading.concordance import by_context, by_date

ORDERS = {
    "date": "Date",
    "left": "Words to the left",
    "right": "Words to the right",
    "typical": "Most typical first",
}


@dataclass(frozen=True)
class Lines:
    word: str
    beside: str | None = None
    #: Descriptions of periods, such as 1790..1860 or party=Whig. A line must be in all of them.
    within: tuple[str, ...] = ()
    #: Senses, numbered from 1, out of `senses` (by default, as many as are found).
    sense: tuple[int, ...] = ()
    senses: int | None = None
    sort: str = "date"


@lru_cache(maxsize=8)
def chosen_sentences(corpus: Corpus, lines: Lines) -> np.ndarray:
    if lines.sort not in ORDERS:
        raise LexidriftError(
            f"Lines cannot be sorted by “{lines.sort}”. The orders are: {', '.join(ORDERS)}."
        )
    targets = [resolve(corpus, query) for query in (lines.word, lines.beside) if query]
    sentences = sentences_with(corpus, targets)
    for description in lines.within:
        sentences = timeline(corpus).described(description).select(corpus, sentences)
    if lines.sense or lines.sort == "typical":
        from explorer.reading.senses import find_senses  # Slow to import, and most lines need none.

        senses = find_senses(corpus, targets[0], lines.senses if lines.sense else 1)
        if not all(1 <= number <= len(senses.names) for number in lines.sense):
            raise LexidriftError(f"“{targets[0].label}” has senses 1 to {len(senses.names)}.")
        places = np.searchsorted(senses.sentences, common(senses.sentences, sentences))
        places = places[np.isin(senses.numbers[places] + 1, lines.sense or [1])]
        if lines.sort == "typical":
            return senses.sentences[places[np.argsort(-senses.typicality[places], kind="stable")]]
        sentences = senses.sentences[places]
    sentences = by_date(corpus, sentences)
    return sentences if lines.sort == "date" else by_context(corpus, targets[0], sentences, lines.sort)
