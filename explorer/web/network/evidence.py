"""The sentences behind the chosen node or link."""

from typing import Any

import numpy as np
from dash import html

from explorer.corpus.arrays import evenly
from explorer.corpus.comparison import Judging
from explorer.corpus.queries.forms import form_counts
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, neighbour_query, resolve
from explorer.network.association import Associations
from explorer.network.ego import side_of
from explorer.network.separate import associations, separate_networks
from explorer.reading.evidence import Evidence, evidence_for, thin_support
from explorer.web.shared.actions import action_button
from explorer.web.shared.address import SUBJECT
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button, paged, quote
from explorer.wording import counted

PAGE_SIZE = 3
_FORMS_SHOWN = 5
_FORMS_COUNTED_IN = 200_000


def _show(visit: Visit) -> Reply:
    corpus, view, place = visit.corpus, visit.address.view, visit.address.place
    network = associations(corpus, view.words, view.when)
    apart = separate_networks(corpus, network.words, network.periods) if view.arrangement == "apart" else []
    targets = {each.label: each for each in network.words}
    words = [targets.get(word) or resolve(corpus, neighbour_query(corpus, word)) for word in place.chosen[:2]]
    tools = [_tools(place.chosen[0])] if len(words) == 1 and words[0] not in network.words else []
    found = evidence_for(network, words, apart)
    # A page for each period of each piece of evidence.
    pages = np.zeros((len(found), len(network.periods)), int)
    pages.flat[: len(place.quotes)] = place.quotes[: pages.size]
    voice = visit.address.read(Judging).voice
    return Reply(
        [_article(network, evidence, pages, row, tools, voice) for row, evidence in enumerate(found)]
    )


def _tools(word: str) -> html.Div:
    buttons = [
        action_button("Make it the target", "change", {"word": [word]}, className="link"),
        action_button("Expand it", "add", {"expand": word}, className="link"),
        action_button("Hide it", "add", {"hide": word, "chosen": None}, className="link"),
    ]
    return html.Div(buttons, className="tools-row")


def _lines(children: Any, evidence: Evidence, style: str, **filters: Any) -> html.Button:
    first, *others = (word.label for word in evidence.words)
    return lines_button(children, first, style, beside=others, **filters)


def _article(
    network: Associations,
    evidence: Evidence,
    pages: np.ndarray,
    row: int,
    tools: list[Any],
    voice: str | None,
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
            html.Div([_figures(network, evidence, period, voice) for period in periods], className="figures"),
            *(_forms(corpus, word, everything) for word in evidence.words if len(everything)),
            *(
                _page(network, evidence, period, pages, row)
                for period in periods
                if len(evidence.sentences[period])
            ),
        ]
    )


def _figures(
    network: Associations, evidence: Evidence, period: int, voice: str | None
) -> html.Button | html.Div:
    sentences, which = evidence.sentences[period], network.periods[period]
    figures = counted(len(sentences), "sentence")
    if which.is_group:  # Groups are seldom of one size.
        figures += f" ({len(sentences) * 1e6 / which.tokens:,.0f} per million words)"
    if evidence.period_ppmi and len(sentences):
        figures += f", pPMI {evidence.period_ppmi[period]:.1f}"
    content: list[Any] = [html.Strong(which.label), html.Span(figures)]
    if warning := thin_support(network.corpus, sentences, voice):
        content.append(html.Em(warning))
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


def _page(
    network: Associations, evidence: Evidence, period: int, pages: np.ndarray, row: int
) -> html.Section:
    def turned(page: int) -> dict[str, Any]:
        wanted = pages.copy()
        wanted[row, period] = page
        return {"quotes": wanted.ravel().tolist()}

    shown, turning = paged(evidence.sentences[period], int(pages[row, period]), PAGE_SIZE, turned)
    quotes = [quote(network.corpus, sentence, evidence.words) for sentence in shown]
    heading = html.Div([html.H3(network.periods[period].label), *turning], className="pager")
    return html.Section(
        [heading, *quotes], className=f"page-of-lines {side_of(period, len(network.periods))}"
    )


PANEL = Panel("evidence", _show, (*SUBJECT, "arrangement", "chosen", "quotes", "voice"), ("chosen", None))
