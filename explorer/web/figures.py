"""What the app's plotly figures share."""

from typing import Any

import plotly.graph_objects as go
from dash import dcc

from explorer.drawing import theme


def styled(figure: go.Figure, **layout: Any) -> go.Figure:
    axis = {
        "fixedrange": True,
        "zeroline": False,
        "gridcolor": "#ecebe6",
        "title": {"standoff": 4},
        "automargin": True,
    }
    figure.update_layout(
        template="none",
        margin={"l": 8, "r": 8, "t": 8, "b": 8},
        font={"size": 11, "color": theme.INK, "family": "system-ui, sans-serif"},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        showlegend=False,
        bargap=0.12,
        xaxis=axis,
        yaxis=axis,
    )
    return figure.update_layout(**layout)


def plot(name: str | dict[str, str], figure: go.Figure | None = None, *, height: int | str) -> dcc.Graph:
    blank = styled(go.Figure(), xaxis_visible=False, yaxis_visible=False)
    style = {"height": height}
    return dcc.Graph(
        id=name, figure=figure or blank, config={"displayModeBar": False}, responsive=True, style=style
    )


def plain(text: str) -> str:
    """Plotly reads tags in its labels, so a corpus's words are escaped."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
