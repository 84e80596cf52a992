"""Which word each token is counted as. This runs once for each distinct token, not for each use."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import polars as pl

from explorer.corpus.lemmas import CAPITAL_NOUNS, lower_case, plain_spelling, word_of
from explorer.corpus.manifest import StopList
from explorer.ingest.text.annotated import FIELD
from explorer.ingest.text.stopwords import stop_rule

_LINE_BREAK = re.compile(r"[-‐¬⸗\u00ad]\s+")


@dataclass(frozen=True)
class Speller:
    language: str | None
    tokenised: bool
    lemmatise: bool
    tagged: bool

    def words(self, forms: pl.DataFrame, known: Mapping[str, str]) -> pl.Series:
        """The word for each row of a table of `form` and `count`. Those that are `known` need no lemmatiser."""
        if self.tokenised and not forms["form"].str.contains(FIELD, literal=True).any():
            return forms["form"]
        counts: Counter[str] = Counter()
        for form, count in forms.select(pl.col("form").str.to_lowercase(), "count").iter_rows():
            counts[form] += count
        return pl.Series(
            [
                self.word(_mended(form, counts))
                if "\n" in form or "- " in form
                else known.get(form) or self.word(form)
                for form in forms["form"]
            ]
        )

    def stop_rule(self, stop_list: StopList) -> pl.Expr:
        # A list that names “was” means the word that “was” is counted as.
        counted_as = {replace(self, tagged=False).word(entry) for entry in stop_list.added}
        added = stop_list.added | (counted_as - stop_list.removed)
        return stop_rule(self.language, replace(stop_list, added=added), tagged=self.tagged)

    def word(self, token: str) -> str:
        _, form, lemma, tag = token.split(FIELD) if token.count(FIELD) == 3 else ("", token, "", "")
        if self.tokenised:
            word = lemma if lemma and self.lemmatise else form
        elif lemma and self.lemmatise:
            word = (
                plain_spelling(lemma) if self.language in CAPITAL_NOUNS else lower_case(lemma, self.language)
            )
        else:
            word = (word_of if self.lemmatise else lower_case)(form, self.language)
        word = "_".join(word.split()) or token
        return f"{word}_{tag.replace('_', '-') or 'X'}" if self.tagged else word


def _mended(form: str, counts: Counter[str]) -> str:
    """A word broken across lines, with its hyphen only if the rest of the corpus prefers it so."""
    joined, hyphenated = _LINE_BREAK.sub("", form), _LINE_BREAK.sub("-", form)
    if counts[joined.lower()] != counts[hyphenated.lower()]:
        return max(joined, hyphenated, key=lambda spelling: counts[spelling.lower()])
    return joined if joined[1:].islower() or joined.isupper() else hyphenated
