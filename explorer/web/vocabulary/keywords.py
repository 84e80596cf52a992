"""The table of keywords, and the words that took a falling one's place."""

from dataclasses import replace
from typing import Any

import numpy as np
from dash import html

from explorer.corpus.sources import holdings
from explorer.network.view import MAX_TARGETS, PERIOD_NAMES
from explorer.reading.settings import Keying
from explorer.reading.vocabulary.keywords import Keywords, find_keywords
from explorer.reading.vocabulary.successors import loss_of
from explorer.settings import settings_of
from explorer.web.shared.actions import action_button, export_buttons, menu
from explorer.web.shared.address import WHEN
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button, paged
from explorer.web.vocabulary.frequencies import PLOTTED, plotted

_PAGE_SIZE = 50
_COMPARED = ("split", "periods", "voice")


def _keying(visit: Visit) -> Keying:
    keying = visit.address.read(Keying, *_COMPARED, "trend", "terms")
    return keying if "trend" in visit.address.given else replace(keying, trend="keywords")


def _result(visit: Visit) -> Keywords:
    return find_keywords(visit.corpus, _keying(visit))


def _show(visit: Visit) -> Reply:
    found, keying, described = _result(visit), _keying(visit), settings_of(Keying)
    rows, turning = paged(
        np.arange(len(found.rows)), visit.address.place.page, _PAGE_SIZE, lambda page: {"page": page}
    )
    trends = {**described["trend"].choices} | {
        trend: label[0].upper() + label[1:] for trend, label in found.trends.items()
    }
    sides = (
        html.P([html.Strong(each.label), f" {holdings(visit.corpus, each)}"], className=f"help {side}")
        for each, side in zip(found.periods, PERIOD_NAMES, strict=True)
    )
    menus = [
        menu("Show", "trend", trends, keying.trend),
        menu("Of", "terms", described["terms"].choices, keying.terms),
    ]
    return Reply(
        [
            html.H2(found.title),
            html.P(f"{found.verdict} Click a word to plot it, or + to add it to the plot.", className="help"),
            *sides,
            html.Div(
                [*menus, html.Div(turning, className="pager"), export_buttons(visit.name)],
                className="filters",
            ),
            _table(visit, found, rows) if rows else html.P("None.", className="instead"),
        ]
    )


def _table(visit: Visit, found: Keywords, rows: list[int]) -> html.Table:
    shown = [each.label for each in plotted(visit)]
    rates = [
        html.Th([each.label, html.Small("per million (uses)")], className=side)
        for each, side in zip(found.periods, PERIOD_NAMES, strict=True)
    ]
    is_brief = "likeness" in found.rows
    others = (
        [html.Th("Likeness")]
        if is_brief
        else [html.Th(["Log ratio", html.Small("95% interval")]), html.Th("First")]
    )
    head = html.Tr([html.Th("Word"), html.Th("Trend"), *rates, *others])
    return html.Table(
        [html.Thead(head), html.Tbody([_row(found, row, shown) for row in found.rows[rows].to_dicts()])]
    )


def _row(found: Keywords, row: dict[str, Any], shown: list[str]) -> html.Tr:
    word = f'"{row["word"]}"' if row["phrase"] else row["word"]
    added = {"plot": [*shown[: MAX_TARGETS - 1], word]}
    names = [
        action_button("+", "change", added, className="plus", title=f"Add {row['word']} to the plot"),
        action_button(row["word"], "change", {"plot": [word]}, className="word-link", dir="auto"),
    ]
    rates = (
        lines_button(
            f"{row[f'{side}_per_million']:,.1f} ({row[f'{side}_uses']:,})",
            word,
            within=[period.description],
            fold=1,
        )
        for side, period in zip(PERIOD_NAMES, found.periods, strict=True)
    )
    figures = (
        [f"{row['likeness']:.2f}"]
        if "likeness" in row
        else ["{log_ratio:+.1f} ({low:.1f} to {high:.1f})".format(**row), row["first_year"]]
    )
    return html.Tr(
        [html.Th(names), html.Td(found.trends.get(row["trend"], "")), *map(html.Td, (*rates, *figures))]
    )


def _successors(visit: Visit) -> Keywords:
    keying = visit.address.read(Keying, *_COMPARED)
    return find_keywords(visit.corpus, replace(keying, replacing=plotted(visit)[0].label))


def _show_successors(visit: Visit) -> Reply:
    periods = visit.address.periods
    if loss_of(visit.corpus, plotted(visit)[0], (periods[0], periods[-1])) <= 0 or not periods[-1].tokens:
        return Reply([])
    found = _successors(visit)
    table = (
        _table(visit, found, [*range(len(found.rows))])
        if len(found.rows)
        else html.P("No rising word has its contexts.")
    )
    return Reply([html.Div([html.H3(found.title), export_buttons(visit.name)], className="heading"), table])


PANEL = Panel("vocabulary", _show, (*WHEN, *PLOTTED, "voice", "trend", "terms", "page"), result=_result)
SUCCESSORS = Panel("successors", _show_successors, (*WHEN, *PLOTTED, "voice"), result=_successors)
