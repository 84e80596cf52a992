"""The report of a build: what went in, what did not, and what to be wary of."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from explorer.corpus.arrays import load_array, starts_of
from explorer.corpus.manifest import damaged
from explorer.corpus.periods import timeline
from explorer.corpus.repeats.commonest import commonest_repeats
from explorer.corpus.store import Corpus
from explorer.wording import counted

if TYPE_CHECKING:  # Reading a report must not wait for the readers' libraries.
    from explorer.ingest.inputs.survey import Material

#: Under this, most words of a period are too rare to be compared.
SMALL_PERIOD_TOKENS = 100_000
LISTS = {
    "skipped": "Skipped",
    "undated": "Undated, so counted as context but in neither period",
    "duplicates": "Duplicates, kept in the network and the concordance",
    "repeats": "The commonest repeated passages",
}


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


def findings_of(material: Material) -> dict[str, Any]:
    return {
        "source": material.source,
        "notices": material.notices,
        "encodings": material.encodings,
        "skipped": [asdict(each) for each in material.skipped],
        "undated": [asdict(each) for each in material.undated],
    }


def write_report(index: Path, findings: dict[str, Any]) -> None:
    """With the undated and duplicate documents as the index has them, since corrections may have changed those."""
    documents = pl.read_parquet(index / "documents.parquet", glob=False)
    reasons = {each["name"]: each["reason"] for each in findings["undated"]}
    names = documents.filter(pl.col("year").is_null(), pl.col("year").count() > 0)["name"]
    report = findings | {
        "undated": [{"name": name, "reason": reasons.get(name, "no date")} for name in names],
        "duplicates": duplicates(documents, load_array(index, "tokens")),
    }
    (index / "report.json").write_text(json.dumps(report, ensure_ascii=False), encoding="utf-8")


def stored_report(corpus: Corpus) -> dict[str, Any]:
    try:
        return json.loads((corpus.index / "report.json").read_bytes())
    except ValueError as error:
        raise damaged(corpus.folder, "report.json") from error


def read_report(corpus: Corpus) -> dict[str, Any]:
    """The stored report, with the corpus's periods, the notices that follow from them, and its repeats."""
    report, manifest = stored_report(corpus), corpus.manifest
    periods = [period for period in timeline(corpus).periods() if period.tokens]
    report["periods"] = [
        {"period": each.label, "documents": int(np.count_nonzero(each.documents)), "tokens": each.tokens}
        for each in periods
    ]
    report["repeats"] = [asdict(each) for each in commonest_repeats(corpus)]
    notices = [
        f"{period.label} has only {period.tokens:,} words: too small to trust, except for its commonest words."
        for period in periods
        if period.tokens < SMALL_PERIOD_TOKENS
    ]
    if len(periods) < 2:
        notices.append(
            "All the text is from one period, so nothing can be compared. Add dates or a second input."
        )
    if manifest.language is None:
        notices.append(
            "The language was not recognised. Name it to get lemmas and a stop list, where there are any."
        )
    if manifest.cut_sentences:
        notices.append(
            f"Overlong sentences, such as lists, that were cut into parts: {manifest.cut_sentences:,}."
        )
    if manifest.min_stored_pair > 1:
        notices.append(
            "To save space, pairs of words that share only one sentence are not stored, so they never link two "
            "neighbours. A target's own links, and all counts and scores, are exact."
        )
    return report | {"notices": [*notices, *report["notices"]]}


def entry_text(entry: dict[str, Any], key: str) -> str:
    """An entry of the list `key`, in words. The reason for skipping a file is a sentence that names it."""
    if key == "repeats":
        extent = f"{counted(entry['sentences'], 'sentence')}, first in {entry['name']}"
        return f"Printed {entry['printed']:,} times: “{entry['text']}” ({extent})"
    return entry["reason"] if key == "skipped" else f"{entry['name']}: {entry['reason']}"


def encodings_text(encodings: dict[str, int]) -> str:
    listed = (f"{name} ({counted(files, 'file')})" for name, files in encodings.items())
    return f"Read as {', '.join(listed)}."
