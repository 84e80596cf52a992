"""A corpus's text as printings are compared: words alone, without case or punctuation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, spans, starts_of

#: Gives the sentences' tokens. A build maps them anew for each part, since all that a mapping has read counts
#: as memory in use.
Tokens: TypeAlias = Callable[[], Ragged]


def scrambled(values: np.ndarray) -> np.ndarray:
    """A hash of each 32-bit value, the same on any machine. No two values share one, and 0 stays 0."""
    mixed = values * np.uint32(0x9E3779B1)
    mixed ^= mixed >> 16
    return mixed * np.uint32(0x85EBCA6B)


def form_codes(forms: pl.Series) -> np.ndarray:
    """A hash for each form, which those that differ only in case share. Punctuation has 0."""
    numbers = np.arange(1, len(forms) + 1, dtype=np.uint32)
    # Most forms have no capital, so only the others are looked up.
    lower = forms.str.to_lowercase()
    cased = np.flatnonzero((lower != forms).to_numpy())
    related = np.flatnonzero(lower.is_in(lower.gather(cased).implode()).to_numpy())
    table = pl.DataFrame({"number": numbers[related], "lower": lower.gather(related)})
    numbers[related] = table.select(pl.col("number").first().over("lower")).to_series().to_numpy()
    return scrambled(numbers * forms.str.contains(r"[\p{L}\p{N}]").to_numpy())


def words_of(tokens: Ragged, codes: np.ndarray) -> Ragged:
    coded = codes.take(tokens.values)
    is_word = coded != 0
    return Ragged(coded[is_word], tokens.starts - np.flatnonzero(~is_word).searchsorted(tokens.starts))


@dataclass(frozen=True)
class Wording:
    """All the words, end to end. They are read when asked for, since a copy would be as large as the corpus."""

    tokens: Tokens
    codes: np.ndarray
    #: The place of each sentence's first word, and then the number of words.
    starts: np.ndarray

    def sentences_at(self, places: np.ndarray) -> np.ndarray:
        return self.starts.searchsorted(places.astype(self.starts.dtype), "right") - 1

    def between(self, starts: np.ndarray, ends: np.ndarray) -> Ragged:
        """A row of words for each stretch, which must lie inside the text and not be empty."""
        tokens, first = self.tokens(), self.sentences_at(starts)
        begin = tokens.starts[first]
        lengths = tokens.starts[self.sentences_at(ends - 1) + 1] - begin
        whole = words_of(Ragged(tokens.values[spans(begin, lengths)], starts_of(lengths)), self.codes)
        wanted = spans(whole.starts[:-1] + starts - self.starts[first], ends - starts)
        return Ragged(whole.values[wanted], starts_of(ends - starts))
