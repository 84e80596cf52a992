"""The sentences behind the chosen node or link."""

from typing import Any

import numpy as np
from dash import Dash, Input, Output, dcc, html

from explorer.change.attestation import FEW_DOCUMENTS
from explorer.corpus.arrays import evenly
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve
from explorer.errors import LexidriftError
from explorer.network.association import Associations, associations
from explorer.network.ego import side_of
from explorer.network.separate import separate_networks
from explorer.network.view import MAX_TARGETS
from explorer.reading.concordance import document_count, form_counts
from explorer.reading.evidence import Evidence, evidence_for
from explorer.web.shared.actions import action_button, drawer
from explorer.web.shared.quotes import lines_button, paged, quote
from explorer.wording import counted

PAGE_SIZE = 3
_FORMS_SHOWN = 5
_FORMS_COUNTED_IN = 200_000


def layout() -> html.Div:
    return html.Div([html.Section(id="evidence"), dcc.Store(id="chosen")], className="drawer")


def register(app: Dash, corpus: Corpus) -> None:
    @app.callback(Output("evidence", "children"), Input("chosen", "data"), prevent_initial_call=True)
    def show(chosen: dict[str, Any] | None) -> list[Any]:
        if not chosen:
            return []
        network = associations(corpus, chosen["targets"][:MAX_TARGETS], chosen["when"])
        apart = separate_networks(corpus, network.words, network.periods) if chosen["apart"] else []
        try:
            words = [resolve(corpus, word) for word in chosen["words"][:2]]
        except LexidriftError as error:
            return drawer(html.Article(html.P(str(error))))
        is_neighbour = len(words) == 1 and words[0] not in network.words
        tools = [_tools(words[0].label)] if is_neighbour else []
        return drawer(
            *(_article(network, item, chosen["pages"], tools) for item in evidence_for(network, words, apart))
        )


def _tools(word: str) -> html.Div:
    buttons = [
        action_button("Make it the target", "change", {"word": [word]}, className="link"),
        action_button("Expand it", "add", {"expand": word}, className="link"),
        action_button("Hide it", "add", {"hide": word}, className="link"),
    ]
    return html.Div(buttons, className="tools-row")


def _lines(children: Any, evidence: Evidence, style: str, **filters: Any) -> html.Button:
    first, *others = (word.label for word in evidence.words)
    return lines_button(children, first, style, beside=others, **filters)


def _article(
    network: Associations, evidence: Evidence, pages: dict[str, int], tools: list[Any]
) -> html.Article:
    corpus, everything = network.corpus, np.concatenate(evidence.sentences)
    periods = range(len(network.periods))
    heading: list[Any] = [" with ".join(word.label for word in evidence.words)]
    if evidence.pooled:
        score, count = evidence.pooled
        heading.append(
            html.Small(
                _lines(
                    f"{counted(count, 'shared sentence')}, pPMI {score:.1f} in the whole corpus",
                    evidence,
                    "count",
                )
            )
        )
    return html.Article(
        [
            html.H2(heading),
            *tools,
            html.Div([_figures(network, evidence, period) for period in periods], className="figures"),
            *(_forms(corpus, word, everything) for word in evidence.words if len(everything)),
            *(
                _page(network, evidence, period, pages)
                for period in periods
                if len(evidence.sentences[period])
            ),
        ]
    )


def _figures(network: Associations, evidence: Evidence, period: int) -> html.Button | html.Div:
    sentences, which = evidence.sentences[period], network.periods[period]
    figures = counted(len(sentences), "sentence")
    if evidence.period_ppmi and len(sentences):
        figures += f", pPMI {evidence.period_ppmi[period]:.1f}"
    content: list[Any] = [html.Strong(which.label), html.Span(figures)]
    documents = document_count(network.corpus, sentences)
    # Where a whole period is one file, that says nothing.
    if 0 < documents <= 2 and network.corpus.manifest.documents >= FEW_DOCUMENTS:
        content.append(html.Em(f"Rests on only {counted(documents, 'document')}"))
    side = side_of(period, len(network.periods))
    return (
        _lines(content, evidence, side, within=[which.description])
        if len(sentences)
        else html.Div(content, className=side)
    )


def _forms(corpus: Corpus, word: Target, sentences: np.ndarray) -> html.P | None:
    sample = evenly(sentences, _FORMS_COUNTED_IN)
    forms = form_counts(corpus, word, sample)
    if [form for form, _ in forms] == [word.label]:
        return None
    if len(sample) < len(sentences):  # A sample shows which forms are common, but not their counts.
        common = ", ".join(form for form, _ in forms[:_FORMS_SHOWN])
        return html.P([html.Em(word.label), f" is mostly written {common}"], className="forms")
    listed = ", ".join(f"{form} {count:,}" for form, count in forms[:_FORMS_SHOWN])
    more = f" and {counted(len(forms) - _FORMS_SHOWN, 'other form')}" if len(forms) > _FORMS_SHOWN else ""
    return html.P([html.Em(word.label), f" is written {listed}{more}"], className="forms")


def _page(network: Associations, evidence: Evidence, period: int, pages: dict[str, int]) -> html.Section:
    sentences, key = evidence.sentences[period], f"{evidence.words[0].label}-{period}"
    shown, turning = paged(sentences, pages.get(key, 0), PAGE_SIZE, "turnPage", key)
    quotes = [quote(network.corpus, sentence, evidence.words) for sentence in shown]
    heading = html.Div([html.H3(network.periods[period].label), *turning], className="pager")
    return html.Section(
        [heading, *quotes], className=f"page-of-lines {side_of(period, len(network.periods))}"
    )
