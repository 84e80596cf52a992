"""The first step: a card for each sense, under a chart of the shares through time."""

import numpy as np
import plotly.graph_objects as go
from dash import html

from explorer.corpus.periods import timeline
from explorer.drawing import theme
from explorer.network.ego import side_of
from explorer.reading.senses.scheme import UNSURE
from explorer.reading.senses.shares import BASES, SAMPLE, THIN, Shares
from explorer.reading.settings import MOST_SENSES, Sensing
from explorer.web.reading.parts import heading
from explorer.web.reading.senses.parts import KEYS, chip, shares_of, steps, swatch
from explorer.web.shared.actions import CHARTS, action_button, menu
from explorer.web.shared.figures import plain, plot, styled
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button, quote, to_lines
from explorer.web.shared.typed import as_typed
from explorer.wording import counted

_PERIODS_QUOTED = 4
#: Of the uses most like its own, a clean sense has this share, and a mixed one less than that.
_CLEAN, _MIXED = 0.9, 0.75


def _result(visit: Visit) -> Shares:
    return shares_of(visit, slices=len(timeline(visit.corpus).slices) > 2)


def _show(visit: Visit) -> Reply:
    found = _result(visit)
    senses, rows = found.senses, found.slice_rows if found.slices else found.rows
    counts = {"": "As many as stand out"} | {str(count): str(count) for count in range(2, MOST_SENSES + 1)}
    advice = [
        "Hatched bars are the model's guess." * bool((rows["basis"] != SAMPLE).any()),
        "Narrow ones rest on under 10 uses." * bool((rows["basis"] == THIN).any()),
        "No second sense stands out; Edit can split this one." * (len(senses.names) == 1),
        f"They are counted in {senses.uses.sampling}." * bool(senses.uses.sampling),
    ]
    controls = [
        html.P(" ".join(filter(None, advice))),
        None
        if senses.is_fixed
        else menu("Clusters", "senses", counts, str(visit.address.read(Sensing).senses)),
        action_button("+ Add a sense", "editSense", {}, className="quiet"),
    ]
    numbers = [*range(len(senses.names)), *[-1] * bool((senses.numbers < 0).any())]
    return Reply(
        [
            heading(visit, found.title, CHARTS),
            steps(visit),
            html.P(found.verdict, className="finding"),
            html.Div(controls, className="filters"),
            plot({"plot": "shares"}, _chart(found, numbers), height=140),
            html.Div([_card(visit, found, number) for number in numbers], className="cards"),
        ]
    )


def _chart(found: Shares, numbers: list[int]) -> go.Figure:
    rows, periods = (found.slice_rows, found.slices) if found.slices else (found.rows, found.periods)
    bars, word = [], found.senses.uses.target.label
    for number, own in zip(numbers, rows.iter_slices(len(periods)), strict=True):
        name, wanted = own["sense"][0], found.senses.address(number)
        bars.append(
            go.Bar(
                x=[plain(label) for label in own["period"]],
                name=plain(name),
                y=own["share"].to_list(),
                width=[0.2 if basis == THIN else 0.88 for basis in own["basis"]],
                marker={
                    "color": theme.community_colour(number),
                    "pattern": {
                        "shape": ["" if basis == SAMPLE else "/" for basis in own["basis"]],
                        "solidity": 0.1,
                        "fillmode": "overlay",
                        "fgcolor": "#fff",
                    },
                },
                hovertext=[
                    plain(f"{name}: {counted(uses, 'use')}, by {BASES[basis]}")
                    for uses, basis in own.select("uses", "basis").rows()
                ],
                hoverinfo="text",
                customdata=[
                    to_lines(word, sense=wanted, within=[each.description], sort="typical", fold=1)
                    for each in periods
                ],
            )
        )
    return styled(
        go.Figure(bars),
        barmode="stack",
        xaxis={"type": "category"},
        yaxis={"tickformat": ".0%", "range": [0, 1]},
    )


def _card(visit: Visit, found: Shares, number: int) -> html.Article:
    corpus, senses, periods = visit.corpus, found.senses, found.periods
    target, name, ranked = senses.uses.target, [*senses.names, UNSURE][number], senses.members(number)
    rows, wanted = (
        found.rows.filter(sense=name).to_dicts(),
        {"sense": senses.address(number), "sort": "typical"},
    )
    figures = [
        lines_button(
            [html.Strong(period.label), html.Span(f"{row['sentences']:,} {_share(row)}")],
            target.label,
            side_of(place, len(periods)),
            within=[period.description],
            fold=1,
            **wanted,
        )
        for place, (period, row) in enumerate(zip(periods, rows, strict=True))
        if period.tokens
    ]
    quoted = np.unique(np.linspace(0, len(periods) - 1, _PERIODS_QUOTED * (number >= 0)).round().astype(int))
    typical = (ranked[periods[at].holds(corpus, senses.uses.sentences[ranked])][:1] for at in quoted)
    quotes = [
        html.Div(
            [quote(corpus, int(senses.uses.sentences[place]), [target]), chip(senses, place)],
            className="labelled",
        )
        for own in typical
        for place in own.tolist()
    ]
    change = rows[0]["change"]
    badge = change and html.Small(
        found.changes[change], className=f"badge {'later' if change == 'gained' else 'earlier'}"
    )
    tools = [
        action_button(
            "Correct", "change", {"tab": "senses-tagging", "lines": wanted["sense"]}, className="link"
        )
    ]
    about = "The model cannot choose a sense for these."
    if number >= 0:
        sense = senses.scheme.senses[number]
        others = [
            (other, each.key)
            for other, each in zip(senses.names, senses.scheme.senses, strict=True)
            if each is not sense
        ]
        editable = {
            "key": sense.key,
            "name": sense.name,
            "label": name,
            "definition": sense.definition,
            "others": others,
        }
        query = as_typed(corpus, f"{target.label}@{sense.name}")
        tools.insert(0, action_button("Edit", "editSense", editable, className="link"))
        tools += [
            action_button("Its network", "change", {"word": [query], "tab": None}, className="link")
        ] * bool(sense.name and len(ranked))
        about = " ".join(filter(None, [sense.definition, _cleanness(senses.cleanness(number))]))
    return html.Article(
        [
            html.H3([html.Bdi(name), badge]),
            html.P(about, className="help", dir="auto"),
            html.Div(tools, className="tools-row"),
            html.Div(figures, className="figures"),
            *quotes,
        ],
        style=swatch(number),
    )


def _share(row: dict) -> str:
    if row["share"] is None:
        return ""
    if row["basis"] == SAMPLE:
        return "({share:.0%}; {low:.0%} to {high:.0%})".format(**row)
    return "(too few)" if row["basis"] == THIN else f"({row['share']:.0%}?)"


def _cleanness(share: float | None) -> str:
    if share is None:
        return ""
    grade = "Clean" if share >= _CLEAN else "Mixed" if share < _MIXED else "Fairly clean"
    return f"{grade}: {share:.0%} of the uses most like its own are in it."


PANEL = Panel("senses", _show, KEYS, ("tab", "senses"), result=_result)
