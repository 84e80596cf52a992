"""The build, from documents to a published corpus."""

import hashlib
import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from explorer.corpus.arrays import load_array
from explorer.corpus.lemmas import can_lemmatise, word_of
from explorer.corpus.manifest import Manifest
from explorer.corpus.parallel import ordered_map
from explorer.corpus.staging import publish, staging_folder
from explorer.errors import LexidriftError, writing
from explorer.ingest.documents import Document
from explorer.ingest.index import write_sentences
from explorer.ingest.language import language_code, suggest_language
from explorer.ingest.pairs import write_pairs
from explorer.ingest.sentences import line_batches, prose_batches
from explorer.ingest.shards import Shard, gather_shards, write_shard
from explorer.ingest.stopwords import stop_rule
from explorer.ingest.tokens import token_pattern
from explorer.ingest.words import count_forms, word_tables
from explorer.progress import Progress, part

#: Sentence numbers, and SciPy's indices while pairs are counted, are 32-bit.
MAX_TOKENS = 2_000_000_000


@dataclass(frozen=True)
class Recipe:
    """How to build a corpus. `stop_list` is None for the language's own, and empty to keep every word."""

    name: str
    language: str | None = None
    tokenised: bool = False
    lemmatise: bool = True
    min_count: int = 3
    stop_list: frozenset[str] | None = None
    credit: str = ""
    suggested_words: Sequence[str] = ()


def build_corpus(documents: Sequence[Document], out: Path, recipe: Recipe, progress: Progress) -> None:
    if not documents:
        raise LexidriftError("There is nothing to build. Give at least one file, folder or document.")
    if recipe.min_count < 1:
        raise LexidriftError(f"The minimum count is {recipe.min_count}. It must be 1 or more.")
    language = language_code(recipe.language) if recipe.language else suggest_language(documents)
    with writing(out), staging_folder(out) as stage:
        shards = _tokenise(documents, stage, recipe.tokenised, language, part(progress, 0, 0.35))
        index = stage / "index"
        index.mkdir()
        manifest = _write_index(documents, shards, index, recipe, language, part(progress, 0.35, 0.97))
        progress("Saving", 0.97)
        publish(index, manifest, out)
    progress("Done", 1)


def _tokenise(
    documents: Sequence[Document], stage: Path, tokenised: bool, language: str | None, progress: Progress
) -> list[Shard]:
    sizes = np.cumsum([document.size + 1 for document in documents])

    def batches() -> Iterator[tuple[int, str, pl.Series]]:
        for number, document in enumerate(documents):
            with document.open() as text:
                for batch in (
                    line_batches(text, document.name) if tokenised else prose_batches(text, language)
                ):
                    yield number, document.name, batch
            progress("Reading", sizes[number] / sizes[-1])

    pattern = None if tokenised else token_pattern(language)
    progress("Reading", 0)
    jobs = enumerate(gather_shards(batches()))
    shards, tokens = [], 0
    for shard in ordered_map(lambda job: write_shard(job[1], stage / "shards" / str(job[0]), pattern), jobs):
        shards.append(shard)
        tokens += int(shard.array("token_lengths").sum())
        if tokens > MAX_TOKENS:
            raise LexidriftError(f"The text has over {MAX_TOKENS:,} tokens, the most that a corpus can hold.")
    return shards


def _write_index(
    documents: Sequence[Document],
    shards: list[Shard],
    index: Path,
    recipe: Recipe,
    language: str | None,
    progress: Progress,
) -> Manifest:
    groups = list(dict.fromkeys(document.group for document in documents))
    table = _document_table(documents, shards, groups)
    progress("Listing words", 0)
    lemmatised = recipe.lemmatise and can_lemmatise(language)
    unit = "tokens" if recipe.tokenised else "lemmas" if lemmatised else "forms"
    to_word = None if recipe.tokenised else partial(word_of, language=language if lemmatised else None)
    stop = stop_rule(language, _with_words(recipe.stop_list, to_word))
    words, forms = word_tables(count_forms(shards), to_word, stop, recipe.min_count)
    vocabulary = int((words["count"] >= recipe.min_count).sum())
    for name, frame in {"documents": table, "words": words, "forms": forms}.items():
        frame.write_parquet(index / f"{name}.parquet")
    write_sentences(shards, words, forms, index, part(progress, 0.2, 0.45))
    write_pairs(index, words["context"].to_numpy()[:vocabulary], part(progress, 0.45, 1))
    years = table["year"].drop_nulls().to_numpy()
    return Manifest(
        name=recipe.name,
        credit=recipe.credit,
        suggested_words=list(recipe.suggested_words),
        language=language,
        unit=unit,
        min_count=recipe.min_count,
        documents=len(table),
        sentences=int(table["sentences"].sum()),
        tokens=int(table["tokens"].sum()),
        vocabulary=vocabulary,
        distinct_words=len(words),
        cut_sentences=sum(shard.cut_sentences for shard in shards),
        first_year=int(years.min()) if len(years) else None,
        last_year=int(years.max()) if len(years) else None,
        undated_documents=len(table) - len(years),
        groups=groups,
        fingerprint=_fingerprint(index, table, words, forms),
        index=f"index-{secrets.token_hex(6)}",
        files={path.name: path.stat().st_size for path in sorted(index.iterdir())},
    )


def _with_words(entries: frozenset[str] | None, to_word: partial[str] | None) -> frozenset[str] | None:
    """A list that names “was” means the word that “was” is counted as."""
    return entries | {to_word(entry) for entry in entries} if entries and to_word else entries


def _document_table(documents: Sequence[Document], shards: list[Shard], groups: list[str]) -> pl.DataFrame:
    sentences, tokens = np.zeros((2, len(documents)), np.int64)
    for shard in shards:
        np.add.at(sentences, shard.array("documents"), 1)
        np.add.at(tokens, shard.array("documents"), shard.array("token_lengths").astype(np.int64))
    numbers = {group: number for number, group in enumerate(groups)}
    rows = [
        (
            document.name,
            document.date.year if document.year is None and document.date else document.year,
            document.date and document.date.isoformat(),
            numbers[document.group],
            json.dumps({key: str(value) for key, value in document.metadata.items()}, ensure_ascii=False),
        )
        for document in documents
    ]
    schema = {
        "name": pl.String,
        "year": pl.Int32,
        "date": pl.String,
        "group": pl.Int32,
        "metadata": pl.String,
    }
    table = pl.DataFrame(rows, schema, orient="row").with_columns(sentences=sentences, tokens=tokens)
    if len(empty := table.filter(pl.col("tokens").sum().over("group") == 0)):
        raise LexidriftError(f"{empty['name'][0]} holds no words. Check the file, or leave it out.")
    return table


def _fingerprint(index: Path, documents: pl.DataFrame, words: pl.DataFrame, forms: pl.DataFrame) -> str:
    """A hash of all that results depend on: the same text and options give the same one on any machine."""
    digest = hashlib.sha256()
    for name in ("tokens", "token_starts"):
        digest.update(load_array(index, name).data)
    for table in (documents.drop("name"), words.select("word", "context"), forms):
        digest.update(table.write_csv().encode())
    return digest.hexdigest()[:16]
