"""The Changes view's table of words."""

from typing import Any

import dash_ag_grid as dag
import polars as pl

from explorer.change.scorers import Scorer

_SCORE = {
    "function": "params.value == null ? '' : d3.format(Math.abs(params.value) < 0.1 ? '.3f' : '.2f')(params.value)"
}
_COUNT = {"function": "params.value == null ? '' : d3.format(',')(params.value)"}


def _figure(header: str, tooltip: str, formatter: Any = _SCORE, **more: Any) -> dict[str, Any]:
    described = {"headerName": header, "headerTooltip": tooltip, "valueFormatter": formatter, "width": 84}
    return (
        described
        | {"type": "rightAligned", "filter": "agNumberColumnFilter", "sortingOrder": ["desc", "asc", None]}
        | more
    )


_COLUMNS: dict[str, dict[str, Any]] = {
    "word": {"headerName": "Word", "flex": 1, "minWidth": 110, "cellClass": "plain-word"},
    "verdict": {
        "headerName": "Verdict",
        "flex": 1,
        "minWidth": 96,
        "tooltipField": "verdict",
        "cellClass": {"function": "params.value === 'changed' ? 'changed' : 'muted'"},
    },
    "score": _figure("Score", "Higher is more change"),
}
_COUNTS = {
    "earlier_sentences": _figure("Earlier uses", "Sentences in the earlier period", _COUNT, width=112),
    "later_sentences": _figure("Later uses", "Sentences in the later period", _COUNT, width=104),
}


def layout() -> dag.AgGrid:
    return dag.AgGrid(
        id="ranked",
        rowData=[],
        defaultColDef={
            "sortable": True,
            "filter": True,
            "suppressMovable": True,
            "cellDataType": False,
            "getQuickFilterText": {"function": "params.colDef.field === 'word' ? params.value : ''"},
        },
        dashGridOptions={
            "rowHeight": 27,
            "headerHeight": 30,
            "animateRows": False,
            "suppressNoRowsOverlay": True,
        },
        eventListeners={
            "cellClicked": ["rankedWordClicked(params)"],
            "cellKeyDown": ["rankedWordKeyPressed(params)"],
        },
        style={"height": "100%"},
    )


def contents(table: pl.DataFrame, scorer: Scorer) -> dict[str, Any]:
    """The grid's columns and rows."""
    verdict = pl.col("changed").replace_strict({0: "not changed", 1: "changed"}, default=pl.col("reason"))
    table = table.with_columns(pl.selectors.float().round_sig_figs(4), verdict=verdict)
    own = {
        name: _figure(*described, width=102) for name, described in scorer.columns.items() if name in table
    }
    columns = _COLUMNS | own | _COUNTS
    return {
        "columnDefs": [{"field": name} | column for name, column in columns.items()],
        "rowData": table.select(*columns).to_dicts(),
    }
