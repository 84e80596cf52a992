"""A word's senses: their shares by period, and their most typical sentences."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import polars as pl
from dash import html

from explorer.corpus.periods import Period, timeline, together
from explorer.drawing import theme
from explorer.network.ego import side_of
from explorer.reading.senses import MOST_SENSES, Senses, sense_shares
from explorer.web.reading.asked import Asked
from explorer.web.shared.actions import CHARTS, action_button, menu
from explorer.web.shared.figures import plain, plot, styled
from explorer.web.shared.quotes import lines_button, quote, to_lines
from explorer.wording import counted

_EXAMPLES = 2


def panel(asked: Asked) -> list[Any]:
    senses, renamed = asked.senses()
    groups, slices = senses.groups(renamed), timeline(asked.corpus).slices
    shares = sense_shares(asked.corpus, senses, asked.periods, renamed)
    through_time = slices if len(slices) > 2 and not asked.view.periods else asked.periods
    figure = _shares(asked, sense_shares(asked.corpus, senses, through_time, renamed), through_time, groups)
    counts = {"": "As many as stand out"} | {str(count): str(count) for count in range(2, MOST_SENSES + 1)}
    advice = "These are clusters of similar uses. Read them: two may be one sense, which you can merge."
    if senses.sampling:
        advice += f" They are counted in {senses.sampling}."
    return [
        asked.heading(f"The senses of “{asked.target.label}”", "senses", CHARTS),
        html.Div(
            [html.P(advice), menu("Senses", "senses", counts, asked.number("senses"))], className="filters"
        ),
        plot({"plot": "shares"}, figure, height=150),
        html.Div(
            [_card(asked, senses, groups, name, shares.filter(sense=name)) for name in groups],
            className="cards",
        ),
    ]


def _shares(
    asked: Asked, shares: pl.DataFrame, periods: tuple[Period, ...], groups: dict[str, list[int]]
) -> go.Figure:
    bars = []
    for name, numbers in groups.items():
        own, wanted = shares.filter(sense=name), [number + 1 for number in numbers]
        bars.append(
            go.Bar(
                x=[plain(label) for label in own["period"]],
                name=plain(name),
                y=own["share"].to_list(),
                marker_color=theme.community_colour(numbers[0]),
                hovertext=[plain(f"{name}: {counted(count, 'sentence')}") for count in own["sentences"]],
                hoverinfo="text",
                customdata=[
                    to_lines(asked.target.label, sense=wanted, within=[each.description], sort="typical")
                    for each in periods
                ],
            )
        )
    return styled(
        go.Figure(bars),
        barmode="stack",
        xaxis={"type": "category"},
        yaxis={"tickformat": ".0%", "range": [0, 1]},
    )


def _card(
    asked: Asked, senses: Senses, groups: dict[str, list[int]], name: str, shares: pl.DataFrame
) -> html.Article:
    numbers, word = groups[name], asked.target.label
    wanted = {"sense": [number + 1 for number in numbers], "sort": "typical"}
    figures = [
        lines_button(
            [html.Strong(period.label), html.Span(f"{row['sentences']:,} ({row['share'] or 0:.0%})")],
            word,
            side_of(place, len(asked.periods)),
            within=[period.description],
            **wanted,
        )
        for place, (period, row) in enumerate(zip(asked.periods, shares.to_dicts(), strict=True))
        if period.tokens
    ]
    members = np.flatnonzero(np.isin(senses.numbers, numbers))
    ranked = senses.sentences[members[np.argsort(-senses.typicality[members], kind="stable")]]
    typical = ranked[together(asked.periods).holds(asked.corpus, ranked)][:_EXAMPLES]
    change = shares["change"][0]
    badges = ("mostly second", "mostly first") if asked.compares_groups else ("gained ground", "lost ground")
    badge = badges[change == "lost"]
    found = {"word": word, "found": [senses.names[number] for number in numbers], "name": name}
    others = {
        "others": {other: [senses.names[n] for n in groups[other]] for other in groups if other != name}
    }
    editing = action_button("Rename or merge", "editSense", found | others, className="link")
    counted_in = "sample" if senses.sampling else "corpus"
    return html.Article(
        [
            html.H3(
                [
                    html.Bdi(name),
                    html.Small(f"{len(numbers)} merged") if len(numbers) > 1 else None,
                    html.Small(badge, className=f"badge {'later' if change == 'gained' else 'earlier'}")
                    if change
                    else None,
                ]
            ),
            html.Div(
                [lines_button(f"All {len(members):,} in the {counted_in}", word, "link", **wanted), editing],
                className="tools-row",
            ),
            html.Div(figures, className="figures"),
            *(quote(asked.corpus, sentence, [asked.target]) for sentence in typical.tolist()),
        ],
        style={"--swatch": theme.community_colour(numbers[0])},
    )
