"""A word in the aligned embeddings: its nearest neighbours in each period, and its move."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import polars as pl
from dash import Dash, Input, Output, ctx, dcc, html

from explorer.change.embeddings.alignment import aligned
from explorer.change.embeddings.drift import drift_table
from explorer.change.embeddings.skipgram import Space, are_trained, trained_spaces
from explorer.change.scoring import ALIGNED, Training
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.drawing import theme
from explorer.drawing.layout import separated
from explorer.errors import LexidriftError
from explorer.network.ego import PERIOD_NAMES
from explorer.network.view import MAX_TARGETS
from explorer.web.serving.bounds import bounds
from explorer.web.serving.jobs import Jobs
from explorer.web.shared.actions import action_button, drawer, word_button
from explorer.web.shared.activity import awaited
from explorer.web.shared.figures import plain, plot, styled

NEIGHBOURS = 8
TRAINING = "Training embeddings"
_PLOT = np.array([350, 230])


def layout() -> html.Div:
    return html.Div([html.Section(id="embeddings"), dcc.Store(id="embeddings-request")], className="drawer")


def training_offer(corpus: Corpus, store: str) -> list[Any]:
    wait = "under a minute" if corpus.manifest.tokens < 3_000_000 else "some minutes"
    text = f"This needs embeddings of the two periods. Training takes {wait}, and you can go on reading meanwhile."
    return [html.P(text), action_button("Train embeddings", "retry", store, className="primary")]


def no_training(corpus: Corpus) -> str:
    """What a visitor is told in place of the offer."""
    usual = timeline(corpus).ends()
    if are_trained(corpus, usual, Training()):
        labels = " and ".join(period.label for period in usual)
        return f"This site has embeddings of {labels} with the default settings, and visitors cannot train others."
    return "This site has no embeddings of these periods, and visitors cannot train any."


def register(app: Dash, corpus: Corpus, jobs: Jobs) -> None:
    @app.callback(
        Output("embeddings", "children"),
        Input("embeddings-request", "data"),
        Input("job-ended", "data"),
        prevent_initial_call=True,
    )
    def show(request: dict[str, Any] | None, _: int) -> list[Any]:
        if not request:
            return []
        try:
            content = _content(
                corpus, jobs, request, go_ahead=request["go"] and ctx.triggered_id != "job-ended"
            )
        except LexidriftError as error:
            content = [html.P(str(error))]
        return drawer(html.Article(content))


def _content(corpus: Corpus, jobs: Jobs, request: dict[str, Any], *, go_ahead: bool) -> list[Any]:
    periods, training = timeline(corpus).ends(request["when"]), Training(**request["training"])
    method = request["method"] if request["method"] in ALIGNED else ALIGNED[0]
    heading = html.H2(
        ["Embeddings", html.Small(f"Skip-gram, aligned by {'CCA' if method == 'cca' else 'Procrustes'}")]
    )
    key = (periods, training, method)
    if not (bounds().is_owner or are_trained(corpus, periods, training)):
        return [heading, html.P(no_training(corpus))]
    if not (go_ahead or jobs.get(key) or are_trained(corpus, periods, training)):
        return [heading, *training_offer(corpus, "embeddings-request")]
    job = awaited(
        jobs,
        key,
        TRAINING,
        lambda progress: aligned(trained_spaces(corpus, periods, training, progress), method),
        retry=go_ahead,
    )
    if job.failure:
        return [heading, html.P(job.failure), *training_offer(corpus, "embeddings-request")[1:]]
    if job.result is None:
        return [heading, html.P("Training. The neighbours will appear here.")]
    return [
        heading,
        *(
            _word(corpus, job.result, periods, word, place)
            for place, word in enumerate(request["words"][:MAX_TARGETS])
        ),
    ]


def _word(
    corpus: Corpus, spaces: list[Space], periods: tuple[Period, Period], word: str, place: int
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
