"""A word's senses: their shares by period, and their most typical sentences."""

from dataclasses import dataclass, replace

import plotly.graph_objects as go
from dash import html

from explorer.corpus.comparison import Judging
from explorer.corpus.periods import timeline, together
from explorer.drawing import theme
from explorer.network.ego import side_of
from explorer.reading.naming import example, renamed, stamp
from explorer.reading.senses import Naming, find_senses
from explorer.reading.settings import MOST_SENSES, Sensing, Sharing
from explorer.reading.shares import Shares, find_shares
from explorer.reading.trace import lens_of
from explorer.settings import settings_of
from explorer.web.reading.parts import READ, heading, naming_of
from explorer.web.shared.actions import CHARTS, action_button, menu
from explorer.web.shared.address import JUDGED
from explorer.web.shared.figures import plain, plot, styled
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button, quote, to_lines
from explorer.wording import counted

_EXAMPLES = 2


def _result(visit: Visit) -> Shares:
    sharing = visit.address.read(Sharing, *settings_of(Judging), "senses")
    sharing = replace(sharing, slices=len(timeline(visit.corpus).slices) > 2 and not sharing.periods)
    return find_shares(visit.corpus, visit.address.target, sharing, naming_of(visit))


def _show(visit: Visit) -> Reply:
    found, sensing = _result(visit), visit.address.read(Sensing)
    senses, figure = found.senses, _shares(visit, found)
    counts = {"": "As many as stand out"} | {str(count): str(count) for count in range(2, MOST_SENSES + 1)}
    advice = "These are clusters of similar uses. Read them: two may be one sense, which you can merge."
    if senses.sampling:
        advice += f" They are counted in {senses.sampling}."
    return Reply(
        [
            heading(visit, found.title, CHARTS),
            html.P(found.verdict, className="finding"),
            html.Div(
                [html.P(advice), menu("Senses", "senses", counts, str(sensing.senses))], className="filters"
            ),
            plot({"plot": "shares"}, figure, height=150),
            html.Div([_card(visit, found, name) for name in senses.groups], className="cards"),
        ]
    )


def _shares(visit: Visit, found: Shares) -> go.Figure:
    shares, periods = (found.slice_rows, found.slices) if found.slices else (found.rows, found.periods)
    bars, word = [], visit.address.target.label
    for name, numbers in found.senses.groups.items():
        own, wanted = shares.filter(sense=name), example(visit.corpus, found.senses, name)
        bars.append(
            go.Bar(
                x=[plain(label) for label in own["period"]],
                name=plain(name),
                y=own["share"].to_list(),
                marker_color=theme.community_colour(numbers[0]),
                hovertext=[plain(f"{name}: {counted(count, 'sentence')}") for count in own["sentences"]],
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


def _card(visit: Visit, result: Shares, name: str) -> html.Article:
    senses, groups, shares, target = (
        result.senses,
        result.senses.groups,
        result.rows.filter(sense=name),
        visit.address.target,
    )
    numbers, word = groups[name], target.label
    wanted = {"sense": example(visit.corpus, senses, name), "sort": "typical"}
    figures = [
        lines_button(
            [html.Strong(period.label), html.Span(f"{row['sentences']:,} ({row['share'] or 0:.0%})")],
            word,
            side_of(place, len(result.periods)),
            within=[period.description],
            fold=1,
            **wanted,
        )
        for place, (period, row) in enumerate(zip(result.periods, shares.to_dicts(), strict=True))
        if period.tokens
    ]
    ranked = senses.members(name)
    typical = ranked[together(result.periods).holds(visit.corpus, ranked)][:_EXAMPLES]
    change = shares["change"][0]
    stamps = {other: stamp(visit.corpus, senses, other) for other in groups}
    editable = {"name": name, "sense": stamps.pop(name), "others": list(stamps.items())}
    editing = action_button("Rename or merge", "editSense", editable, className="link")
    counted_in = "sample" if senses.sampling else "corpus"
    return html.Article(
        [
            html.H3(
                [
                    html.Bdi(name),
                    html.Small(f"{len(numbers)} merged") if len(numbers) > 1 else None,
                    html.Small(
                        result.changes[change],
                        className=f"badge {'later' if change == 'gained' else 'earlier'}",
                    )
                    if change
                    else None,
                ]
            ),
            html.Div(
                [lines_button(f"All {len(ranked):,} in the {counted_in}", word, "link", **wanted), editing],
                className="tools-row",
            ),
            html.Div(figures, className="figures"),
            *(quote(visit.corpus, sentence, [target]) for sentence in typical.tolist()),
        ],
        style={"--swatch": theme.community_colour(numbers[0])},
    )


@dataclass(frozen=True)
class _Renaming:
    #: The stamps of the sense, and of one to merge it into.
    sense: str
    name: str
    into: str = ""


def _rename(visit: Visit) -> Reply:
    """A visitor gets the word's senses back, to keep."""
    corpus, target, wanted = visit.corpus, visit.address.target, visit.asks(_Renaming)

    def change(naming: Naming) -> Naming:
        sensing = visit.address.read(Sensing)
        senses = find_senses(corpus, target, sensing.senses, naming, lens_of(corpus, sensing))
        return renamed(corpus, senses, wanted.sense, wanted.name, wanted.into)

    if notebook := visit.notebook:
        notebook.rename(target.label, change)
        return Reply()
    return Reply(data={"word": target.label, "parts": change(naming_of(visit))})


RENAME = Panel("rename-sense", _rename)
PANEL = Panel("senses", _show, (*READ, "senses", *JUDGED), ("tab", "senses"), "Senses", _result)
