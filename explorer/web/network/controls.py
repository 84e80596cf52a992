"""The sliders and menus, one for each setting of a view."""

from typing import Any

import numpy as np
from dash import Input, dcc, html

from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.drawing import theme
from explorer.network.distribution import Distribution, score_distribution
from explorer.network.view import SETTINGS
from explorer.web.shared.actions import action_button, labelled
from explorer.web.shared.address import DRAWN, SUBJECT
from explorer.web.shared.figures import HIDDEN_AXIS, plot, sketch

_SLIDER_ENDS = {"rank": 100, "links": 12, "min_pair_count": 30, "order": 3, "min_links": 8}
_MENUS = ("communities", "measure", "arrangement", "size", "layout")


def layout(corpus: Corpus) -> html.Div:
    distribution = score_distribution(corpus)
    most = float(distribution.edges[-1])
    scale: dict[str, Any] = {"data-most": most}
    histogram = html.Div(
        [_histogram(distribution), html.Div(id="histogram-veil", **scale)], className="histogram"
    )
    sliders = [_control(name, _slider(name, SETTINGS[name].least, end)) for name, end in _SLIDER_ENDS.items()]
    return html.Div(
        children=[
            _control("min_ppmi", histogram, _slider("min_ppmi", 0, most, step=0.1)),
            sliders[0],
            html.Details(
                [
                    html.Summary("More settings"),
                    *sliders[1:],
                    *(_control(name, _menu(name)) for name in _MENUS),
                    action_button(
                        "Reset settings",
                        "change",
                        dict.fromkeys(key for key in DRAWN if key not in SUBJECT),
                        className="quiet",
                    ),
                ],
                className="control more-settings",
            ),
        ],
    )


def _control(name: str, *control: Any, hidden: bool = False) -> html.Fieldset:
    return labelled(SETTINGS[name], *control, hidden=hidden)


def _slider(
    name: str, least: float, most: float, *, step: float = 1, value: float | None = None
) -> dcc.Slider:
    start = next(choice for choice in (value, SETTINGS[name].default, least) if choice is not None)
    return dcc.Slider(least, most, step, id=name, value=start, marks=None, updatemode="drag")


def _menu(name: str) -> dcc.Dropdown:
    options: Any = dict(SETTINGS[name].choices)
    return dcc.Dropdown(
        options, SETTINGS[name].default, id=SETTINGS[name].option, clearable=False, searchable=False
    )


def split_control(corpus: Corpus) -> html.Fieldset:
    line = timeline(corpus)
    first, last = int(line.points[0]) + 1, int(line.points[-1])
    slider = _slider("split", first, max(last, first + 1), value=line.balanced_split)
    return _control("split", slider, hidden=len(line.points) < 3)


def _histogram(distribution: Distribution) -> dcc.Graph:
    edges, mark = distribution.edges, distribution.percentile_90
    bars = {
        "type": "bar",
        "x": np.convolve(edges, [0.5, 0.5], "valid").tolist(),
        "y": distribution.pairs.tolist(),
        "marker": {"color": "#8993a1"},
        "hovertemplate": "pPMI %{x:.1f}: about %{y:,} pairs<extra></extra>",
    }
    line = {"type": "line", "x0": mark, "x1": mark, "y0": 0, "y1": 1, "yref": "paper"}
    label = {"x": mark, "y": 1, "yref": "paper", "yanchor": "top", "align": "left", "showarrow": False}
    side = "left" if mark < edges[-1] * 0.55 else "right"
    figure = sketch(
        bars,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis=HIDDEN_AXIS | {"range": [0, float(edges[-1])]},
        shapes=[line | {"line": {"width": 1, "dash": "dot", "color": theme.INK}}],
        annotations=[label | {"text": f"9 in 10 pairs<br>are under {mark:.1f}", "xanchor": side}],
    )
    return plot("histogram", figure, height=46)


WATCHED = [Input(SETTINGS[name].option, "value") for name in _MENUS]
