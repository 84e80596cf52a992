"""The stop list of a built corpus: what it is, how it is shown, and what an edit of that means."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged
from explorer.corpus.manifest import Manifest, StopList
from explorer.corpus.store import Corpus, read_table
from explorer.ingest.index.words import merged_tables, word_tables
from explorer.ingest.text.spelling import Speller
from explorer.ingest.text.stopwords import function_words, stop_list_of

_LETTER = r"\p{L}"


class StoredWords:
    """An index's words as its build saw them, so that any list gives the stop words that a rebuild would."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._manifest = manifest
        self.table, forms = (read_table(folder, manifest, name) for name in ("words", "forms"))
        try:
            tokens = Ragged.load(folder / manifest.index, "tokens", "token_starts")
            first = tokens.values[tokens.starts[:-1]]
            initial = np.bincount(first.clip(0, len(forms)), minlength=len(forms))[: len(forms)]
        except (OSError, ValueError, IndexError):  # The list of a damaged index is still worth having.
            initial = np.zeros(len(forms), np.int64)
        self._spelled, self._others = (
            self.table["word"].gather(forms["word"]),
            forms.drop("form", "word", "count"),
        )
        self._forms = forms.select("form", "count", initial=initial)
        tagged = self.table["word"].str.contains(r"._[^_]+$").all()
        lemmatise = manifest.recipe.get("lemmatise", manifest.unit != "forms")
        self.speller = Speller(manifest.language, manifest.unit == "tokens", lemmatise, tagged)

    @property
    def unmerged(self) -> pl.Series:
        """Each form's word, before any spellings were merged."""
        return (
            self._others["unmerged"].fill_null(self._spelled) if "unmerged" in self._others else self._spelled
        )

    def under(self, stop_list: StopList) -> pl.DataFrame:
        """The table of words with another stop list."""
        rule = self.speller.stop_rule(stop_list)
        return word_tables(self._forms, self._spelled, rule, self._manifest.min_count)[0]

    def merging(self, merged: Mapping[str, str]) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The tables of words and of forms with other spellings merged."""
        rule = self.speller.stop_rule(self.stop_list())
        words, forms = merged_tables(self._forms, self.unmerged, merged, rule, self._manifest.min_count)
        return words, forms.with_columns(self._others.drop("unmerged", strict=False))

    def stop_list(self) -> StopList:
        """Format 1 does not record it, but its marks show how it differed from the default."""
        if self._manifest.stop_list:
            return self._manifest.stop_list
        default = self.under(StopList())
        if self.table["stop"].equals(default["stop"]):
            return StopList()
        marked, usual = _marked(self.table), _marked(default)
        if not self.table["stop"].any():
            return StopList("nothing")
        if len(marked ^ usual) < len(marked):
            return StopList("default", marked - usual, usual - marked)
        return StopList("symbols", marked)


def _marked(words: pl.DataFrame) -> frozenset[str]:
    return frozenset(words.filter("stop", pl.col("word").str.contains(_LETTER))["word"])


def stop_words(corpus: Corpus) -> list[str]:
    """The stop words, commonest first and without numbers and punctuation, then listed words that the texts lack."""
    vocabulary = corpus.vocabulary
    words = vocabulary.words.filter(vocabulary.is_stop)
    present = words.filter(words.str.contains(_LETTER)).to_list()
    added = corpus.manifest.stop_list.added if corpus.manifest.stop_list else frozenset()
    return present + sorted(entry for entry in added - {*present} if not _stopped_by(corpus, entry))


def _stopped_by(corpus: Corpus, entry: str) -> str | None:
    """The stop word that stands for an entry when the list is shown."""
    word = corpus.vocabulary.find(entry) if any(map(str.isalpha, entry)) else None
    return corpus.vocabulary[word] if word is not None and corpus.vocabulary.is_stop[word] else None


def edited(corpus: Corpus, words: StoredWords, listed: frozenset[str]) -> StopList:
    """What `listed` means: an edit of the list that is shown, unless it is nearer to the default or to none."""
    shown, language = frozenset(stop_words(corpus)), corpus.manifest.language
    if not listed or len(listed ^ shown) > min(len(listed), len(listed ^ function_words(language))):
        return stop_list_of(listed, language)
    before, more, fewer = words.stop_list(), listed - shown, shown - listed
    found = {corpus.vocabulary[word] for word in map(corpus.vocabulary.find, more) if word is not None}
    present = _marked(words.table)
    kept = {
        entry for entry in before.added - fewer if entry in listed or _stopped_by(corpus, entry) not in fewer
    }
    after = replace(before, added=more | kept, removed=(before.removed - found - more) | (fewer & present))
    # The rule may miss a listed word: “The” leaves the default list with “the”, and a text may give its own lemmas.
    written = corpus.vocabulary.form_words[corpus.vocabulary.forms.is_in(list(more)).to_numpy()]
    wanted = (listed & present) | {*corpus.vocabulary.spell(written)}
    return replace(after, added=after.added | (wanted - _marked(words.under(after))))
