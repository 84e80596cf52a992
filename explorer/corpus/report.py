"""A corpus's build report, with its periods, as data and in words."""

import json
from typing import Any

import numpy as np

from explorer.corpus.manifest import damaged
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus

#: Under this, most words of a period are too rare to be compared.
SMALL_PERIOD_TOKENS = 100_000
LISTS = {
    "skipped": "Skipped",
    "undated": "Undated, so counted as context but in neither period",
    "duplicates": "Duplicates, each counted",
}


def read_report(corpus: Corpus) -> dict[str, Any]:
    try:
        report, manifest = json.loads((corpus.index / "report.json").read_bytes()), corpus.manifest
    except ValueError as error:
        raise damaged(corpus.folder, "report.json") from error
    periods = [period for period in timeline(corpus).periods() if period.tokens]
    report["periods"] = [
        {"period": each.label, "documents": int(np.count_nonzero(each.documents)), "tokens": each.tokens}
        for each in periods
    ]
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


def entry_text(entry: dict[str, str]) -> str:
    return (
        entry["reason"]
        if entry["reason"].startswith(entry["name"])
        else f"{entry['name']}: {entry['reason']}"
    )
