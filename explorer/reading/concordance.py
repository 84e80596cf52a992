"""The sentences behind a word or a link."""

import json
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import polars as pl

from explorer.corpus.cache import remembered
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period, timeline
from explorer.corpus.queries.matching import Run
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

_WORDS_SORTED_BY = 3
#: The last columns of a table of lines.
LABELS = ("sense", "tagged_by", "use")


@remembered
def _date_order(corpus: Corpus) -> np.ndarray | None:
    """Each document's place in time, or None if they are in that order already."""
    table = corpus.documents.select(time=timeline(corpus).times, date=pl.col("date").fill_null(""))
    order = table.select(pl.arg_sort_by("time", "date", maintain_order=True)).to_series().to_numpy()
    return None if (order[1:] > order[:-1]).all() else np.argsort(order).astype(np.int32)


def by_date(corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
    if (places := _date_order(corpus)) is None:
        return sentences
    return sentences[np.argsort(places[corpus.sentence_documents[sentences]], kind="stable")]


def by_context(corpus: Corpus, target: Target, sentences: np.ndarray, side: str) -> np.ndarray:
    """In alphabetical order of the words as written to the `left` or `right` of the first use, the nearest first."""

    def keys(some: np.ndarray) -> np.ndarray:
        uses = target.uses(run := Run.of(corpus, some))
        firsts = uses.starts.searchsorted(run.starts[:-1])
        steps = np.arange(_WORDS_SORTED_BY)[:, None]
        places = uses.starts[firsts] - 1 - steps if side == "left" else uses.ends[firsts] + steps
        inside = (run.starts[:-1] <= places) & (places < run.starts[1:])
        return (run.forms.take(places, mode="clip") + 1) * inside

    def letters(spellings: pl.Series) -> pl.Series:
        """As a dictionary files them: without accents, hyphens or apostrophes. A token of signs stays as it is."""
        # Unicode takes no accent off these letters, and would take one off й, which is a letter of its own.
        filed = {
            "ß": "ss",
            "æ": "ae",
            "œ": "oe",
            "þ": "th",
            "ø": "o",
            "ł": "l",
            "đ": "d",
            "ð": "d",
            "ı": "i",
            "ς": "σ",
            "и\u0306": "й",
        }
        plain = spellings.str.normalize("NFKD").str.to_lowercase().str.replace_many(filed)
        plain = plain.str.replace_all(r"[\W\u0300-\u036f\u02bc\u200c\u200d]", "")
        return plain.zip_with(plain != "", spellings)

    if not len(sentences):
        return sentences
    corpus.tokens.expect(sentences)
    words = np.hstack(list(ordered_map(keys, corpus.tokens.runs(sentences))))
    present = np.flatnonzero(np.bincount(words.ravel())[1:])
    places = np.zeros(words.max() + 1, np.int64)  # 0 is past the end of the sentence, and sorts first.
    spellings = corpus.vocabulary.forms.gather(present).str.to_lowercase()
    unusual = spellings.str.contains("[^a-z0-9]").arg_true()  # The rest need no more work.
    places[present + 1] = spellings.scatter(unusual, letters(spellings.gather(unusual))).rank("dense")
    order = lines = np.arange(len(sentences))
    for row in words[::-1]:  # With its line in the low bits, NumPy's fastest sort keeps ties in order.
        order = order[np.sort(places[row[order]] << 32 | lines) & 0xFFFFFFFF]
    return sentences[order]


def document_count(corpus: Corpus, sentences: np.ndarray) -> int:
    held = np.zeros(corpus.manifest.documents, bool)
    held[corpus.sentence_documents.take(sentences)] = True
    return int(np.count_nonzero(held))


def line_table(
    corpus: Corpus, sentences: np.ndarray, periods: Sequence[Period], printed: np.ndarray | None = None
) -> pl.DataFrame:
    """Each sentence's period, year, date, document, any count of printings, metadata and text."""
    documents = corpus.sentence_documents[sentences]
    membership = np.full(len(sentences), len(periods))
    for number, period in enumerate(periods):
        membership[period.holds(corpus, sentences)] = number
    labels = pl.Series("period", [*(period.label for period in periods), None]).gather(membership)
    text = pl.Series("text", [corpus.text(sentence) for sentence in sentences.tolist()], pl.String)
    table = corpus.documents[documents].select(labels, "year", "date", document="name")
    if printed is not None:
        table = table.with_columns(printed=printed)
    # A user's column may share its name with one of ours.
    metadata = corpus.metadata.rename(
        lambda name: f"{name} (metadata)" if name in [*table.columns, "text", *LABELS] else name
    )
    return table.with_columns(*(column.gather(documents) for column in metadata), text)


def citation(corpus: Corpus, sentence: int) -> str:
    """When and where a sentence is from, in one line."""
    document = corpus.documents.row(int(corpus.sentence_documents[sentence]), named=True)
    year = document["year"]
    when = document["date"] or (year is not None and timeline(corpus).label(year, year))
    described = [value for value in json.loads(document["metadata"]).values() if 0 < len(value) <= 60][:3]
    return " · ".join(part for part in [when, *described, document["name"].rpartition("/")[2]] if part)


def highlighted(corpus: Corpus, sentence: int, targets: Sequence[Target]) -> list[tuple[str, int | None]]:
    """A sentence in pieces, each with the number of the one of `targets` that it spells, if any."""
    text, run = corpus.text(sentence), Run.of(corpus, np.array([sentence]))
    # Forms are stored as written, so walking them in order locates every token.
    spans = [(0, 0)]
    for form in corpus.vocabulary.forms.gather(corpus.tokens[sentence]):
        start = text.index(form, spans[-1][1])
        spans.append((start, start + len(form)))
    # Each token goes to the first target that covers it, so the keyword shows even inside the other's phrase.
    owners: dict[int, tuple[int, int]] = {}
    for number, target in enumerate(targets):
        uses = target.uses(run)
        for place, end in zip(uses.starts.tolist(), uses.ends.tolist(), strict=True):
            for token in range(place, end):
                owners.setdefault(token, (number, place))
    pieces: list[tuple[str, int | None]] = []
    copied = 0
    for (number, _), use in groupby(sorted(owners), owners.__getitem__):
        tokens = list(use)
        start, end = spans[tokens[0] + 1][0], spans[tokens[-1] + 1][1]
        pieces += [(text[copied:start], None), (text[start:end], number)]
        copied = end
    # A word that is not written by itself, such as one inside “del”, keeps its empty mark.
    return [piece for piece in [*pieces, (text[copied:], None)] if piece != ("", None)]
