"""Choosing what to compare: a split, two stretches of years or groups, or a series. assets/periods.js reads it."""

import json
from typing import Any

from dash import html

from explorer.corpus.cache import once_a_corpus
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.web.shared.actions import action_button

_MOST_VALUES = 200
_LONGEST_SERIES = 8


@once_a_corpus
def groups(corpus: Corpus) -> dict[str, list[str]]:
    """Each metadata field that sorts documents into groups, and its values, the commonest first."""
    return {
        column.name: column.drop_nulls()
        .value_counts(name="\0")
        .sort("\0", column.name, descending=[True, False])[column.name]
        .to_list()
        for column in corpus.metadata
        if 1 < column.n_unique() <= _MOST_VALUES and (column.n_unique() < len(column) or len(column) < 50)
    }


def layout(corpus: Corpus) -> html.Div:
    line = timeline(corpus)
    series = {count: line.series(count) for count in range(3, min(len(line.points), _LONGEST_SERIES) + 1)}
    offered = {
        "years": line.dated and line.points[[0, -1]].tolist(),
        "groups": groups(corpus),
        "series": series,
    }
    data: dict[str, Any] = {"data-offered": json.dumps(offered)}
    return html.Div(
        [
            html.Div(id="periods-shown"),
            action_button(
                "Other periods or groups…",
                "choosePeriods",
                className="link",
                hidden=not any(offered.values()),
            ),
        ],
        id="periods",
        **data,
    )
