"""The timeline of a word."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import polars as pl
from dash import html

from explorer.corpus.comparison import Comparison, Judging
from explorer.corpus.periods import Timeline, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.subcorpus import compared_in
from explorer.corpus.targets import neighbour_query
from explorer.drawing import theme
from explorer.errors import LexidriftError
from explorer.reading.history import History, word_history
from explorer.web.reading.parts import READ, heading
from explorer.web.shared.actions import CHARTS, action_button
from explorer.web.shared.address import JUDGED
from explorer.web.shared.figures import along_time, plain, plot
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button, to_lines
from explorer.wording import counted


def _result(visit: Visit) -> History:
    return word_history(visit.corpus, visit.address.target, visit.address.read(Judging))


def _show(visit: Visit) -> Reply:
    corpus, target = compared_in(visit.corpus, visit.address.read(Comparison)), visit.address.target
    line, word = timeline(corpus), target.label
    if len(line.slices) < 3:
        raise LexidriftError(
            "A timeline needs texts from three times or more. The other views work with two."
        )
    found = _result(visit)
    neighbours = found.neighbours
    within = {
        each.label: [each.description, *corpus.filters[len(visit.corpus.filters) :]] for each in line.slices
    }
    links = [to_lines(word, within=within[label], fold=1) for label in found.slices["period"]]
    early = found.slices.filter("baseline")["period"]
    curves = [
        html.H3(
            [
                "Distance",
                html.Small(
                    f"from its uses until the end of {early[-1]} (the blue band), with 95% intervals."
                    + " A gap is too few uses."
                    + " The orange line and band are the turn and its interval." * bool(found.turn)
                ),
            ]
        ),
        plot({"plot": "change"}, _change(found, links, line), height=230),
        html.H3(["Frequency", html.Small("sentences per million words")]),
        plot({"plot": "frequency"}, _frequency(found.slices, links, line), height=200),
    ]
    heat = [
        html.H3(["Neighbours rising and falling", html.Small("stronger colour is commoner")]),
        plot({"plot": "neighbours"}, _heatmap(corpus, neighbours, word, within), height=470)
        if len(neighbours)
        else html.P("No neighbour recurs often enough."),
    ]
    # The plots' twin, for the keyboard.
    counts = [
        lines_button(f"{label}: {count:,}", word, within=within[label], fold=1)
        for label, count in found.slices.select("period", "sentences").rows()
        if count
    ]
    return Reply(
        [
            heading(visit, found.title, CHARTS),
            _finding(found, line),
            html.Div([html.Div(curves), html.Div(heat)], className="halves"),
            html.Details(
                [
                    html.Summary("Click any point for its sentences, or choose a time here"),
                    html.Div(counts, className="counts"),
                ]
            ),
        ]
    )


def _finding(found: History, line: Timeline) -> html.P:
    if found.turn is None:
        return html.P(html.Span(found.verdict), className="finding")
    year = found.turn.year
    split = action_button(
        f"Compare before and after {line.label(year, year)}", "change", {"split": year}, className="quiet"
    )
    return html.P([html.Span(found.verdict), " ", split], className="finding")


def _change(found: History, links: list[Any], line: Timeline) -> go.Figure:
    table = found.slices
    above, below = ((table[end] - table["score"]).abs().to_list() for end in ("high", "low"))
    points = go.Scatter(
        y=table["score"].to_list(),
        error_y={"array": above, "arrayminus": below, "color": "#a9adb4", "width": 3, "thickness": 1.2},
        mode="lines+markers",
        marker={"size": 9, "color": theme.CHANGED},
        text=[plain(label) for label in table["period"]],
        customdata=links,
        hovertemplate="%{text}: %{y:.2f}<extra></extra>",
    )
    top = max(table["high"].fill_null(0).to_numpy().max(), 0.2)  # The encoder's distances are small.
    figure = along_time(go.Figure(points), line, yaxis={"range": [-0.05 * top, 1.05 * top], "zeroline": True})
    figure.add_vrect(
        -0.5,
        int(table["baseline"].sum()) - 0.5,
        fillcolor=theme.PERIODS["earlier"],
        opacity=0.1,
        line_width=0,
    )
    if turn := found.turn:
        times = line.times
        starts = [*(times[each.documents].min() for each in line.slices), np.nanmax(times) + 1]
        year, first, last = np.interp(
            [turn.year, turn.first, turn.last], starts, np.arange(len(starts)) - 0.5
        ).tolist()
        figure.add_vrect(first, last, fillcolor=theme.PERIODS["later"], opacity=0.12, line_width=0)
        figure.add_vline(year, line={"dash": "dot", "color": theme.PERIODS["later"]})
    return figure


def _frequency(table: pl.DataFrame, links: list[Any], line: Timeline) -> go.Figure:
    text = [
        f"{plain(label)}: {counted(count, 'sentence')}"
        for label, count in table.select("period", "sentences").rows()
    ]
    bars = go.Bar(
        y=table["per_million"].to_list(),
        customdata=links,
        hovertext=text,
        hoverinfo="text",
        marker_color="#8993a1",
    )
    return along_time(go.Figure(bars), line)


def _heatmap(corpus: Corpus, table: pl.DataFrame, word: str, within: dict[str, list[str]]) -> go.Figure:
    rows = table.with_columns(heat=pl.col("share") / pl.col("share").max().over("word")).partition_by("word")
    cells = go.Heatmap(
        z=[row["heat"].to_list() for row in rows],
        text=[
            [
                plain(f"{near}, {when}: {counted(count, 'shared sentence')}")
                for near, when, count, *_ in row.rows()
            ]
            for row in rows
        ],
        customdata=[
            [
                to_lines(word, beside=neighbour_query(corpus, near), within=within[when])
                for near, when, *_ in row.rows()
            ]
            for row in rows
        ],
        hoverinfo="text",
        colorscale=[[0, "rgba(140,70,130,0.05)"], [1, "rgb(140,70,130)"]],
        showscale=False,
        xgap=1,
        ygap=1,
    )
    words = {"tickvals": list(range(len(rows))), "ticktext": [plain(row["word"][0]) for row in rows]}
    return along_time(
        go.Figure(cells), timeline(corpus), yaxis=words | {"autorange": "reversed", "showgrid": False}
    )


PANEL = Panel("history", _show, (*READ, *JUDGED), ("tab", "history"), result=_result)
