"""Words that one period spells otherwise than the other: defence and defense, co-operation and cooperation."""

import numpy as np

from explorer.change.explaining.surroundings import word_rates
from explorer.change.uses.coordinates import word_coordinates
from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus

#: One spelling is this many times as common in its own period, and the other takes up about what it gives up.
_SWING, _BALANCE = 8, 3
_MOST_CANDIDATES = 3_000
#: Two spellings differ in at most this share of their letters.
_UNLIKE_LETTERS = 0.3
#: Near spellings can be unrelated words, unless only hyphens and accents part them, they begin alike and keep
#: company this alike, or this much of the text is respelled.
_ALIKE_COMPANY, _WIDESPREAD = 0.4, 0.03


@remembered
def respellings(corpus: Corpus, periods: tuple[Period, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Words that give way to a near spelling, the commonest first, and those spellings."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    coordinates = word_coordinates(corpus)
    earlier, later = (word_rates(corpus, period)[: len(coordinates)] for period in periods)
    is_spelt = ~corpus.vocabulary.words.head(len(coordinates)).str.contains(r"\d").to_numpy()
    fallen, risen = (
        np.flatnonzero(is_spelt & (own > 1.5 * other))[:_MOST_CANDIDATES]
        for own, other in ((earlier, later), (later, earlier))
    )
    spellings = (corpus.vocabulary.spell(words) for words in (fallen, risen))
    first, second = np.nonzero(process.cdist(*spellings, scorer=OSA.normalized_distance) <= _UNLIKE_LETTERS)
    old, new = fallen[first], risen[second]
    loss, gain = earlier[old] - later[old], later[new] - earlier[new]
    paired = (earlier[old] > _SWING * later[old]) | (later[new] > _SWING * earlier[new])
    paired &= (loss < _BALANCE * gain) & (gain < _BALANCE * loss)
    if earlier[np.unique(old[paired])].sum() < _WIDESPREAD:
        letters = [
            corpus.vocabulary.words.gather(each).str.normalize("NFKD").str.replace_all(r"\P{L}", "")
            for each in (old, new)
        ]
        edits = process.cpdist(*(each.to_list() for each in letters), scorer=OSA.distance)
        is_close = (edits <= 2) & (letters[0].str.head(2) == letters[1].str.head(2)).to_numpy()
        paired &= (edits == 0) | is_close & (
            np.einsum("ij,ij->i", coordinates[old], coordinates[new]) > _ALIKE_COMPANY
        )
    return old[paired], new[paired]


def is_respelled(corpus: Corpus, periods: tuple[Period, ...]) -> np.ndarray:
    """A mark for each word that is one of such a pair. The last entry is for no word."""
    marks = np.zeros(len(corpus.vocabulary) + 1, bool)
    marks[np.concatenate(respellings(corpus, periods))] = True
    return marks
