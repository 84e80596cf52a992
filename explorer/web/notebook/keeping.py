"""What goes into a notebook, and the page that comes out. Nothing is stored here."""

from dataclasses import dataclass, field
from typing import Any

from explorer.corpus.identities import locate, sentence_identity
from explorer.corpus.targets import resolve
from explorer.drawing.picture import Picture
from explorer.errors import LexidriftError
from explorer.export.graphs import GRAPH_FORMATS
from explorer.notebook.entries import Entry, kept, quote_of, starred
from explorer.notebook.format1 import upgraded_entry
from explorer.notebook.format1_senses import upgraded_schemes
from explorer.notebook.page import notebook_page
from explorer.web.serving.bounds import one_at_a_time
from explorer.web.shared.downloads import result_of
from explorer.web.shared.panel import Panel, Reply, Visit

_MOST_STARS = 20_000
_MOST_NAMES = 2_000


@dataclass(frozen=True)
class _Stars:
    identities: list[str]


def _places(visit: Visit) -> Reply:
    """The identity that each sentence has now, which differs if its document was corrected. None if it has gone."""
    found = (locate(visit.corpus, identity) for identity in visit.asks(_Stars).identities[:_MOST_STARS])
    return Reply(
        data=[None if sentence is None else sentence_identity(visit.corpus, sentence) for sentence in found]
    )


@dataclass(frozen=True)
class _Star:
    sentence: str
    words: list[str]


def _keep_sentence(visit: Visit) -> Reply:
    corpus, star = visit.corpus, visit.asks(_Star)
    words = tuple(resolve(corpus, word) for word in star.words[:2])
    if (sentence := locate(corpus, star.sentence)) is None:
        raise LexidriftError("That sentence is no longer in the corpus, so it was not kept.")
    return Reply(data=starred(quote_of(corpus, sentence, words)))


@dataclass(frozen=True)
class _Screen:
    address: str = ""
    memory: dict[str, Any] = field(default_factory=dict)


def _keep_view(visit: Visit) -> Reply:
    result, screen, figure = result_of(visit), visit.asks(_Screen), ""
    if isinstance(result, Picture):
        figure = GRAPH_FORMATS["svg"](result, result.command_for("svg").source(visit.corpus))
    return Reply(data=kept(visit.corpus, result, screen.address, screen.memory, figure))


@dataclass(frozen=True)
class _Notebook:
    entries: list[Entry]
    #: In format 1: each a word, an automatic name and the reader's own.
    names: list[tuple[str, str, str]] = field(default_factory=list)


def _upgrade(visit: Visit) -> Reply:
    """For a visitor's notebook of format 1, which comes an entry or a word at a time, without its notes."""
    old = visit.asks(_Notebook)
    if len(old.entries) > 1 or len({word for word, *_ in old.names}) > 1 or len(old.names) > _MOST_NAMES:
        raise LexidriftError("That is too much to bring up to date at once.")
    with one_at_a_time():
        contents = [upgraded_entry(visit.corpus, entry).content for entry in old.entries]
        return Reply(data={"contents": contents, "schemes": upgraded_schemes(visit.corpus, old.names)})


PANELS = (
    Panel("places", _places),
    Panel("keep-sentence", _keep_sentence),
    Panel("keep-view", _keep_view),
    Panel("upgrade", _upgrade),
    Panel(
        "notebook-page",
        lambda visit: notebook_page(visit.corpus.manifest, visit.asks(_Notebook).entries).encode(),
    ),
)
