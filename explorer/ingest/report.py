"""The report of a build: what went in, what did not, and what to be wary of."""

import hashlib
from dataclasses import asdict
from typing import Any

import numpy as np
import polars as pl

from explorer.corpus.arrays import starts_of
from explorer.ingest.inputs.survey import Material


def duplicates(documents: pl.DataFrame, tokens: np.ndarray) -> list[dict[str, str]]:
    """Documents with the same tokens as an earlier one. Only those of equal length need comparing."""
    starts = starts_of(documents["tokens"].to_numpy())
    first: dict[bytes, str] = {}
    found = []
    for number in (documents["tokens"].is_duplicated() & (documents["tokens"] > 0)).arg_true().to_list():
        digest, name = (
            hashlib.sha256(tokens[starts[number] : starts[number + 1]].data).digest(),
            documents["name"][number],
        )
        if digest in first:
            found.append({"name": name, "reason": f"the same words as {first[digest]}"})
        first.setdefault(digest, name)
    return found


def build_report(material: Material, documents: pl.DataFrame, tokens: np.ndarray) -> dict[str, Any]:
    undated = [asdict(each) for each in material.undated]
    if not undated and documents["year"].count():
        undated = [
            {"name": name, "reason": "no date"} for name in documents.filter(pl.col("year").is_null())["name"]
        ]
    return {
        "source": material.source,
        "notices": material.notices,
        "skipped": [asdict(each) for each in material.skipped],
        "undated": undated,
        "duplicates": duplicates(documents, tokens),
    }
