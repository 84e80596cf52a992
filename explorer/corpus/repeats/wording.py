"""A corpus's text as printings are compared: words alone, without case or punctuation."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, spans, starts_of


def scrambled(values: np.ndarray) -> np.ndarray:
    """A 64-bit hash of each value, the same on any machine."""
    mixed = values.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(32)
    return mixed * np.uint64(0xD6E8FEB86659FD93)


def form_codes(forms: pl.Series) -> np.ndarray:
    """A hash for each form, which those that differ only in case share. Punctuation has 0."""
    form = pl.col("form")
    number = pl.col("number").first().over(form.str.to_lowercase()) * form.str.contains(r"[\p{L}\p{N}]")
    return scrambled(forms.to_frame("form").with_row_index("number", 1).select(number).to_series().to_numpy())


def words_of(tokens: Ragged, codes: np.ndarray) -> Ragged:
    coded = codes.take(tokens.values)
    is_word = coded != 0
    return Ragged(coded[is_word], tokens.starts - np.flatnonzero(~is_word).searchsorted(tokens.starts))


@dataclass(frozen=True)
class Wording:
    """All the words, end to end. They are read when asked for, since a copy would be as large as the corpus."""

    tokens: Ragged
    codes: np.ndarray
    #: The place of each sentence's first word, and then the number of words.
    starts: np.ndarray

    def sentences_at(self, places: np.ndarray) -> np.ndarray:
        return self.starts.searchsorted(places.astype(self.starts.dtype), "right") - 1

    def between(self, starts: np.ndarray, ends: np.ndarray) -> Ragged:
        """A row of words for each stretch, which must lie inside the text and not be empty."""
        first = self.sentences_at(starts)
        begin = self.tokens.starts[first]
        lengths = self.tokens.starts[self.sentences_at(ends - 1) + 1] - begin
        whole = words_of(Ragged(self.tokens.values[spans(begin, lengths)], starts_of(lengths)), self.codes)
        wanted = spans(whole.starts[:-1] + starts - self.starts[first], ends - starts)
        return Ragged(whole.values[wanted], starts_of(ends - starts))
