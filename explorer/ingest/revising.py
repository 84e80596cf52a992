"""Adding texts to a built corpus, and correcting its documents. Neither needs the files that it was built from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from explorer.corpus.arrays import spans, starts_of
from explorer.corpus.manifest import Manifest
from explorer.corpus.parallel import ordered_map
from explorer.corpus.staging import publish, sealed
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.ingest.build import tokenise
from explorer.ingest.corrections import Correction, corrected, is_ancient, matched
from explorer.ingest.index.register import register_of, stored_register
from explorer.ingest.index.stocks import Stock, given_forms, stocks_of
from explorer.ingest.index.stoplist import StoredWords
from explorer.ingest.index.successor import (
    OF_ANY_TEXT,
    OF_TOKENS,
    READINGS,
    carry,
    carry_readings,
    successor,
    take_over,
)
from explorer.ingest.index.writing import numbers_of, sizes_of, sorted_out, write_documents, write_words
from explorer.ingest.inputs.dating import NO_DATES
from explorer.ingest.inputs.files import Skipped
from explorer.ingest.inputs.survey import Material
from explorer.ingest.recipe import READING, Recipe
from explorer.ingest.report import findings_of, stored_report, write_report
from explorer.progress import Progress, part

#: Given a folder to work in and the way to read, it gives the texts.
Gather = Callable[[Path, Recipe, Progress], Material]


def correct(
    corpus: Corpus, corrections: Sequence[Correction], keep: Callable[[], None], progress: Progress
) -> None:
    """`keep` stores the corrections. It is called once they are known to be sound, and before they show."""
    with successor(corpus) as (index, manifest):
        register = stored_register(corpus)
        manifest = _revised(
            corpus,
            index,
            manifest,
            register,
            stocks_of(corpus, register),
            corrections,
            stored_report(corpus),
            progress,
        )
        keep()
        publish(index, manifest, corpus.folder)


def add_texts(
    corpus: Corpus, gather: Gather, given: Recipe, corrections: Sequence[Correction], progress: Progress
) -> None:
    """Of `given`, only the settings for reading count. Those that it leaves open are as in the build."""
    with successor(corpus) as (index, manifest):
        register, speller = stored_register(corpus), StoredWords(corpus.folder, manifest).speller
        is_dated = manifest.first_year is not None
        usual = manifest.recipe | ({} if is_dated else {"date_column": NO_DATES})
        recipe = Recipe.among(
            {name: getattr(given, name) or usual.get(name) for name in READING},
            tokenised=speller.tokenised,
            lemmatise=speller.lemmatise,
            is_addition=is_dated,
            is_ancient=is_ancient(register),
        )
        material, added = _new(gather(index.parent, recipe, part(progress, 0, 0.1)), register, manifest)
        (store := index.parent / "added").mkdir()
        shards = tokenise(material.documents, store, speller, ordered_map, part(progress, 0.1, 0.3))
        stocks = [Stock.of(shard.folder, len(register) + np.arange(len(added))) for shard in shards]
        manifest = replace(
            manifest, cut_sentences=manifest.cut_sentences + sum(shard.cut_sentences for shard in shards)
        )
        report, findings = stored_report(corpus), findings_of(material)
        report |= {
            key: [*findings[key], *(each for each in report[key] if each not in findings[key][:100])]
            for key in ("notices", "skipped", "undated")
        }
        stocks = [*stocks_of(corpus, register), *stocks]
        register = pl.concat([register, added], how="diagonal")
        if not is_dated or recipe.group_by:  # As in a build, the documents of a group stand together.
            order = (
                register.with_row_index()
                .select(pl.arg_sort_by(pl.min("index").over("group"), maintain_order=True))
                .to_series()
            )
            register, moved = register[order], np.argsort(order.to_numpy())
            stocks = [replace(stock, rows=moved[stock.rows]) for stock in stocks]
        manifest = _revised(
            corpus, index, manifest, register, stocks, corrections, report, part(progress, 0.3, 1)
        )
        publish(index, manifest, corpus.folder)


def _new(material: Material, register: pl.DataFrame, manifest: Manifest) -> tuple[Material, pl.DataFrame]:
    """Without the documents that the corpus has, as when a folder is added again with one more file."""
    added = register_of(material.documents)
    key = pl.concat_str("digest", pl.col("name").str.split("/").list.last())
    is_known = added.select(key.is_in(register.select(key).to_series().implode())).to_series()
    if is_known.all():
        raise LexidriftError(
            "The corpus has all of these texts already." if len(added) else "There is nothing to add."
        )
    known = [Skipped(name, f"{name} is in the corpus already.") for name in added["name"].filter(is_known)]
    material = replace(
        material,
        documents=[each for each, old in zip(material.documents, is_known, strict=True) if not old],
        skipped=[*material.skipped, *known],
    )
    if manifest.first_year is not None and not manifest.recipe.get(
        "group_by"
    ):  # The inputs' own groups mean nothing.
        added = added.with_columns(group=pl.lit(manifest.groups[0]))
    return material, added.filter(~is_known)


def _revised(
    corpus: Corpus,
    index: Path,
    manifest: Manifest,
    register: pl.DataFrame,
    stocks: list[Stock],
    corrections: Sequence[Correction],
    report: dict[str, Any],
    progress: Progress,
) -> Manifest:
    wanted = corrected(register, matched(register, corrections)[0], manifest.recipe.get("group_by"))
    numbers, before = numbers_of(wanted), register["number"].fill_null(-1).to_numpy()
    if np.array_equal(numbers, before):
        manifest = write_documents(
            register, wanted, corpus.documents.select("sentences", "tokens"), index, manifest
        )
        take_over(corpus, (name for name in manifest.files if name != "report.json"), index)
        caches: tuple[str, ...] = (*OF_TOKENS, READINGS)
    else:
        progress("Gathering sentences", 0)
        stored = StoredWords(corpus.folder, manifest)
        shards = sorted_out(stocks, numbers, index, index.parent)
        sizes = sizes_of(shards, numbers.max() + 1)
        manifest = write_documents(
            register, wanted, sizes, index, replace(manifest, stop_list=stored.stop_list())
        )
        known = dict(zip(given_forms(corpus), stored.unmerged, strict=True))
        manifest = write_words(
            shards, index, manifest, stored.speller, ordered_map, part(progress, 0.1, 0.97), known
        )
        caches = OF_ANY_TEXT
    write_report(index, report)
    progress("Saving", 0.97)
    manifest = replace(manifest, **sealed(index))
    carry(corpus, caches, index)
    if caches is OF_ANY_TEXT:
        carry_readings(corpus, index, *_moves(corpus, index, numbers[before >= 0], sizes))
    return manifest


def _moves(
    corpus: Corpus, index: Path, documents: np.ndarray, sizes: pl.DataFrame
) -> tuple[np.ndarray, np.ndarray]:
    """The new number of each old word and of each old sentence, or -1, given that of each old document."""
    words = pl.read_parquet(index / "words.parquet", glob=False)["word"]
    moved = corpus.vocabulary.words.replace_strict(
        words, range(len(words)), default=-1, return_dtype=pl.Int64
    )
    lengths = corpus.documents["sentences"].to_numpy()
    sentences = spans(starts_of(sizes["sentences"].to_numpy())[documents], lengths)
    return moved.to_numpy(), np.where(np.repeat(documents >= 0, lengths), sentences, -1)
