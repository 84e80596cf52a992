"""The passages that a corpus repeats most often."""

from dataclasses import dataclass

import numpy as np

from explorer.corpus.cache import remembered
from explorer.corpus.reprints import printings
from explorer.corpus.store import Corpus

_MOST_PASSAGES = 20
_OPENING_CHARACTERS = 120
#: Misreadings make the counts of one passage's sentences differ a little.
_LIKE_COUNTS = 1.5


@dataclass(frozen=True)
class Repeat:
    #: The document that has it first, and how it opens there.
    name: str
    text: str
    sentences: int
    printed: int


@remembered
def commonest_repeats(corpus: Corpus) -> list[Repeat]:
    """Adjacent sentences that are printed about equally often are one passage, so that one notice is listed once."""
    firsts = printings(corpus)
    repeated, reprints = np.unique(
        firsts[firsts != np.arange(len(firsts), dtype=firsts.dtype)], return_counts=True
    )
    counts, documents = reprints + 1, corpus.sentence_documents[repeated]
    opens = np.ones(len(repeated), bool)
    opens[1:] = (
        (np.diff(repeated) > 1)
        | (np.diff(documents) != 0)
        | (np.maximum(counts[1:], counts[:-1]) > _LIKE_COUNTS * np.minimum(counts[1:], counts[:-1]))
    )
    heads = np.flatnonzero(opens)
    sizes = np.diff(heads, append=len(repeated))
    medians = counts[np.lexsort((counts, np.cumsum(opens)))][heads + sizes // 2]
    return [
        Repeat(
            corpus.documents["name"][int(documents[heads[passage]])],
            _opening(corpus, repeated[heads[passage] :][: sizes[passage]]),
            int(sizes[passage]),
            int(medians[passage]),
        )
        for passage in np.lexsort((-sizes, -medians))[:_MOST_PASSAGES]
    ]


def _opening(corpus: Corpus, sentences: np.ndarray) -> str:
    text = " ".join(" ".join(map(corpus.text, sentences[:_OPENING_CHARACTERS].tolist())).split())
    return text if len(text) <= _OPENING_CHARACTERS else f"{text[:_OPENING_CHARACTERS].rsplit(' ', 1)[0]}…"
