"""The sentences behind a word or a link."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import reduce

import numpy as np
import polars as pl

from explorer.corpus.arrays import batches
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus


def common(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """What two sorted arrays share, in time that follows the shorter one."""
    short, long = sorted((first, second), key=len)
    return short[long.take(np.searchsorted(long, short), mode="clip") == short] if len(short) else short


def sentences_with(corpus: Corpus, words: Sequence[int], period: Period | None = None) -> np.ndarray:
    """The sentences that hold all of `words`, in corpus order."""
    sentences = reduce(common, (corpus.postings[word] for word in words))
    return sentences if period is None else period.select(corpus, sentences)


def by_date(corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
    times = timeline(corpus).times[corpus.sentence_documents[sentences]]
    return sentences[np.argsort(times, kind="stable")]


def line_table(corpus: Corpus, sentences: np.ndarray, periods: Sequence[Period]) -> pl.DataFrame:
    """Each sentence's period, year, date, document, metadata and text."""
    documents = corpus.sentence_documents[sentences]
    membership = np.full(len(sentences), len(periods))
    for number, period in enumerate(periods):
        membership[period.documents[documents]] = number
    labels = pl.Series("period", [*(period.label for period in periods), None]).gather(membership)
    text = pl.Series("text", [corpus.text(sentence) for sentence in sentences.tolist()], pl.String)
    table = corpus.documents[documents].select(labels, "year", "date", document="name")
    # A user's column may share its name with one of ours.
    metadata = corpus.metadata.rename(
        lambda name: f"{name} (metadata)" if name in [*table.columns, "text"] else name
    )
    return table.with_columns(*(column.gather(documents) for column in metadata), text)


def citation(corpus: Corpus, sentence: int) -> str:
    """When and where a sentence is from, in one line."""
    document = corpus.documents.row(int(corpus.sentence_documents[sentence]), named=True)
    year = document["year"]
    when = document["date"] or (year is not None and timeline(corpus).label(year, year))
    described = [value for value in json.loads(document["metadata"]).values() if 0 < len(value) <= 60][:3]
    return " · ".join(part for part in [when, *described, document["name"].rpartition("/")[2]] if part)


def form_counts(corpus: Corpus, word: int, sentences: np.ndarray) -> list[tuple[str, int]]:
    """How `word` is written in these sentences, commonest form first."""
    forms = np.flatnonzero(corpus.vocabulary.form_words == word)
    counts = np.zeros(forms[-1] + 2, np.int64)
    for batch in batches(corpus.tokens.lengths(sentences), 2_000_000):
        tokens = corpus.tokens.joined(sentences[batch])
        counts += np.bincount(np.minimum(tokens, len(counts) - 1), minlength=len(counts))
    spellings: Counter[str] = Counter()
    for form, spelling in zip(forms.tolist(), corpus.vocabulary.forms.gather(forms), strict=True):
        spellings[re.sub(r"\s+", "", spelling) if "\n" in spelling else spelling] += int(counts[form])
    return [(spelling, count) for spelling, count in spellings.most_common() if spelling and count]


def highlighted(corpus: Corpus, sentence: int, words: Sequence[int]) -> list[tuple[str, int | None]]:
    """A sentence in pieces, each with the one of `words` that it spells, if any."""
    text, tokens = corpus.text(sentence), corpus.tokens[sentence]
    forms = corpus.vocabulary.forms.gather(tokens).to_list()
    pieces: list[tuple[str, int | None]] = []
    copied = end = 0
    # Forms are stored as written, so walking them in order locates every token.
    for form, word in zip(forms, corpus.vocabulary.form_words[tokens].tolist(), strict=True):
        start = text.index(form, end)
        end = start + len(form)
        if word in words:
            pieces += [(text[copied:start], None), (form, word)]
            copied = end
    return [piece for piece in [*pieces, (text[copied:], None)] if piece[0]]
