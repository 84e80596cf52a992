"""Neighbours lost, kept and gained."""

from typing import Any

import polars as pl
from dash import html

from explorer.corpus.periods import together
from explorer.network.differences import difference_table
from explorer.web.reading.asked import Asked
from explorer.web.shared.actions import word_button
from explorer.web.shared.quotes import lines_button

Side = tuple[str, str, list[str]]


def panel(asked: Asked) -> list[Any]:
    table, words = difference_table(asked.corpus, asked.view), asked.view.words
    if len(words) == 2:
        periods = [period for period in asked.periods if period.tokens]
        sides = [(word, word, ["|".join(period.description for period in periods)]) for word in words]
        title = f"“{words[0]}” against “{words[1]}”, in {together(periods).label}"
        kinds = (f"Linked to {words[0]} only", "Linked to both", f"Linked to {words[1]} only")
    else:
        sides = [
            (period.label, words[0], [period.description]) for period in (asked.periods[0], asked.periods[-1])
        ]
        title = f"“{words[0]}” in {sides[0][0]} and {sides[1][0]}"
        kinds = (f"Linked in {sides[0][0]} only", "Linked in both", f"Linked in {sides[1][0]} only")
        if not asked.compares_groups:
            kinds = (f"Lost: linked in {sides[0][0]} only", "Kept", f"Gained: linked in {sides[1][0]} only")
    columns = [
        _column(label, table.filter(change=kind), sides, style)
        for label, kind, style in zip(
            kinds, ("lost", "kept", "gained"), ("earlier", "", "later"), strict=True
        )
    ]
    advice = (
        f"A link needs a pPMI above {asked.view.min_ppmi:g}, so a common word can share sentences and not be linked. "
        "The numbers are shared sentences. Search for two words to compare those."
    )
    return [
        asked.heading(title, "differences"),
        html.P(advice, className="help"),
        html.Div(columns, className="thirds"),
    ]


def _column(label: str, table: pl.DataFrame, sides: list[Side], style: str) -> html.Section:
    head = html.Tr([html.Th("Neighbour"), *(html.Th(name) for name, _, _ in sides)])
    rows = [
        html.Tr(
            [
                html.Th(word_button(row["word"])),
                *(
                    html.Td(
                        lines_button(f"{count:,}", word, beside=row["word"], within=within) if count else "–"
                    )
                    for (_, word, within), count in zip(
                        sides, (row["first_count"], row["second_count"]), strict=True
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
