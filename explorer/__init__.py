"""Lexidrift: see how words change meaning, and read the sentences that show it."""

from explorer.api import (
    build,
    evaluate,
    export_vectors,
    graph,
    info,
    line_batches,
    lines,
    nearest,
    neighbours,
    open_corpus,
    report,
    score,
    set_stopwords,
    stopwords,
)
from explorer.errors import LexidriftError, UnknownWordError
from explorer.ingest.documents import Document

__all__ = [
    "Document",
    "LexidriftError",
    "UnknownWordError",
    "build",
    "evaluate",
    "export_vectors",
    "graph",
    "info",
    "line_batches",
    "lines",
    "nearest",
    "neighbours",
    "open_corpus",
    "report",
    "score",
    "set_stopwords",
    "stopwords",
]
