"""Which sentences are printings of one passage."""

import numpy as np

from explorer.corpus.cache import stored
from explorer.corpus.repeats.search import find_printings
from explorer.corpus.store import Corpus


def printings(corpus: Corpus) -> np.ndarray:
    """For each sentence, the number of the first of which it is a printing: its own, if it repeats nothing."""
    if corpus.stored_printings is not None:
        return corpus.stored_printings

    def find() -> dict[str, np.ndarray]:
        forms, documents = corpus.vocabulary.forms, corpus.sentence_documents
        return {"firsts": find_printings(lambda: corpus.tokens, forms, documents)}

    return stored(corpus, "printings", find)["firsts"]


def once(corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
    """Of sorted `sentences`, the first printing of each passage among them, in order."""
    firsts = printings(corpus).take(sentences)
    kept = firsts == sentences
    if kept.all():
        return sentences
    later = np.flatnonzero(~kept)
    passages, earliest = np.unique(firsts[later], return_index=True)
    kept[later[earliest[sentences[sentences.searchsorted(passages)] != passages]]] = True
    return sentences[kept]


def folded(corpus: Corpus, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Like `once`, for `sentences` in any order, and with how many of them are printings of each that is kept."""
    _, places, counts = np.unique(printings(corpus).take(sentences), return_index=True, return_counts=True)
    order = np.argsort(places)
    return sentences[places[order]], counts[order]


def reprint_count(corpus: Corpus, sentences: np.ndarray) -> int:
    """How many of `sentences`, in any order, only repeat another of them."""
    firsts = np.sort(printings(corpus).take(sentences))
    return int(np.count_nonzero(firsts[1:] == firsts[:-1]))


def mostly_reprints(reprints: int, sentences: int) -> bool:
    """Whether a count needs a warning."""
    return 2 * reprints > sentences
