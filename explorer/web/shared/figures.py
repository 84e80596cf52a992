"""What the app's plotly figures share."""

from typing import Any

import plotly.graph_objects as go
from dash import dcc

from explorer.corpus.periods import Timeline
from explorer.drawing import theme

_AXIS = {
    "fixedrange": True,
    "zeroline": False,
    "gridcolor": "#ecebe6",
    "title": {"standoff": 4},
    "automargin": True,
}
_LAYOUT = {
    "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
    "font": {"size": 11, "color": theme.INK, "family": "system-ui, sans-serif"},
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
    "showlegend": False,
    "bargap": 0.12,
    "xaxis": _AXIS,
    "yaxis": _AXIS,
}
HIDDEN_AXIS = _AXIS | {"visible": False}


def styled(figure: go.Figure, **layout: Any) -> go.Figure:
    return figure.update_layout(_LAYOUT, template="none").update_layout(**layout)


def sketch(*traces: dict[str, Any], **layout: Any) -> dict[str, Any]:
    """A figure without axes, as plain data. Plotly's objects would keep the first page waiting."""
    return {"data": traces, "layout": _LAYOUT | {"xaxis": HIDDEN_AXIS, "yaxis": HIDDEN_AXIS} | layout}


def plot(
    name: str | dict[str, str], figure: go.Figure | dict[str, Any] | None = None, *, height: int | str
) -> dcc.Graph:
    style = {"height": height}
    return dcc.Graph(
        id=name, figure=figure or sketch(), config={"displayModeBar": False}, responsive=True, style=style
    )


def plain(text: str) -> str:
    """Plotly reads tags in its labels, so a corpus's words are escaped."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def along_time(figure: go.Figure, line: Timeline, **layout: Any) -> go.Figure:
    # A stretch of years is marked where it starts, and a single time in its middle.
    extents = [line.extent(each.documents) for each in line.slices]
    edge = 0.5 if any(first < last for first, last in extents) else 0
    marked = list(enumerate(extents))[:: 1 if len(extents) < 14 else 2]
    ticks = {
        "tickvals": [place - edge for place, _ in marked],
        "ticktext": [plain(line.label(first, first)) for _, (first, _) in marked],
    }
    axis = ticks | {"range": [-0.51, len(extents) - 0.5], "showgrid": False}
    return styled(figure, xaxis=axis, margin={"l": 44, "r": 8, "t": 8, "b": 24}, **layout)
