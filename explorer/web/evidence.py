"""The sentences behind the chosen node or link."""

from typing import Any

import numpy as np
from dash import Dash, Input, Output, dcc, html

from explorer.corpus.concordance import citation, form_counts, highlighted
from explorer.corpus.store import Corpus
from explorer.network.association import Associations, associations
from explorer.network.ego import PERIOD_NAMES
from explorer.network.evidence import Evidence, evidence_for
from explorer.network.notes import counted
from explorer.web.actions import action_button

PAGE_SIZE = 3
_FORMS_SHOWN = 5


def layout() -> html.Div:
    return html.Div([html.Section(id="evidence"), dcc.Store(id="chosen")], className="drawer")


def register(app: Dash, corpus: Corpus) -> None:
    @app.callback(Output("evidence", "children"), Input("chosen", "data"), prevent_initial_call=True)
    def show(chosen: dict[str, Any] | None) -> list[Any]:
        if not chosen:
            return []
        network = associations(corpus, chosen["targets"], chosen["split"])
        words = [corpus.vocabulary.require(word) for word in chosen["words"]]
        return [
            action_button("×", "choose", None, className="close", title="Close (Esc)"),
            html.Div([_article(network, item, chosen["pages"]) for item in evidence_for(network, words)]),
        ]


def _article(network: Associations, evidence: Evidence, pages: dict[str, int]) -> html.Article:
    corpus = network.corpus
    everything = np.concatenate(evidence.sentences)
    summary = counted(len(everything), "shared sentence" if len(evidence.words) > 1 else "sentence")
    if evidence.pooled_ppmi is not None:
        summary += f", pPMI {evidence.pooled_ppmi:.1f} over both periods"
    periods = range(len(network.periods))
    return html.Article(
        [
            html.H2([" + ".join(corpus.vocabulary[word] for word in evidence.words), html.Small(summary)]),
            html.Div([_figures(network, evidence, period) for period in periods], className="figures"),
            *(_forms(corpus, word, everything) for word in evidence.words if len(everything)),
            *(
                _page(network, evidence, period, pages)
                for period in periods
                if len(evidence.sentences[period])
            ),
        ]
    )


def _figures(network: Associations, evidence: Evidence, period: int) -> html.Button:
    figures = counted(len(evidence.sentences[period]), "sentence")
    if evidence.period_ppmi and len(evidence.sentences[period]):
        figures += f", pPMI {evidence.period_ppmi[period]:.1f}"
    content, side = [html.Strong(network.periods[period].label), html.Span(figures)], PERIOD_NAMES[period]
    return action_button(content, "jumpTo", side, className=side, title="Go to these sentences")


def _forms(corpus: Corpus, word: int, sentences: np.ndarray) -> html.P:
    forms = form_counts(corpus, word, sentences)
    listed = ", ".join(f"{form} {count:,}" for form, count in forms[:_FORMS_SHOWN])
    more = f" and {counted(len(forms) - _FORMS_SHOWN, 'other form')}" if len(forms) > _FORMS_SHOWN else ""
    return html.P([html.Em(corpus.vocabulary[word]), f" is written {listed}{more}"], className="forms")


def _page(network: Associations, evidence: Evidence, period: int, pages: dict[str, int]) -> html.Section:
    sentences, key = evidence.sentences[period], f"{evidence.words[0]}-{period}"
    last = (len(sentences) - 1) // PAGE_SIZE
    page = min(max(pages.get(key, 0), 0), last)
    start = page * PAGE_SIZE
    shown = sentences[start : start + PAGE_SIZE].tolist()

    def turn(symbol: str, title: str, to: int) -> html.Button:
        return action_button(symbol, "turnPage", {key: to}, title=title, disabled=to == page, hidden=not last)

    heading = [
        html.H3(network.periods[period].label),
        turn("«", "First page", 0),
        turn("‹", "Previous page", max(page - 1, 0)),
        html.Span(f"{start + 1:,}–{start + len(shown):,} of {len(sentences):,}"),
        turn("›", "Next page", min(page + 1, last)),
        turn("»", "Last page", last),
    ]
    quotes = [_quote(network.corpus, sentence, evidence.words) for sentence in shown]
    return html.Section([html.Header(heading), *quotes], className=f"page-of-lines {PERIOD_NAMES[period]}")


def _quote(corpus: Corpus, sentence: int, words: tuple[int, ...]) -> html.Figure:
    pieces = [
        text if word is None else html.Mark(text, className="first" if word == words[0] else "second")
        for text, word in highlighted(corpus, sentence, words)
    ]
    return html.Figure([html.Blockquote(pieces, dir="auto"), html.Figcaption(citation(corpus, sentence))])
