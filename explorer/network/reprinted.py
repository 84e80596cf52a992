"""How much of a target's counts comes from reprints."""

from dataclasses import dataclass

import numpy as np

from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period
from explorer.corpus.reprints import once, printings
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, sentences_with


@dataclass(frozen=True)
class Reprinted:
    #: How many of the target's sentences only repeat another of them.
    sentences: int
    #: For each word of the vocabulary, the same of the sentences that it shares with the target.
    shared: np.ndarray


@remembered
def reprinted(corpus: Corpus, target: Target, period: Period) -> Reprinted | None:
    """None if the target's sentences in the period are all different."""
    sentences, size = sentences_with(corpus, [target], period), corpus.manifest.vocabulary
    if not (surplus := len(sentences) - len(once(corpus, sentences))):
        return None
    firsts = printings(corpus).take(sentences)
    order = np.argsort(firsts)
    same = np.diff(firsts[order]) == 0
    order = order[np.append(same, False) | np.append(False, same)]
    bags = corpus.bags.take(sentences[order])
    cuts = np.append(np.flatnonzero(np.diff(firsts[order], prepend=-1)), len(order))
    # A word is surplus in all but one of the printings that have it. Others may have misread it.
    by_passage = bags.pooled(cuts, size)
    return Reprinted(surplus, np.bincount(by_passage.indices, by_passage.data - 1, size).astype(np.int32))
