"""A word in the aligned embeddings: its nearest neighbours in each period, and its move."""

import numpy as np
import plotly.graph_objects as go
import polars as pl
from dash import html

from explorer.change.embeddings.alignment import aligned
from explorer.change.embeddings.drift import drift_table
from explorer.change.embeddings.skipgram import Space, are_trained, trained_spaces
from explorer.change.embeddings.training import Training
from explorer.change.scorers import ALIGNMENTS, SCORERS
from explorer.change.scoring import Scoring
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.drawing import theme
from explorer.drawing.layout import separated
from explorer.errors import LexidriftError
from explorer.network.view import PERIOD_NAMES
from explorer.web.shared.actions import word_button
from explorer.web.shared.activity import derived
from explorer.web.shared.address import SUBJECT, keys_of
from explorer.web.shared.figures import plain, plot, styled
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.training import TRAINING, require_consent

NEIGHBOURS = 8
_PLOT = np.array([350, 230])


def _show(visit: Visit) -> Reply:
    corpus, address = visit.corpus, visit.address
    periods, training = timeline(corpus).ends(address.view.when), address.read(Training)
    scorer = address.read(Scoring, "scorer").scorer
    alignment = scorer if scorer in ALIGNMENTS else ALIGNMENTS[0]
    key = (periods, training, alignment)
    if not are_trained(corpus, periods, training):
        require_consent(visit, key)
    spaces = derived(
        visit,
        key,
        TRAINING,
        lambda progress: aligned(trained_spaces(corpus, periods, training, progress), alignment),
    )
    content = (
        [_word(corpus, spaces, periods, word, place) for place, word in enumerate(address.view.words)]
        if spaces
        else [html.P("Training. The neighbours will appear here.")]
    )
    return Reply([html.Article([html.H2(SCORERS[alignment].label), *content])], pending=spaces is None)


def _word(
    corpus: Corpus, spaces: tuple[Space, Space], periods: tuple[Period, Period], word: str, place: int
) -> html.Div:
    if (number := resolve(corpus, word).word) is None:
        raise LexidriftError("Embeddings hold single words only, not phrases or sets.")
    table = drift_table(corpus, spaces, number, NEIGHBOURS)
    columns = []
    for side, period in zip(PERIOD_NAMES, periods, strict=True):
        rows = table.filter(pl.col("side") == side)[1:].select("word", "similarity").rows()
        listed = [html.Li([word_button(near), html.Small(f"{similarity:.2f}")]) for near, similarity in rows]
        columns.append(html.Div([html.Strong(f"Nearest in {period.label}"), html.Ol(listed)], className=side))
    return html.Div(
        [plot(f"move-{place}", _move(table), height=int(_PLOT[1])), html.Div(columns, className="figures")]
    )


def _move(table: pl.DataFrame) -> go.Figure:
    points = table.select("x", "y").to_numpy()
    halves = np.array([[3.6 * len(word) + 4, 8] for word in table["word"]])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    points = (points - middle) / np.maximum(np.ptp(points, axis=0), 1e-9) * (_PLOT - [90, 24])
    is_target = (table["word"] == table["word"][0]).to_numpy()
    order = np.argsort(~is_target, kind="stable")
    points[order] = separated(points[order], halves[order], 0, _PLOT / 2)
    labels = go.Scatter(
        x=points[:, 0].tolist(),
        y=points[:, 1].tolist(),
        mode="text",
        text=[
            f"<b>{plain(word)}</b>" if own else plain(word)
            for word, own in zip(table["word"], is_target, strict=True)
        ],
        textfont={"size": 12, "color": [theme.PERIODS[side] for side in table["side"]]},
        hoverinfo="skip",
    )
    (from_x, from_y), (to_x, to_y) = points[is_target].tolist()
    x, y = ({"visible": False, "range": [-side / 2, side / 2]} for side in _PLOT.tolist())
    figure = styled(go.Figure(labels), xaxis=x, yaxis=y, margin={"l": 0, "r": 0, "t": 0, "b": 0})
    gap = float(halves[0, 0])
    return figure.add_annotation(
        x=to_x,
        y=to_y,
        ax=from_x,
        ay=from_y,
        axref="x",
        ayref="y",
        text="",
        arrowhead=2,
        arrowcolor=theme.MUTED,
        standoff=gap,
        startstandoff=gap,
    )


PANEL = Panel(
    "embeddings",
    _show,
    (*SUBJECT, *keys_of(Scoring, "scorer"), *keys_of(Training)),
    ("drawer", "embeddings"),
    "Compare its embeddings",
)
