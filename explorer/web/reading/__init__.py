"""The views that read one word closely: its timeline, senses, differences and sentences."""

from dash import ALL, Input, html

from explorer.corpus.store import Corpus
from explorer.web.reading import differences, history, lines
from explorer.web.reading.senses import cards, editing, sample, shares, tagging
from explorer.web.shared.panel import Feature
from explorer.web.shared.tabs import subtabs

#: Each is a tab.
PANELS = (
    history.PANEL,
    differences.PANEL,
    cards.PANEL,
    tagging.PANEL,
    sample.PANEL,
    shares.PANEL,
    lines.PANEL,
)


def _layout(corpus: Corpus, is_owner: bool) -> html.Div:
    slots = html.Div([panel.slot() for panel in PANELS], id="reading")
    return html.Div([subtabs("Network"), slots], className="reading")


FEATURE = Feature(
    "reading",
    _layout,
    (*PANELS, shares.TAGS, editing.PANEL),
    watched=[Input({"plot": ALL}, "clickData")],
    tabs=[panel.name for panel in PANELS],
)
