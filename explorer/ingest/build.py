"""The build, from documents to a published corpus."""

import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from explorer.corpus.arrays import reuse_freed_memory
from explorer.corpus.lemmas import can_lemmatise
from explorer.corpus.manifest import Manifest, former_manifest
from explorer.corpus.parallel import Mapper
from explorer.corpus.staging import new_index, publish, sealed, staging_folder
from explorer.errors import LexidriftError, writing
from explorer.ingest.corrections import Correction, corrected, matched
from explorer.ingest.index.cluster import ClusterError, workers
from explorer.ingest.index.register import register_of
from explorer.ingest.index.shards import Piece, Shard, plan_shards, write_shard
from explorer.ingest.index.stocks import Stock
from explorer.ingest.index.stoplist import StoredWords
from explorer.ingest.index.writing import numbers_of, sizes_of, sorted_out, write_documents, write_words
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.survey import Material
from explorer.ingest.limits import MAX_TOKENS
from explorer.ingest.recipe import READING, Recipe
from explorer.ingest.report import findings_of, write_report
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
    corrections: Sequence[Correction] = (),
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
        shards = tokenise(material.documents, store, speller, run, part(progress, 0.1, 0.45))
        index, former, register = new_index(stage), former_manifest(out), register_of(material.documents)
        if former and recipe.stop_list is None:
            try:
                recipe = replace(recipe, stop_list=former.stop_list or StoredWords(out, former).stop_list())
            except LexidriftError:
                material = replace(material, notices=[*material.notices, _LIST_LOST])
        manifest = Manifest(
            identity=former.identity if former else secrets.token_hex(6),
            name=recipe.name,
            credit=recipe.credit,
            suggested_words=list(recipe.suggested_words),
            language=speller.language,
            unit=_unit(material.documents, speller),
            min_count=recipe.min_count,
            cut_sentences=sum(shard.cut_sentences for shard in shards),
            stop_list=stop_list_of(recipe.stop_list, speller.language),
            merged=dict(former.merged if former else {}),
            grouped_by=material.grouped_by,
            recipe={
                name: value
                for name in (*READING, "lemmatise")
                if (value := getattr(recipe, name)) is not None
            },
        )
        applied, lost = matched(register, corrections)
        if lost:
            notice = (
                f"Corrections kept for documents that are not here: {len(lost):,}, such as {lost[0].name}."
            )
            material = replace(material, notices=[*material.notices, notice])
        wanted = corrected(register, applied, recipe.group_by)
        if (numbers := numbers_of(wanted)).min() < 0:
            stocks = [Stock.of(shard.folder, np.arange(len(register))) for shard in shards]
            shards = sorted_out(stocks, numbers, index, stage)
        manifest = write_documents(register, wanted, sizes_of(shards, numbers.max() + 1), index, manifest)
        manifest = write_words(shards, index, manifest, speller, run, part(progress, 0.45, 0.97))
        write_report(index, findings_of(material))
        progress("Saving", 0.97)
        publish(index, replace(manifest, **sealed(index)), out)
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


def tokenise(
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


def _unit(documents: Sequence[Document], speller: Speller) -> str:
    if speller.tokenised:
        return "tokens"
    has_lemmas = can_lemmatise(speller.language) or any(document.annotated for document in documents)
    return "lemmas" if speller.lemmatise and has_lemmas else "forms"
