"""Calls on a corpus's documents: listing, correcting and adding them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer.api.corpora import StrPath, gathering, ready, upgrade_notebook
from explorer.errors import LexidriftError
from explorer.ingest.recipe import Recipe
from explorer.progress import Progress, silent
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus
    from explorer.ingest.corrections import Correction
    from explorer.ingest.inputs.documents import Document
    from explorer.ingest.inputs.files import File
    from explorer.ingest.listing import Documents, Edits
    from explorer.ingest.revising import Gather


def _corrections(corpus: Corpus) -> list[Correction]:
    from explorer.notebook.corrections import corrections_in
    from explorer.notebook.store import Notebook

    return corrections_in(Notebook(corpus))


def listed(corpus: Corpus) -> Documents:
    from explorer.ingest.listing import documents_of

    return corpus.cache.get(listed, lambda: documents_of(corpus, _corrections(corpus)))


@takes()
def documents(corpus: Corpus) -> pl.DataFrame:
    """Every document, with its date, where that came from, its size, whether it is left out, and its fields."""
    return listed(corpus).table()


@takes()
def set_documents(
    corpus: Corpus,
    table: StrPath | File | pl.DataFrame | None = None,
    *,
    name_fields: str | None = None,
    progress: Progress = silent,
) -> Corpus:
    """Correct documents from a table that names them, or give them fields from their names. Gives the corpus anew."""
    from explorer.ingest.inputs.fields import fields_in_names
    from explorer.ingest.inputs.readers.rows import cells_of
    from explorer.ingest.listing import edits_in

    if (table is None) == (not name_fields):
        raise LexidriftError("Give either a table or the shape of the documents' names.")
    if table is not None:
        return edited(corpus, edits_in(listed(corpus), *cells_of(table)), progress)
    files = [name.partition(", ")[0] for name in listed(corpus).rows["document"]]
    return edited(corpus, dict(enumerate(fields_in_names(files, str(name_fields)))), progress)


def edited(corpus: Corpus, edits: Edits, progress: Progress) -> Corpus:
    from explorer.ingest.listing import with_edits
    from explorer.ingest.revising import correct
    from explorer.notebook.corrections import keep_corrections
    from explorer.notebook.store import Notebook

    upgrade_notebook(corpus.folder)
    wanted = with_edits(corpus, _corrections(corpus), edits)
    correct(corpus, wanted, lambda: keep_corrections(Notebook(corpus), wanted), progress)
    return ready(corpus.folder)


@takes()
def add(
    corpus: Corpus,
    inputs: StrPath | Iterable[StrPath] | Iterable[Document],
    *,
    text_column: str | None = None,
    date_column: str | None = None,
    name_fields: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> Corpus:
    """Add files, folders, archives or `Document`s to a corpus, and open it again. They are read as its own were."""
    recipe = Recipe(
        text_column=text_column, date_column=date_column, name_fields=name_fields, encoding=encoding
    )
    return grown(corpus, gathering(inputs, corpus.folder.resolve()), recipe, progress)


def grown(corpus: Corpus, gather: Gather, recipe: Recipe, progress: Progress) -> Corpus:
    from explorer.ingest.revising import add_texts

    upgrade_notebook(corpus.folder)
    add_texts(corpus, gather, recipe, _corrections(corpus), progress)
    return ready(corpus.folder)
