"""A word's senses: their shares by period, and their most typical sentences."""

import numpy as np
import plotly.graph_objects as go
import polars as pl
from dash import html

from explorer.corpus.periods import Period, timeline, together
from explorer.drawing import theme
from explorer.network.ego import side_of
from explorer.reading.settings import MOST_SENSES, Sensing
from explorer.reading.shares import Shares, find_shares, sense_shares
from explorer.web.reading.parts import READ, heading, sense_names
from explorer.web.shared.actions import CHARTS, action_button, menu
from explorer.web.shared.figures import plain, plot, styled
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button, quote, to_lines
from explorer.wording import counted

_EXAMPLES = 2


def _result(visit: Visit) -> Shares:
    return find_shares(visit.corpus, visit.address.target, visit.address.read(Sensing), sense_names(visit))


def _show(visit: Visit) -> Reply:
    found, sensing, slices = _result(visit), visit.address.read(Sensing), timeline(visit.corpus).slices
    senses, through_time = found.senses, slices if len(slices) > 2 and not sensing.periods else found.periods
    shares = sense_shares(visit.corpus, senses, through_time, sense_names(visit))
    figure = _shares(visit.address.target.label, shares, through_time, found.groups)
    counts = {"": "As many as stand out"} | {str(count): str(count) for count in range(2, MOST_SENSES + 1)}
    advice = "These are clusters of similar uses. Read them: two may be one sense, which you can merge."
    if senses.sampling:
        advice += f" They are counted in {senses.sampling}."
    return Reply(
        [
            heading(visit, found.title, CHARTS),
            html.Div(
                [html.P(advice), menu("Senses", "senses", counts, str(sensing.senses))], className="filters"
            ),
            plot({"plot": "shares"}, figure, height=150),
            html.Div([_card(visit, found, name) for name in found.groups], className="cards"),
        ]
    )


def _shares(
    word: str, shares: pl.DataFrame, periods: tuple[Period, ...], groups: dict[str, list[int]]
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
                    to_lines(word, sense=wanted, within=[each.description], sort="typical")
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


def _card(visit: Visit, result: Shares, name: str) -> html.Article:
    senses, groups, shares, target = (
        result.senses,
        result.groups,
        result.rows.filter(sense=name),
        visit.address.target,
    )
    numbers, word = groups[name], target.label
    wanted = {"sense": [number + 1 for number in numbers], "sort": "typical"}
    figures = [
        lines_button(
            [html.Strong(period.label), html.Span(f"{row['sentences']:,} ({row['share'] or 0:.0%})")],
            word,
            side_of(place, len(result.periods)),
            within=[period.description],
            **wanted,
        )
        for place, (period, row) in enumerate(zip(result.periods, shares.to_dicts(), strict=True))
        if period.tokens
    ]
    members = np.flatnonzero(np.isin(senses.numbers, numbers))
    ranked = senses.sentences[members[np.argsort(-senses.typicality[members], kind="stable")]]
    typical = ranked[together(result.periods).holds(visit.corpus, ranked)][:_EXAMPLES]
    change = shares["change"][0]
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
                    html.Small(
                        result.changes[change],
                        className=f"badge {'later' if change == 'gained' else 'earlier'}",
                    )
                    if change
                    else None,
                ]
            ),
            html.Div(
                [lines_button(f"All {len(members):,} in the {counted_in}", word, "link", **wanted), editing],
                className="tools-row",
            ),
            html.Div(figures, className="figures"),
            *(quote(visit.corpus, sentence, [target]) for sentence in typical.tolist()),
        ],
        style={"--swatch": theme.community_colour(numbers[0])},
    )


PANEL = Panel("senses", _show, (*READ, "senses"), ("tab", "senses"), "Senses", _result)
