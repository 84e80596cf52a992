"""The neighbour table: the graph's words as rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from explorer.network.ego import Ego, describe
from explorer.network.view import MEASURES, PERIOD_NAMES, View
from explorer.results import Command, Result
from explorer.wording import distinct

_COLUMNS = {
    "word": pl.String,
    "side": pl.String,
    "community": pl.Int64,
    "step": pl.Int64,
    "earlier_ppmi": pl.Float64,
    "earlier_count": pl.Int64,
    "later_ppmi": pl.Float64,
    "later_count": pl.Int64,
    "strength": pl.Float64,
    "centrality": pl.Float64,
    "target": pl.String,
}


def neighbour_rows(ego: Ego) -> list[dict[str, Any]]:
    """A row for each neighbour and each target that it is linked to, the strongest first."""
    # Side by side, a shared word has two nodes.
    nodes = {data["word"]: data for _, data in ego.graph.nodes(data=True) if data["role"] == "neighbour"}
    numbers, targets = np.array([ego.numbers[word] for word in nodes], np.int64), ego.networks[0].words
    described = [describe(ego.networks, ego.view, numbers, target) for target in targets]
    rows = []
    for node, *links in zip(nodes.values(), *described, strict=True):
        own = [node | link | {"target": target.label} for link, target in zip(links, targets, strict=True)]
        closest = max(own, key=lambda row: row["earlier_count"] + row["later_count"])
        rows += [row for row in own if row["strength"]] or [closest]
    rows.sort(key=lambda row: (row["step"], -row["strength"]))
    return [{column: row.get(column) for column in _COLUMNS} for row in rows]


@dataclass(frozen=True, kw_only=True)
class Neighbours(Result):
    ego: Ego

    @classmethod
    def of(cls, ego: Ego) -> "Neighbours":
        """`ego` has its communities."""
        about = ego.graph.graph
        title = f"{', '.join(about['words'])}: {' and '.join(about['periods'])}"
        return cls(title=title, command=Command("neighbours", ego.view.words, ego.view.options()), ego=ego)

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(neighbour_rows(self.ego), _COLUMNS)

    def headed(self) -> pl.DataFrame:
        ego = self.ego
        names = distinct(each.label for each in ego.periods) if len(ego.periods) == 2 else ego.sides.values()
        figures = {
            f"{side}_{column}": f"{name}: {heading}"
            for side, name in zip(PERIOD_NAMES, names, strict=True)
            for column, heading in (("ppmi", "pPMI"), ("count", "shared sentences"))
        }
        headings = {
            "word": "Neighbour",
            "target": "Target",
            "side": "Linked",
            **figures,
            "community": "Community",
            "step": "Steps out",
        }
        headings["strength"] = f"Strength ({MEASURES[ego.view.measure]})"
        headings |= {"centrality": "Centrality"} if ego.view.size != View.size else {}
        return self.table().with_columns(pl.col("side").replace(ego.sides)).select(*headings).rename(headings)
