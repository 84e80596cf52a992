"""The Vocabulary view: the words that come and go, their frequencies, and their spellings."""

from dash import html

from explorer.corpus.store import Corpus
from explorer.web.shared.panel import Feature
from explorer.web.shared.tabs import subtabs
from explorer.web.vocabulary import frequencies, keywords, spellings


def _layout(corpus: Corpus, is_owner: bool) -> html.Div:
    beside = [
        frequencies.PANEL.slot(),
        keywords.SUCCESSORS.slot(),
        spellings.PANEL.slot() if is_owner else None,
    ]
    halves = [html.Section(keywords.PANEL.slot()), html.Section(beside)]
    return html.Div([subtabs("What changed"), html.Div(halves, className="panes")], className="vocabulary")


FEATURE = Feature(
    "vocabulary",
    _layout,
    (keywords.PANEL, keywords.SUCCESSORS, frequencies.PANEL, spellings.PANEL, spellings.MERGE),
)
