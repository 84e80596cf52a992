"""The neighbour table: the graph's twin for keyboards and screen readers. assets/network/neighbours.mjs fills it."""

from typing import Any

import dash_ag_grid as dag
from dash import html

_COUNT = "params.value ? d3.format(params.value < 1e4 ? ',' : '.3~s')(params.value) : '–'"


def _period_columns(side: str) -> dict[str, Any]:
    number = {"type": "rightAligned", "sortingOrder": ["desc", "asc", None], "width": 48}
    return {
        "headerValueGetter": {"function": f"sideName('{side}')"},
        "headerClass": side,
        "children": [
            {
                "field": f"{side}_ppmi",
                "headerName": "Link",
                "headerTooltip": "Strength of the link to the target in this period (pPMI)",
                "valueFormatter": {"function": "params.value ? d3.format('.1f')(params.value) : '–'"},
                **number,
            },
            {
                "field": f"{side}_count",
                "headerName": "Uses",
                "headerTooltip": "Sentences shared with the target in this period",
                "valueFormatter": {"function": _COUNT},
                **number,
            },
        ],
    }


def layout() -> html.Section:
    word = {
        "field": "word",
        "headerName": "Neighbour",
        "flex": 1,
        "minWidth": 96,
        "cellClass": "word-cell",
        "tooltipField": "word",
        "cellStyle": {"function": "({'--swatch': params.data.colour})"},
    }
    side = {
        "field": "side",
        "headerName": "Linked",
        "valueFormatter": {"function": "sideName(params.value)"},
        "width": 58,
        "cellClass": {"function": "params.value"},
    }
    # Takes the place of `side` when links are ranked by a measure other than pPMI.
    measure = {"field": "strength", "hide": True, "width": 58, "type": "rightAligned"}
    measure["headerValueGetter"] = {"function": "measureName()"}
    measure["valueFormatter"] = {"function": "d3.format('.3~r')(params.value)"}
    # With several targets, a neighbour has a row for each that it is linked to.
    target = {"field": "target", "headerName": "Target", "hide": True, "width": 64, "tooltipField": "target"}
    grid = dag.AgGrid(
        id="neighbours",
        columnDefs=[word, target, side, measure, _period_columns("earlier"), _period_columns("later")],
        rowData=[],
        defaultColDef={"sortable": True, "resizable": False, "suppressMovable": True},
        dashGridOptions={
            "rowHeight": 25,
            "headerHeight": 24,
            "animateRows": False,
            "localeText": {"noRowsToShow": "No neighbours to list"},
        },
        eventListeners={
            "cellClicked": ["neighbourClicked(params)"],
            "cellDoubleClicked": ["neighbourDoubleClicked(params)"],
            "cellKeyDown": ["neighbourKeyPressed(params)"],
        },
        style={"height": "100%"},
    )
    hint = html.P("Click a word or link for its sentences. Double-click to follow a word.", className="hint")
    return html.Section([hint, html.Div(grid, className="grid")], className="neighbours")
