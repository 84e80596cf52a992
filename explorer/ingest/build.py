"""The build, from documents to a published corpus."""

import json
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from explorer.corpus.arrays import Ragged, append_array, load_array, reuse_freed_memory
from explorer.corpus.lemmas import can_lemmatise
from explorer.corpus.manifest import Manifest, former_manifest
from explorer.corpus.parallel import Mapper
from explorer.corpus.repeats.search import find_printings
from explorer.corpus.staging import new_index, publish, sealed, staging_folder
from explorer.errors import LexidriftError, writing
from explorer.ingest.index.cluster import ClusterError, workers
from explorer.ingest.index.pairs import min_stored_pair, write_pairs
from explorer.ingest.index.postings import Numbering, write_postings, write_sentences
from explorer.ingest.index.shards import Piece, Shard, plan_shards, write_shard
from explorer.ingest.index.stoplist import StoredWords
from explorer.ingest.index.words import count_forms, merged_tables
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.survey import Material
from explorer.ingest.limits import MAX_TOKENS
from explorer.ingest.recipe import Recipe
from explorer.ingest.report import build_report
from explorer.ingest.text.annotated import FIELD
from explorer.ingest.text.language import language_of
from explorer.ingest.text.sentences import pieces_of
from explorer.ingest.text.spelling import Speller
from explorer.ingest.text.stopwords import stop_list_of
from explorer.progress import CancelledError, Progress, part

_LIST_LOST = "The old stop list was too damaged to read, so this corpus has the default one."


def build_corpus(
    gather: Callable[[Path, Progress], Material],
    out: Path,
    recipe: Recipe,
    progress: Progress,
    *,
    reserved: bool = False,
) -> None:
    """`gather` is given a folder to work in, which lasts as long as the build."""
    reuse_freed_memory()
    with (
        writing(out),
        staging_folder(out, reserved=reserved) as stage,
        workers(recipe.scheduler, stage) as run,
        _kept_if_interrupted(stage.with_name("shards")) as store,
    ):
        material = gather(stage, part(progress, 0, 0.1))
        if not material.documents:
            raise LexidriftError("There is nothing to build. Give at least one file, folder or document.")
        speller = speller_for(material, recipe)
        shards = _tokenise(material.documents, store, speller, run, part(progress, 0.1, 0.45))
        index = new_index(stage)
        former = former_manifest(out)
        if former and recipe.stop_list is None:
            try:
                recipe = replace(recipe, stop_list=former.stop_list or StoredWords(out, former).stop_list())
            except LexidriftError:
                material = replace(material, notices=[*material.notices, _LIST_LOST])
        recipe = replace(recipe, merged=former.merged if former else {})
        identity = former.identity if former else secrets.token_hex(6)
        manifest = _write_index(
            material, shards, index, identity, recipe, speller, run, part(progress, 0.45, 0.97)
        )
        progress("Saving", 0.97)
        publish(index, manifest, out)
    progress("Done", 1)


@contextmanager
def _kept_if_interrupted(store: Path) -> Iterator[Path]:
    """A build that fails or is cancelled clears its own shards, which frees a full disk, but not an earlier one's."""
    store.mkdir(exist_ok=True)
    resumed = any(store.iterdir())
    try:
        yield store
    except (LexidriftError, OSError, CancelledError) as error:
        if not (resumed or isinstance(error, ClusterError)):
            shutil.rmtree(store, ignore_errors=True)
        raise
    shutil.rmtree(store, ignore_errors=True)


def speller_for(material: Material, recipe: Recipe) -> Speller:
    language = language_of(material.documents, recipe.language)
    return Speller(language, recipe.tokenised or material.tokenised, recipe.lemmatise, recipe.pos)


def _tokenise(
    documents: Sequence[Document], store: Path, speller: Speller, run: Mapper, progress: Progress
) -> list[Shard]:
    sizes = [document.size + 1 for document in documents]
    total = sum(sizes)

    def pieces() -> Iterator[Piece]:
        before = 0
        for number, document in enumerate(documents):
            read = 0
            for text in pieces_of(document, speller.language, tokenised=speller.tokenised):
                read = min(read + len(text), sizes[number])
                progress("Splitting sentences", (before + read) / total)
                yield number, document.name, document.annotated, text
            before += sizes[number]

    shards, tokens = [], 0
    for shard in run(partial(write_shard, speller=speller), plan_shards(pieces(), total, store, speller)):
        shards.append(shard)
        if (tokens := tokens + shard.tokens) > MAX_TOKENS:
            raise LexidriftError(f"The text has over {MAX_TOKENS:,} tokens, the most that a corpus can hold.")
    return shards


def _write_index(
    material: Material,
    shards: list[Shard],
    index: Path,
    identity: str,
    recipe: Recipe,
    speller: Speller,
    run: Mapper,
    progress: Progress,
) -> Manifest:
    groups = list(dict.fromkeys(document.group for document in material.documents))
    table = _document_table(material.documents, shards, groups)
    progress("Listing words", 0)
    counted, form_numbers = count_forms(shards)
    stop_list = stop_list_of(recipe.stop_list, speller.language)
    words, forms = merged_tables(
        counted, speller.words(counted), recipe.merged, speller.stop_rule(stop_list), recipe.min_count
    )
    vocabulary = int((words["count"] >= recipe.min_count).sum())
    if (tags := forms["form"].str.extract(f"{FIELD}.*{FIELD}.*{FIELD}(.+)")).count():
        forms = forms.with_columns(tag=tags)
    written = forms.with_columns(pl.col("form").str.replace(f"{FIELD}.*{FIELD}.*{FIELD}.*", ""))
    for name, frame in {"documents": table, "words": words, "forms": written}.items():
        frame.write_parquet(index / f"{name}.parquet")
    form_words, is_context = forms["word"].to_numpy(), words["context"].to_numpy()
    numberings = (
        Numbering(shard, own, form_words[own], is_context[form_words[own]])
        for shard, own in zip(shards, form_numbers, strict=True)
    )
    write_sentences(shards, numberings, index, run, part(progress, 0.1, 0.3))
    write_postings(shards, len(words), index, part(progress, 0.3, 0.35))
    progress("Finding reprints", 0.35)
    _write_printings(index, written["form"], part(progress, 0.35, 0.4))
    report = build_report(material, table, load_array(index, "tokens"))
    (index / "report.json").write_text(json.dumps(report, ensure_ascii=False), encoding="utf-8")
    tokens = int(table["tokens"].sum())
    least = min_stored_pair(tokens)
    write_pairs(index, is_context[:vocabulary], least, run, part(progress, 0.4, 1))
    years = table["year"].drop_nulls().to_numpy()
    return Manifest(
        identity=identity,
        name=recipe.name,
        credit=recipe.credit,
        suggested_words=list(recipe.suggested_words),
        language=speller.language,
        unit=_unit(material.documents, speller),
        min_count=recipe.min_count,
        documents=len(table),
        sentences=int(table["sentences"].sum()),
        tokens=tokens,
        vocabulary=vocabulary,
        distinct_words=len(words),
        cut_sentences=sum(shard.cut_sentences for shard in shards),
        first_year=int(years.min()) if len(years) else None,
        last_year=int(years.max()) if len(years) else None,
        undated_documents=len(table) - len(years),
        groups=groups,
        min_stored_pair=least,
        stop_list=stop_list,
        merged=dict(recipe.merged),
        **sealed(index),
    )


def _write_printings(index: Path, forms: pl.Series, progress: Progress) -> None:
    tokens = partial(Ragged.load, index, "tokens", "token_starts")
    documents = load_array(index, "sentence_documents")
    append_array(index, "printings", find_printings(tokens, forms, documents, progress))


def _unit(documents: Sequence[Document], speller: Speller) -> str:
    if speller.tokenised:
        return "tokens"
    has_lemmas = can_lemmatise(speller.language) or any(document.annotated for document in documents)
    return "lemmas" if speller.lemmatise and has_lemmas else "forms"


def _document_table(documents: Sequence[Document], shards: list[Shard], groups: list[str]) -> pl.DataFrame:
    sentences, tokens = np.zeros((2, len(documents)), np.int64)
    for shard in shards:
        np.add.at(sentences, shard.documents(), 1)
        np.add.at(tokens, shard.documents(), np.diff(shard.rows("tokens", "token_starts").starts))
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
