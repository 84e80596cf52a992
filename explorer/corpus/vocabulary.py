"""The words of a corpus, and finding the one that a query means."""

import re
from functools import cached_property

import numpy as np
import polars as pl

from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.lemmas import CAPITAL_NOUNS, VARIANTS, lower_case, word_of
from explorer.errors import UnknownWordError

# Near spellings are sought among this many of the most frequent words.
_SPELLING_CANDIDATES = 200_000
_SIGN = re.compile(r"[\s*?={\[~_]")
_TAGGED = r"^(.+)_([^_]+)$"


class Vocabulary:
    """Words are numbered from the most frequent down. A form is one way that a word was written."""

    def __init__(self, words: pl.DataFrame, forms: pl.DataFrame, *, language: str | None) -> None:
        self.words = words["word"]
        self.counts = words["count"].to_numpy()
        self.is_stop = words["stop"].to_numpy()
        self.is_context = words["context"].to_numpy()
        #: Capitalised inside sentences, in a language where that marks a name, with too few other uses to judge.
        share = words["name_share"].to_numpy()
        is_also_plain = (share < 0.98) & (self.counts * (1 - share) >= 2 * FEW_SENTENCES)
        self.is_name = (share > 0.75) & ~is_also_plain & (language not in CAPITAL_NOUNS)
        self.forms = forms["form"]
        self.form_words = forms["word"].to_numpy()
        self._language, self._forms = language, forms

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, word: int) -> str:
        return str(self.words[int(word)])

    def spell(self, words: np.ndarray) -> list[str]:
        return self.words.gather(words).to_list()

    def find(self, query: str) -> int | None:
        """The word that `query` names: as a word, then as a form, then in any case, then by its lemma."""
        if not (query := query.strip()):
            return None
        if (word := self.words.index_of(query)) is not None:
            return word
        if (form := self.forms.index_of(query)) is not None:
            return int(self.form_words[form])
        if (word := self._folded_words.index_of(fold(query))) is not None:
            return word
        if (form := self.folded_forms.index_of(fold(query))) is not None:
            return int(self.form_words[form])
        if not _SIGN.search(query):  # The lemmatiser is slow to load.
            return self._folded_words.index_of(fold(word_of(query, self._language)))
        return None

    @cached_property
    def is_tagged(self) -> bool:
        """Whether each word ends in its part of speech, as bank_NOUN does."""
        return self.words.head(1_000).str.contains(_TAGGED).all()

    @cached_property
    def lemmas(self) -> pl.Series:
        return self.words.str.replace(_TAGGED, "$1") if self.is_tagged else self.words

    @cached_property
    def tags(self) -> pl.Series | None:
        """Each form's part of speech, if the text gave any."""
        if "tag" in self._forms:
            return self._forms["tag"].fill_null("")
        return (
            self.words.str.extract(_TAGGED, 2).fill_null("").gather(self.form_words)
            if self.is_tagged
            else None
        )

    @cached_property
    def spelled_as(self) -> np.ndarray:
        """For each form, the word that is written so, in its own case or in lower case. Failing that, its own word."""
        if self.forms.equals(self.words, check_names=False):
            return self.form_words
        forms = pl.DataFrame({"exact": self.forms, "folded": self.folded_forms, "own": self.form_words})
        numbers = pl.int_range(len(self.words), dtype=pl.Int32, eager=True)
        found = (
            pl.col(name).replace_strict(self.words, numbers, default=None) for name in ("exact", "folded")
        )
        return forms.select(pl.coalesce(*found, "own")).to_series().to_numpy()

    @cached_property
    def has_namesakes(self) -> np.ndarray:
        """For each word, whether it is also written as a form of another, as meeting is of meet."""
        marks = np.zeros(len(self.words), bool)
        marks[self.spelled_as[self.spelled_as != self.form_words]] = True
        return marks

    def uses(self, word: int) -> int:
        """With those of other words that are written as it is."""
        if not self.has_namesakes[word]:
            return int(self.counts[word])
        return int(self._forms["count"].filter((self.form_words == word) | (self.spelled_as == word)).sum())

    def require(self, query: str) -> int:
        if (word := self.find(query)) is None:
            raise UnknownWordError(query, self.spell(self.suggest(query, limit=5)))
        return word

    def suggest(self, typed: str, *, limit: int = 8) -> np.ndarray:
        """Words for a half-typed query: the word itself, then those it begins, then near spellings."""
        key = fold(typed.strip())
        if not key:
            return np.empty(0, np.int64)
        same = (self.folded_forms == key).arg_true()
        found = [*(self._folded_words == key).arg_true(), *self.form_words[same].tolist()]
        found += self._folded_words.str.starts_with(key).arg_true().head(limit).to_list()
        if len(set(found)) < limit and len(key) > 2:
            from rapidfuzz import process
            from rapidfuzz.distance import OSA

            near = process.extract(
                key, self._spellings, scorer=OSA.distance, score_cutoff=1 if len(key) < 6 else 2, limit=limit
            )
            found += [word for _, _, word in near]
        return np.array(list(dict.fromkeys(found))[:limit], np.int64)

    @cached_property
    def _folded_words(self) -> pl.Series:
        return _lowered(_plain(self.words))

    @cached_property
    def plain_forms(self) -> pl.Series:
        return _plain(self.forms).str.replace_all(r"([-‐¬⸗\u00ad])\s+", "$1")

    @cached_property
    def folded_forms(self) -> pl.Series:
        return _lowered(self.plain_forms)

    @cached_property
    def _spellings(self) -> list[str]:
        return self._folded_words.head(_SPELLING_CANDIDATES).to_list()


def fold(text: str) -> str:
    return lower_case(text, None)


def _plain(spellings: pl.Series) -> pl.Series:
    return spellings.str.replace_many(VARIANTS).str.normalize("NFKC")


def _lowered(spellings: pl.Series) -> pl.Series:
    return spellings.str.replace_all("İ", "i", literal=True).str.to_lowercase()
