"""Choosing what to compare: a split, two stretches of years or groups, or a series."""

import re
from dataclasses import dataclass

from dash import html

from explorer.corpus.cache import remembered
from explorer.corpus.filters import Choice, group_description, quoted
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.corpus.subcorpus import within
from explorer.notebook.entries import named_subcorpus
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.wording import counted

_MOST_VALUES = 250
_VALUES_OFFERED = 30
_LONGEST_TYPED = 300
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
    offered = {"years": years, "fields": corpus.metadata.columns, "series": series}
    button = action_button(
        "Periods, groups, subcorpora…",
        "choosePeriods",
        offered,
        className="link",
        hidden=not any(offered.values()),
    )
    return html.Div([html.Div(id="periods-shown"), button], id="periods")


@dataclass(frozen=True)
class _Form:
    choices: tuple[Choice, Choice] | None = None
    #: The length of a series, in place of those.
    series: int = 0
    subcorpus: str = ""
    #: To keep the subcorpus under.
    name: str = ""


def _describe(visit: Visit) -> Reply:
    """The descriptions of the periods in the form, or why they cannot be compared."""
    form = visit.asks(_Form)
    line = timeline(within(visit.whole, [form.subcorpus] if form.subcorpus else []))
    descriptions = line.series(form.series) if form.series else [str(choice) for choice in form.choices or ()]
    line.periods(descriptions or None)
    entry = named_subcorpus(visit.whole, form.name, form.subcorpus) if form.name and form.subcorpus else None
    return Reply(data={"periods": descriptions, "entry": entry})


@dataclass(frozen=True)
class _Typing:
    typed: str


def _complete(visit: Visit) -> Reply:
    """Filters that go on from what was typed: a field's values that hold its last part, or any field's."""
    corpus, typed = visit.whole, visit.asks(_Typing).typed[:_LONGEST_TYPED]
    before, name, sign, listed, last = re.findall(r"(?s)(.*;|)(?:([^=;]*?)(!?=)(.*,|))?(.*)", typed)[0]
    offers = []
    for column in corpus.metadata:
        if not sign or column.name.lower() == name.strip().lower():
            holds = column.str.to_lowercase().str.contains(last.strip().lower(), literal=True)
            found = column.filter(holds | (not sign and last.strip().lower() in column.name.lower()))
            for value, count in (
                found.drop_nulls().value_counts(sort=True, name="\0").head(_VALUES_OFFERED).rows()
            ):
                field, _, spelled = group_description(corpus, column.name, value).partition("=")
                spelled = quoted(value) if listed and "," in value else spelled
                offers.append(
                    (-count, f"{before}{field}{sign or '='}{listed}{spelled}", counted(count, "document"))
                )
    more = [(typed, "Type on for more")] * (len(offers) >= _VALUES_OFFERED)
    return Reply(data=[*(each[1:] for each in sorted(offers)[:_VALUES_OFFERED]), *more])


PANELS = (Panel("periods", _describe), Panel("filters", _complete))
