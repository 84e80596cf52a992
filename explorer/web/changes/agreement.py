"""Gold labels that a reader loads, and how well the scores agree with them."""

import base64
from pathlib import PurePath
from typing import Any

import polars as pl
from dash import html

from explorer.evaluation.agreement import agreement
from explorer.evaluation.labels import UNNAMED, label_sets
from explorer.ingest.inputs.decoding import Decoding

_MEASURES = {
    "coverage": "Share of the words scored",
    "spearman": "Rank correlation (Spearman)",
    "accuracy": "Decisions right (accuracy)",
    "balanced_accuracy": "Balanced accuracy (0.5 by guessing)",
    "spearman_frequency_baseline": "… by frequency alone",
    "accuracy_frequency_baseline": "… by frequency alone",
    "accuracy_majority_baseline": "… by the commoner label",
}


def uploaded_labels(files: list[tuple[str, str]]) -> pl.DataFrame:
    """`files` are pairs of a name and a data URL."""
    texts = [
        (PurePath(PurePath(name).name), Decoding().text(base64.b64decode(url.partition(",")[2]), name))
        for name, url in files
    ]
    return label_sets(texts)[UNNAMED]


def agreement_panel(scores: pl.DataFrame, labels: pl.DataFrame) -> list[Any]:
    rows = [
        html.Tr(
            [
                html.Th(_MEASURES[row["measure"]]),
                html.Td("–" if row["value"] is None else f"{row['value']:.2f}"),
                html.Td(
                    "" if row["low"] is None else f"{row['low']:.2f} to {row['high']:.2f}", className="muted"
                ),
            ]
        )
        for row in agreement({UNNAMED: scores}, {UNNAMED: labels}).to_dicts()
    ]
    return [
        html.H2(f"Agreement with the labels of {len(labels):,} words"),
        html.Table(html.Tbody(rows)),
    ]
