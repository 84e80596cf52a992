"""The Changes view's plots: the scores with their cut-off, and score against frequency."""

import numpy as np
import plotly.graph_objects as go
import polars as pl

from explorer.change.ranking import Ranking
from explorer.corpus.arrays import evenly
from explorer.drawing import theme
from explorer.web.shared.figures import plain, styled

_COLOURS = ("#b3b8c0", theme.CHANGED)
_MOST_POINTS = 2_500


def score_range(scores: pl.Series) -> tuple[float, float, float]:
    """Round ends that hold every score, and a step for the slider between them."""
    values = scores.to_numpy() if len(scores) else np.array([0.0, 1.0])
    step = 10.0 ** np.floor(np.log10((np.ptp(values) or 1) / 50))
    return (
        round(np.floor(values.min() / step) * step, 9),
        round((np.floor(values.max() / step) + 1) * step, 9),
        step,
    )


def histogram(scored: pl.DataFrame, ranking: Ranking) -> go.Figure:
    least, most, _ = score_range(scored[ranking.measured])
    edges = np.linspace(least, most, 41 if len(scored) > 100 else 16)
    bars = [
        go.Bar(
            x=np.convolve(edges, [0.5, 0.5], "valid").tolist(),
            y=np.histogram(scored.filter(pl.col("changed") == changed)[ranking.measured], edges)[0].tolist(),
            marker_color=colour,
            hovertemplate=f"{ranking.columns[ranking.measured][0]} near %{{x:.3g}}: %{{y:,}} words<extra></extra>",
        )
        for changed, colour in enumerate(_COLOURS)
    ]
    axes = {
        "xaxis": {"range": [least, most], "automargin": False, "showgrid": False},
        "yaxis": {"visible": False},
    }
    figure = styled(go.Figure(bars), barmode="stack", margin={"l": 8, "r": 8, "t": 4, "b": 18}, **axes)
    return figure.add_vline(ranking.cut, line={"width": 1.5, "color": theme.INK})


def against_frequency(scored: pl.DataFrame, ranking: Ranking) -> go.Figure:
    """Of many words, an even sample of the changed and of the unchanged is drawn."""
    traces = []
    for changed, colour in enumerate(_COLOURS):
        words = scored.filter(pl.col("changed") == changed)
        words = words[evenly(np.arange(len(words)), _MOST_POINTS)]
        traces.append(
            go.Scatter(
                x=(words["earlier_sentences"] + words["later_sentences"]).to_list(),
                y=words[ranking.measured].round(4).to_list(),
                customdata=words["word"].to_list(),
                text=[plain(word) for word in words["word"]],
                mode="markers",
                marker={"color": colour, "size": 4 if len(scored) > 200 else 8, "opacity": 0.7},
                hovertemplate="<b>%{text}</b><br>%{y:.3g}, in %{x:,} sentences<extra></extra>",
            )
        )
    sampled = " (a sample of words)" if sum(len(trace.x) for trace in traces) < len(scored) else ""
    xaxis = {
        "type": "log",
        "dtick": 1 if len(scored) > 200 else "D2",
        "title_text": f"Sentences with the word{sampled}",
    }
    figure = styled(go.Figure(traces), xaxis=xaxis, yaxis_title_text=ranking.columns[ranking.measured][0])
    return figure.add_hline(ranking.cut, line={"width": 1, "dash": "dot", "color": theme.INK})
