"""Lexidrift: see how words change meaning, and read the sentences that show it."""

from explorer.api.corpora import (
    build,
    evaluate,
    export_vectors,
    graph,
    info,
    nearest,
    neighbours,
    open_corpus,
    report,
    score,
    series,
    set_stopwords,
    stopwords,
)
from explorer.api.reading import differences, history, line_batches, lines, path, senses
from explorer.errors import LexidriftError, UnknownWordError
from explorer.ingest.inputs.documents import Document

__all__ = [
    "Document",
    "LexidriftError",
    "UnknownWordError",
    "build",
    "differences",
    "evaluate",
    "export_vectors",
    "graph",
    "history",
    "info",
    "line_batches",
    "lines",
    "nearest",
    "neighbours",
    "open_corpus",
    "path",
    "report",
    "score",
    "senses",
    "series",
    "set_stopwords",
    "stopwords",
]
