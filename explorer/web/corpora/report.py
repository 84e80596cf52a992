"""A build's report on the page."""

from collections.abc import Mapping
from typing import Any

from dash import html

from explorer.ingest.report import LISTS, entry_text

_ENTRIES_SHOWN = 300


def findings(report: Mapping[str, Any]) -> list[Any]:
    """The notices, and each list of documents that need a look."""
    parts: list[Any] = [html.P(notice, className="note") for notice in report["notices"][:_ENTRIES_SHOWN]]
    for key, title in LISTS.items():
        if entries := report.get(key):
            items = [html.Li(entry_text(entry, key)) for entry in entries[:_ENTRIES_SHOWN]]
            if len(entries) > len(items):
                items.append(html.Li(f"… and {len(entries) - len(items):,} more."))
            parts.append(
                html.Details(
                    [html.Summary(f"{title}: {len(entries):,}"), html.Ul(items)], open=len(entries) < 6
                )
            )
    return parts


def report_view(report: Mapping[str, Any]) -> html.Div:
    rows = [
        html.Tr(
            [
                html.Th(row["period"], className=side),
                html.Td(f"{row['documents']:,}"),
                html.Td(f"{row['tokens']:,}"),
            ]
        )
        for row, side in zip(report["periods"], ("earlier", "later"), strict=False)
    ]
    head = html.Thead(html.Tr([html.Th(label) for label in ("Period", "Documents", "Words")]))
    source = html.P(f"Periods come from {report['source']}.", className="help")
    return html.Div([html.Table([head, html.Tbody(rows)]), source, *findings(report)], className="report")
