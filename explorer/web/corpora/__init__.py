"""The Corpora view: the library, and adding to it."""

from dash import html

from explorer.corpus.store import Corpus
from explorer.web.corpora import adding, bin, form, library
from explorer.web.shared.panel import Feature


def _layout(corpus: Corpus, is_owner: bool) -> html.Div:
    listed = html.Section([html.H2("Your corpora"), library.PANEL.slot()], className="library")
    return html.Div([listed, form.layout(adding.PANEL.slot())], className="corpora")


_PANELS = (library.PANEL, *library.ACTIONS, *bin.ACTIONS, adding.PANEL, *adding.ACTIONS)
FEATURE = Feature("corpora", _layout, _PANELS, watched=form.WATCHED, owner_only=True)
