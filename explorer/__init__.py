"""Lexidrift: see how words change meaning, and read the sentences that show it."""

from explorer.api import build, graph, info, line_batches, lines, neighbours, open_corpus
from explorer.errors import LexidriftError, UnknownWordError
from explorer.ingest.documents import Document

__all__ = [
    "Document",
    "LexidriftError",
    "UnknownWordError",
    "build",
    "graph",
    "info",
    "line_batches",
    "lines",
    "neighbours",
    "open_corpus",
]
