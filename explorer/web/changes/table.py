"""The Changes view's table of words."""

from typing import Any

import dash_ag_grid as dag
import polars as pl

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
    "low": _figure("95% low", "The lower end of the 95% interval", width=94),
    "high": _figure("95% high", "The upper end of the 95% interval", width=98),
    "degree_part": _figure("Degree part", "The part of the resistance that follows frequency", width=104),
    "standard_error": _figure("± SE", "The standard error of the mean rank"),
    "network": _figure("Network", "The network score"),
    "procrustes": _figure("Procrustes", "The Procrustes score", width=100),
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


def contents(table: pl.DataFrame) -> dict[str, Any]:
    """The grid's columns and rows."""
    verdict = pl.col("changed").replace_strict({0: "not changed", 1: "changed"}, default=pl.col("reason"))
    table = table.with_columns(pl.selectors.float().round_sig_figs(4), verdict=verdict)
    shown = [name for name in _COLUMNS if name in table.columns]
    return {
        "columnDefs": [{"field": name} | _COLUMNS[name] for name in shown],
        "rowData": table.select(shown).to_dicts(),
    }
