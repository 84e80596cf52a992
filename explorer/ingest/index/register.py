"""The register: every document as it was read, whether or not it is left out. Corrections are laid over it."""

import hashlib
import json
from collections.abc import Sequence

import polars as pl

from explorer.corpus.store import Corpus, read_table
from explorer.ingest.inputs.documents import Document

_SCHEMA = {
    "name": pl.String,
    "year": pl.Int32,
    "date": pl.String,
    "group": pl.String,
    "metadata": pl.String,
    "dated_by": pl.String,
    "digest": pl.String,
}


def register_of(documents: Sequence[Document]) -> pl.DataFrame:
    rows = [
        (
            document.name,
            document.date.year if document.year is None and document.date else document.year,
            document.date and document.date.isoformat(),
            document.group,
            fields_text({key: str(value) for key, value in document.metadata.items()}),
            document.dated_by,
            _digest(document),
        )
        for document in documents
    ]
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def fields_text(fields: dict[str, str]) -> str:
    return json.dumps(fields, ensure_ascii=False)


def _digest(document: Document) -> str:
    text = f"{document.size} {document.opening(2_000)}"
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=8).hexdigest()


def stored_register(corpus: Corpus) -> pl.DataFrame:
    """With each document's `number` in the index, unless it is left out. Format 1 has only the index's own."""
    if "register.parquet" in corpus.manifest.files:
        return read_table(corpus.folder, corpus.manifest, "register")
    group = pl.Series("group", corpus.manifest.groups).gather(corpus.documents["group"])
    return corpus.documents.select(
        "name",
        "year",
        "date",
        group,
        "metadata",
        dated_by=pl.lit(""),
        digest=pl.lit(""),
        number=pl.int_range(pl.len(), dtype=pl.Int32),
    )
