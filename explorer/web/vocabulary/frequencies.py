"""Several words' frequencies on one plot."""

import plotly.graph_objects as go
from dash import html

from explorer.corpus.comparison import Voicing
from explorer.corpus.periods import timeline
from explorer.corpus.subcorpus import compared_in
from explorer.corpus.targets import Target, resolve
from explorer.drawing import theme
from explorer.network.view import MAX_TARGETS
from explorer.reading.vocabulary.frequencies import Frequencies, find_frequencies
from explorer.web.shared.actions import TABLES, action_button, export_buttons
from explorer.web.shared.address import WHEN
from explorer.web.shared.figures import along_time, plain, plot
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import to_lines

PLOTTED = ("word", "plot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down", "cross")


def plotted(visit: Visit) -> list[Target]:
    words = visit.address.place.plot[:MAX_TARGETS] or visit.address.words
    return list(dict.fromkeys(resolve(visit.corpus, word) for word in words))


def _result(visit: Visit) -> Frequencies:
    return find_frequencies(visit.corpus, plotted(visit), visit.address.read(Voicing))


def _show(visit: Visit) -> Reply:
    found, compared, lines = _result(visit), compared_in(visit.corpus, visit.address.read(Voicing)), []
    words, chosen = (
        found.rows["word"].unique(maintain_order=True).to_list(),
        compared.filters[len(visit.corpus.filters) :],
    )
    for number, word in enumerate(words):
        own, colour = found.rows.filter(word=word), theme.community_colour(number)
        above, below = ((own[end] - own["per_million"]).abs().to_list() for end in ("high", "low"))
        lines.append(
            go.Scatter(
                y=own["per_million"].to_list(),
                name=plain(word),
                error_y={"array": above, "arrayminus": below, "color": colour, "width": 2, "thickness": 1},
                mode="lines+markers",
                marker={
                    "size": 9,
                    "color": colour,
                    "symbol": _SYMBOLS[number],
                    "line": {"width": 1, "color": theme.INK},
                },
                hovertext=[
                    plain(f"{word}, {period}: {count:,}")
                    for period, count in own.select("period", "sentences").rows()
                ],
                hoverinfo="text",
                customdata=[
                    to_lines(word, within=[each.description, *chosen], fold=1) for each in found.slices
                ],
            )
        )
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False, "itemdoubleclick": False}
    figure = along_time(
        go.Figure(lines), timeline(compared), yaxis_rangemode="tozero", showlegend=True, legend=legend
    )
    tools = [
        action_button(
            "Open their networks" if words[1:] else "Open its network",
            "change",
            {"word": [f'"{word}"' for word in words]},
            className="link",
        )
    ]
    return Reply(
        [
            html.Div([html.H3(found.title), export_buttons(visit.name, TABLES)], className="heading"),
            html.P(
                "Sentences per million words, with 95% intervals. Click a point to read them.",
                className="help",
            ),
            plot({"plot": "frequencies"}, figure, height=240),
            html.Div(tools, className="tools-row"),
        ]
    )


PANEL = Panel("frequencies", _show, (*WHEN, *PLOTTED, "voice"), result=_result)
