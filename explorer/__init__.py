"""Lexidrift: see how words change meaning, and read the sentences that show it."""

from explorer.api.changes import evaluate, export_vectors, nearest, score
from explorer.api.corpora import build, info, open_corpus, report, series, set_stopwords, stopwords
from explorer.api.networks import differences, graph, neighbours, path
from explorer.api.reading import history, line_batches, lines, senses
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
