"""What a build would make of some material, from a small sample of it."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from explorer.ingest.build import speller_for
from explorer.ingest.index.shards import piece_table, tokenised_sentences
from explorer.ingest.index.words import word_tables
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.survey import Material
from explorer.ingest.recipe import Recipe
from explorer.ingest.text.spelling import Speller
from explorer.ingest.text.stopwords import stop_list_of

_DOCUMENTS_SHOWN = 3
_CHARACTERS_READ = 8_000


@dataclass(frozen=True)
class Sample:
    """A sentence, and the words that it is counted as, each with whether it is a stop word."""

    document: Document
    text: str
    words: list[tuple[str, bool]]


@dataclass(frozen=True)
class Preview:
    material: Material
    language: str | None
    samples: list[Sample]
    #: Documents by year or, if there are no years, by group.
    timeline: dict[int, int] | dict[str, int]
    #: The same years, by where the dates were found.
    origins: dict[str, Counter[int]]


def preview(material: Material, recipe: Recipe) -> Preview:
    speller, documents = speller_for(material, recipe), material.documents
    years = Counter(document.year for document in documents if document.year is not None)
    in_order = sorted(documents, key=lambda document: document.year or 0)
    places = dict.fromkeys(
        step * (len(documents) - 1) // (_DOCUMENTS_SHOWN - 1) for step in range(_DOCUMENTS_SHOWN)
    )
    samples = [sample for place in places if (sample := _sample(in_order[place], speller, recipe))]
    timeline = dict(sorted(years.items())) or dict(Counter(document.group for document in documents))
    origins: dict[str, Counter[int]] = {}
    for document in documents:
        if document.year is not None:
            origins.setdefault(document.dated_by, Counter())[document.year] += 1
    return Preview(material, speller.language, samples, timeline, origins)


def _sample(document: Document, speller: Speller, recipe: Recipe) -> Sample | None:
    with document.open() as text:
        start = text.read(_CHARACTERS_READ) + text.readline(10 * _CHARACTERS_READ)
    pieces = piece_table([(0, document.name, document.annotated, start)])
    table, _ = tokenised_sentences(pieces, speller)
    if table.is_empty():
        return None
    # A sentence of ordinary length shows more than a heading does.
    row = table.row(int((table["tokens"].list.len().cast(int) - 18).abs().arg_min() or 0), named=True)
    tokens = pl.DataFrame({"form": row["tokens"][:60]}).with_columns(
        count=1, initial=pl.int_range(pl.len()) == 0
    )
    tokens = tokens.cast({"initial": pl.Int32})
    stop = speller.stop_rule(stop_list_of(recipe.stop_list, speller.language))
    words, forms = word_tables(tokens, speller.words(tokens, {}), stop, 1)
    return Sample(document, row["text"][:600], words[forms["word"]].select("word", "stop").rows())
