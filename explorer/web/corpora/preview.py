"""A preview's chart and sample sentences."""

from typing import Any

import plotly.graph_objects as go
from dash import html

from explorer.drawing import theme
from explorer.ingest.preview import Preview, Sample
from explorer.web.shared.figures import plain, styled


def documents_chart(found: Preview) -> go.Figure:
    times = [plain(time) if isinstance(time, str) else time for time in found.timeline]
    sources: dict[str, Any] = found.origins or {"": found.timeline}
    bars = [
        go.Bar(
            x=[*own] if found.origins else times,
            y=[*own.values()],
            name=plain(f"Dates in {source}"),
            marker_color=theme.community_colour(number) if number else "#8993a1",
            hovertemplate="%{x}: %{y:,}" + ("" if source else "<extra></extra>"),
        )
        for number, (source, own) in enumerate(sources.items())
    ]
    counts = {"title": {"text": "Documents"}, "dtick": 1 if max(found.timeline.values()) < 6 else None}
    kind = {"type": "category"} if isinstance(times[0], str) else {"tickformat": "d"}
    return styled(
        go.Figure(bars),
        xaxis=kind | {"showgrid": False},
        yaxis=counts,
        barmode="stack",
        showlegend=len(bars) > 1,
        legend={"orientation": "h", "y": 1.2},
    )


def sample_view(sample: Sample) -> html.Figure:
    document = sample.document
    words = [html.S(word) if stop else html.Span(word) for word, stop in sample.words]
    caption = html.Figcaption(
        " · ".join(
            str(part)
            for part in (
                document.date or document.year,
                document.dated_by and f"from {document.dated_by}",
                document.name,
            )
            if part
        )
    )
    return html.Figure(
        [html.Blockquote(sample.text, dir="auto"), html.P(words, className="counted", dir="auto"), caption]
    )
