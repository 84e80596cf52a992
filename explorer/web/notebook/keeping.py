"""What goes into a notebook, and the page that comes out. Nothing is stored here."""

import time
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.drawing.picture import Picture
from explorer.errors import LexidriftError
from explorer.export.graphs import GRAPH_FORMATS
from explorer.export.notebook import notebook_page
from explorer.reading.concordance import citation, highlighted
from explorer.reading.lines import Concordance
from explorer.web.shared.downloads import result_of
from explorer.web.shared.panel import Panel, Reply, Visit

_LINES_KEPT = 10
_SEARCH_SECONDS = 5
_NOT_KEPT = ("number", "baseline", "date", "first_ppmi", "second_ppmi")


def _place_now(corpus: Corpus, kept: dict[str, Any], deadline: float) -> int | None:
    """A starred sentence's number, which a rebuild may have changed. Its text and source are kept regardless."""
    if kept["fingerprint"] == corpus.manifest.fingerprint:
        return int(kept["sentence"])
    if time.monotonic() > deadline:
        return None
    text = "".join(piece for piece, _ in kept["pieces"])
    try:
        candidates = resolve(corpus, kept["words"][0]).sentences(corpus)
    except LexidriftError:
        return None
    candidates = candidates[corpus.texts.lengths(candidates) == len(text.encode())]
    same = [sentence for sentence in candidates.tolist() if corpus.text(sentence) == text]
    return max(same, key=lambda sentence: citation(corpus, sentence) == kept["citation"], default=None)


@dataclass(frozen=True)
class _Entries:
    entries: list[dict[str, Any]]


def _places(visit: Visit) -> Reply:
    deadline = time.monotonic() + _SEARCH_SECONDS
    return Reply(
        data=[_place_now(visit.corpus, entry["content"], deadline) for entry in visit.asks(_Entries).entries]
    )


@dataclass(frozen=True)
class _Star:
    sentence: int
    words: list[str]


def _keep_sentence(visit: Visit) -> Reply:
    corpus, star = visit.corpus, visit.asks(_Star)
    sentence, words = int(np.clip(star.sentence, 0, len(corpus.tokens) - 1)), star.words[:2]
    pieces = highlighted(corpus, sentence, [resolve(corpus, word) for word in words])
    kept = {"sentence": sentence, "words": words, "pieces": pieces, "citation": citation(corpus, sentence)}
    return Reply(data=kept | {"fingerprint": corpus.manifest.fingerprint})


def _keep_view(visit: Visit) -> Reply:
    result = result_of(visit)
    source = result.command.source(visit.corpus)
    kept: dict[str, Any] = {
        "title": result.title,
        "source": source,
        "fingerprint": visit.corpus.manifest.fingerprint,
    }
    if isinstance(result, Picture):
        return Reply(data=kept | {"figure": GRAPH_FORMATS["svg"](result, source)})
    if isinstance(result, Concordance):
        result = replace(result, sentences=result.sentences[:_LINES_KEPT])
    table = result.table().with_columns(pl.selectors.float().round(2))
    shown = [column.name for column in table if column.count() and column.name not in _NOT_KEPT]
    return Reply(
        data=kept | {"table": [[name.replace("_", " ") for name in shown], *table.select(shown).rows()]}
    )


PANELS = (
    Panel("places", _places),
    Panel("keep-sentence", _keep_sentence),
    Panel("keep-view", _keep_view),
    Panel(
        "notebook-page",
        lambda visit: notebook_page(visit.corpus.manifest, visit.asks(_Entries).entries).encode(),
    ),
)
