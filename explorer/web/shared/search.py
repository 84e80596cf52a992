"""The search box, with completions and suggested words."""

import re
from dataclasses import dataclass

from dash import dcc, html

from explorer.corpus.queries.syntax import LONGEST_QUERY
from explorer.corpus.store import Corpus
from explorer.web.shared.actions import action_button, word_button
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.typed import opening_words

_SYNTAX = 'You can type secur*, colo?r, =Union, security -council, security ~5 food, or [lemma="free"] [].'


def layout(corpus: Corpus) -> html.Div:
    box = dcc.Input(
        id="search", placeholder="A word, a phrase, or several", autoComplete="off", spellCheck=False
    )
    return html.Div(
        className="search",
        role="search",
        children=[
            html.Label("Words", htmlFor="search", className="unseen"),
            html.Div([box, PANEL.slot("suggestions")], className="search-box"),
            html.Div(["Try", *map(word_button, opening_words(corpus))], className="suggested"),
        ],
    )


@dataclass(frozen=True)
class _Typing:
    typed: str


def _complete(visit: Visit) -> Reply:
    before, last = re.findall(r"(?s)(.*[ ,;+]-?|)(.*)", typed := visit.asks(_Typing).typed[:LONGEST_QUERY])[0]
    vocabulary = visit.corpus.vocabulary
    if re.search(r'[*?\[{="~]', typed) and vocabulary.find(last) is None:
        return Reply([html.P(_SYNTAX)])
    offers = [
        action_button(
            [html.Span(vocabulary[word], dir="auto"), html.Small(f"{vocabulary.uses(word):,} uses")],
            "change",
            {"word": [before + vocabulary[word]]},
        )
        for word in vocabulary.suggest(last).tolist()
    ]
    return Reply(offers if offers or not last else [html.P(f"No word here looks like “{last}”. {_SYNTAX}")])


PANEL = Panel("suggestions", _complete)
