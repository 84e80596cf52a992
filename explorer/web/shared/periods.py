"""Choosing what to compare: a split, two stretches of years or groups, or a series."""

from dataclasses import dataclass

from dash import html

from explorer.corpus.cache import remembered
from explorer.corpus.periods import Choice, group_description, timeline
from explorer.corpus.store import Corpus
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Panel, Reply, Visit

_MOST_VALUES = 200
_LONGEST_SERIES = 8


@remembered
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


@remembered
def group_choices(corpus: Corpus) -> dict[str, str]:
    """What a menu calls each group, by its description."""
    return {
        group_description(corpus, field, value): f"{field}: {value}"
        for field, values in groups(corpus).items()
        for value in values
    }


def layout(corpus: Corpus) -> html.Div:
    line = timeline(corpus)
    years, series = (
        line.dated and line.points[[0, -1]].tolist(),
        list(range(3, min(len(line.points), _LONGEST_SERIES) + 1)),
    )
    offered = {"years": years, "groups": list(group_choices(corpus).items()), "series": series}
    button = action_button(
        "Other periods or groups…",
        "choosePeriods",
        offered,
        className="link",
        hidden=not any(offered.values()),
    )
    return html.Div([html.Div(id="periods-shown"), button], id="periods")


@dataclass(frozen=True)
class _Form:
    choices: tuple[Choice, Choice]
    #: The length of a series, in place of those.
    series: int = 0


def _describe(visit: Visit) -> Reply:
    """The descriptions of the periods in the form, or why they cannot be compared."""
    form, line = visit.asks(_Form), timeline(visit.corpus)
    descriptions = line.series(form.series) if form.series else [str(choice) for choice in form.choices]
    line.periods(descriptions)
    return Reply(data=descriptions)


PANEL = Panel("periods", _describe)
