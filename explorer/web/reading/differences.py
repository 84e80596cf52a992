"""Neighbours lost, kept and gained."""

import polars as pl
from dash import html

from explorer.corpus.store import Corpus
from explorer.corpus.targets import neighbour_query, resolve, sentences_with
from explorer.network.differences import Differences, Side, find_differences
from explorer.network.view import THRESHOLDS, View
from explorer.web.reading.parts import heading
from explorer.web.shared.actions import word_button
from explorer.web.shared.address import SUBJECT, keys_of
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button


def _result(visit: Visit) -> Differences:
    return find_differences(visit.corpus, visit.address.view)


def _show(visit: Visit) -> Reply:
    found = _result(visit)
    columns = [
        _column(visit.corpus, label, found.rows.filter(change=kind), found.sides, style)
        for (kind, label), style in zip(found.kinds.items(), ("earlier", "", "later"), strict=True)
    ]
    advice = (
        f"A link needs a pPMI above {visit.address.view.min_ppmi:g}, "
        "so a common word can share sentences and not be linked. "
        "The numbers are shared sentences, and their share of the word's own. Search for two words to compare those."
    )
    return Reply(
        [
            heading(visit, found.title, others=False),
            html.P(advice, className="help"),
            html.Div(columns, className="thirds"),
        ]
    )


def _column(
    corpus: Corpus, label: str, table: pl.DataFrame, sides: tuple[Side, Side], style: str
) -> html.Section:
    head = html.Tr([html.Th("Neighbour"), *(html.Th(side.name) for side in sides)])
    totals = [len(sentences_with(corpus, [resolve(corpus, side.word)], side.period)) for side in sides]
    rows = [
        html.Tr(
            [
                html.Th(word_button(row["word"])),
                *(
                    html.Td(
                        lines_button(
                            f"{count:,} ({count / total:.1%})",
                            side.word,
                            beside=neighbour_query(corpus, row["word"]),
                            within=[side.period.description],
                        )
                        if count
                        else "–"
                    )
                    for side, total, count in zip(
                        sides, totals, (row["first_count"], row["second_count"]), strict=True
                    )
                ),
            ]
        )
        for row in table.to_dicts()
    ]
    return html.Section(
        [
            html.H3(label, className=style),
            html.Table([html.Thead(head), html.Tbody(rows)]) if rows else html.P("None."),
        ]
    )


PANEL = Panel(
    "differences",
    _show,
    (*SUBJECT, *keys_of(View, *THRESHOLDS)),
    ("tab", "differences"),
    result=_result,
)
