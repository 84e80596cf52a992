"""A preview's chart and sample sentences."""

import plotly.graph_objects as go
from dash import html

from explorer.ingest.preview import Preview, Sample
from explorer.web.shared.figures import plain, styled


def documents_chart(found: Preview) -> go.Figure:
    times = [plain(time) if isinstance(time, str) else time for time in found.timeline]
    bars = go.Bar(
        x=times,
        y=[*found.timeline.values()],
        marker_color="#8993a1",
        hovertemplate="%{x}: %{y:,}<extra></extra>",
    )
    counts = {"title": {"text": "Documents"}, "dtick": 1 if max(found.timeline.values()) < 6 else None}
    kind = {"type": "category"} if isinstance(times[0], str) else {"tickformat": "d"}
    return styled(go.Figure(bars), xaxis=kind | {"showgrid": False}, yaxis=counts)


def sample_view(sample: Sample) -> html.Figure:
    document = sample.document
    words = [html.S(word) if stop else html.Span(word) for word, stop in sample.words]
    caption = html.Figcaption(
        " · ".join(str(part) for part in (document.date or document.year, document.name) if part)
    )
    return html.Figure(
        [html.Blockquote(sample.text, dir="auto"), html.P(words, className="counted", dir="auto"), caption]
    )
