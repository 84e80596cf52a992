"""Lexidrift: see how words change meaning, and read the sentences that show it."""

from explorer.api.changes import evaluate, export_vectors, nearest, score
from explorer.api.corpora import (
    build,
    info,
    merge_spellings,
    open_corpus,
    report,
    series,
    set_stopwords,
    stopwords,
)
from explorer.api.documents import add, documents, set_documents
from explorer.api.networks import differences, graph, neighbours, path
from explorer.api.reading import history, line_batches, lines, senses, set_tags, tags
from explorer.api.subcorpora import name_subcorpus, subcorpora
from explorer.api.vocabulary import frequencies, keywords, spellings
from explorer.errors import LexidriftError, UnknownWordError
from explorer.ingest.inputs.documents import Document

__all__ = [
    "Document",
    "LexidriftError",
    "UnknownWordError",
    "add",
    "build",
    "differences",
    "documents",
    "evaluate",
    "export_vectors",
    "frequencies",
    "graph",
    "history",
    "info",
    "keywords",
    "line_batches",
    "lines",
    "merge_spellings",
    "name_subcorpus",
    "nearest",
    "neighbours",
    "open_corpus",
    "path",
    "report",
    "score",
    "senses",
    "series",
    "set_documents",
    "set_stopwords",
    "set_tags",
    "spellings",
    "stopwords",
    "subcorpora",
    "tags",
]
