"""The Changes view's table of words."""

from typing import Any

import dash_ag_grid as dag
import polars as pl

from explorer.change.ranking import Ranking
from explorer.change.scoring import Listing

_SCORE = {
    "function": "params.value == null ? '' : d3.format(Math.abs(params.value) < 0.1 ? '.3f' : '.2f')(params.value)"
}
_COUNT = {"function": "params.value == null ? '' : d3.format(',')(params.value)"}


_LOOKS: dict[str, dict[str, Any]] = {
    "word": {"width": 104, "pinned": "left", "cellClass": "plain-word", "tooltipField": "word"},
    "verdict": {
        "width": 132,
        "tooltipField": "verdict",
        "cellClass": {"function": "params.data.changed === 1 ? 'changed' : 'muted'"},
    },
    "looks_like": {"width": 114, "tooltipField": "looks_like"},
    "shift": {"flex": 1, "minWidth": 380, "tooltipField": "shift"},
    "holds": {"width": 150, "tooltipField": "holds"},
    "review": {"width": 84},
    "leans_on": {"width": 220, "tooltipField": "leans_on", "cellClass": "muted"},
}


def _figure(name: str, table: pl.DataFrame) -> dict[str, Any]:
    is_count = table[name].dtype.is_integer()
    looks = {
        "type": "rightAligned",
        "sortingOrder": ["desc", "asc", None],
        "width": 84 if is_count else 78 if name == "estimate" else 60,
    }
    return looks | {"valueFormatter": _COUNT if is_count else _SCORE}


def layout() -> dag.AgGrid:
    return dag.AgGrid(
        id="ranked",
        rowData=[],
        defaultColDef={
            "sortable": True,
            "suppressMovable": True,
            "cellDataType": False,
            # The server sorts, so that an export has the same order.
            "comparator": {"function": "0"},
            "wrapHeaderText": True,
            "autoHeaderHeight": True,
        },
        dashGridOptions={
            "rowHeight": 27,
            "headerHeight": 30,
            "animateRows": False,
            "suppressScrollOnNewData": True,  # Rows come in while the reader scrolls.
            "suppressMultiSort": True,
            "suppressNoRowsOverlay": True,
        },
        eventListeners={
            "cellClicked": ["rankedWordClicked(params)"],
            "cellKeyDown": ["rankedWordKeyPressed(params)"],
            "sortChanged": ["rankingSorted(params)"],
        },
        style={"height": "100%"},
    )


def contents(ranking: Ranking, listing: Listing) -> dict[str, Any]:
    """The grid's columns and rows."""
    table = ranking.worded(ranking.listed).with_columns(pl.selectors.float().round_sig_figs(4))
    columns = [
        {"field": name, "headerName": heading, "headerTooltip": help_line or None}
        | {"sort": ("asc" if listing.ascending else "desc") if name == listing.by else None}
        | (_LOOKS.get(name) or _figure(name, table))
        for name, (heading, help_line) in ranking.columns.items()
    ]
    return {"columnDefs": columns, "rowData": table.select(*ranking.columns, "changed").to_dicts()}
