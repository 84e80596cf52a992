"""The Close reading view: a word's timeline, senses, differences and sentences."""

from typing import Any

from dash import ALL, Input, html

from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.web.reading import differences, history, lines
from explorer.web.reading.senses import cards, editing, sample, shares, tagging
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Feature

#: Each is a tab.
PANELS = (history.PANEL, cards.PANEL, differences.PANEL, lines.PANEL)
#: These are reached from the senses.
_STEPS = (tagging.PANEL, sample.PANEL, shares.PANEL)


def _layout(corpus: Corpus, is_owner: bool) -> html.Div:
    tabs = [action_button(panel.label, "change", {"tab": panel.name}) for panel in PANELS]
    named: dict[str, Any] = {"aria-label": "Close reading"}
    slots = html.Div([panel.slot() for panel in (*PANELS, *_STEPS)], id="reading")
    return html.Div([html.Nav(tabs, className="tabs subtabs", **named), slots], className="reading")


def _tabs(corpus: Corpus) -> list[str]:
    first = history.PANEL if len(timeline(corpus).slices) > 2 else cards.PANEL
    return [panel.name for panel in (first, *PANELS, *_STEPS)]


FEATURE = Feature(
    "reading",
    "Close reading",
    _layout,
    (*PANELS, *_STEPS, shares.TAGS, editing.PANEL),
    watched=[Input({"plot": ALL}, "clickData")],
    tabs=_tabs,
)
