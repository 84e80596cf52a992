"""The last step: the figure, the paragraph on methods, a second reader's tags, and the files to take away."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from dash import html

from explorer.corpus.comparison import Method
from explorer.reading.senses.agreement import agreement_of
from explorer.reading.senses.model import Senses
from explorer.reading.senses.publishing import figure, methods
from explorer.reading.senses.sample import FEWEST_TAGS
from explorer.reading.senses.shares import SAMPLE, Shares
from explorer.reading.senses.sheets import Sheet, find_sheet
from explorer.reading.settings import Tagging
from explorer.settings import settings_of
from explorer.web.reading.parts import heading
from explorer.web.reading.senses.parts import KEYS, senses_of, shares_of, steps, use_text
from explorer.web.serving.bounds import check_lines
from explorer.web.shared.actions import CHARTS, action_button
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.wording import counted

_DIFFERENCES_SHOWN = 100


def _show(visit: Visit) -> Reply:
    found = shares_of(visit)
    picture = html.Img(
        src=f"data:image/svg+xml,{quote(figure(visit.corpus, found))}",
        alt="The shares, as in the table below",
    )
    left = [picture, _table(found), html.Ul([html.Li(each) for each in _advice(found)], className="help")]
    right = [
        html.H3(["Methods", _export("Save as text", visit.name, "methods")]),
        html.P(methods(visit.corpus, found), className="methods", dir="auto"),
        html.H3("A second reader"),
        html.P(
            "They fill in the sheet, or load it into their own Lexidrift, tag the sample and send you their tags.",
            className="help",
        ),
        html.Div(
            [
                _export("A blind sheet", TAGS.name, "csv", blind=True),
                action_button("Load tags…", "loadTags", className="link"),
            ],
            className="tools-row",
        ),
        *_agreement(found.senses),
        html.H3("Your tags"),
        html.Div(
            [
                _export("CSV", TAGS.name, "csv"),
                _export("Excel", TAGS.name, "xlsx"),
                _export("All uses, as DWUG", TAGS.name, "dwug"),
            ],
            className="tools-row",
        ),
    ]
    return Reply(
        [
            heading(visit, found.title, CHARTS),
            steps(visit),
            html.Div([html.Section(left), html.Section(right)], className="halves shares"),
        ]
    )


def _export(label: str, what: str, kind: str, **more: Any) -> html.Button:
    return action_button(label, "export", {"what": what, "format": kind, **more}, className="link")


def _table(found: Shares) -> html.Table:
    def cell(row: dict[str, Any]) -> html.Td:
        if row["basis"] == SAMPLE:
            return html.Td([f"{row['share']:.0%} ", html.Small("{low:.0%} to {high:.0%}".format(**row))])
        return html.Td("–" if row["share"] is None else [f"{row['share']:.0%}? ", html.Small(row["basis"])])

    rows = found.rows.drop_nulls("number").iter_slices(len(found.periods))
    head = html.Tr([html.Th(label) for label in ("Sense", *(period.label for period in found.periods))])
    return html.Table(
        [
            html.Thead(head),
            html.Tbody(
                [html.Tr([html.Th(html.Bdi(own["sense"][0])), *map(cell, own.to_dicts())]) for own in rows]
            ),
        ]
    )


def _advice(found: Shares) -> list[str]:
    return [
        f"{period}: the model's guess, until {FEWEST_TAGS} of its uses are tagged in the sample."
        if basis != SAMPLE
        else f"{period}: about {counted(more, 'more tag')} would halve the widest interval."
        if more
        else f"{period}: more tags narrow the intervals, but only more text would halve them."
        for period, basis, more in found.rows.head(len(found.periods))
        .select("period", "basis", "tags_to_halve")
        .rows()
    ]


def _agreement(senses: Senses) -> list[Any]:
    if not (agreement := agreement_of(senses)):
        others = ", ".join(filter(None, senses.tags))
        return (
            [html.P(f"You have the tags of {others}. Tag the sample to compare.", className="note")]
            if others
            else []
        )
    lines = [
        html.Li(
            [
                html.Blockquote(use_text(senses, place), dir="auto"),
                html.Small("; ".join(f"{by or 'You'}: {name}" for by, name in given.items())),
            ]
        )
        for place, given in [*agreement.differing.items()][:_DIFFERENCES_SHOWN]
    ]
    more = f" The first {len(lines)} differences:" * (len(lines) < len(agreement.differing))
    return [
        html.P(f"{agreement.readers} readers. {agreement.words}{more}", className="agreement"),
        html.Ul(lines, className="differing"),
    ]


@dataclass(frozen=True)
class _Blindness:
    blind: bool = False


def _sheet(visit: Visit) -> Sheet:
    tagging = Tagging(
        **vars(visit.address.read(Method, *settings_of(Method))), blind=visit.asks(_Blindness).blind
    )
    senses = senses_of(visit)
    check_lines(len(senses.uses.keys), 5 * visit.bounds.exported_lines, "export")
    return find_sheet(visit.corpus, senses.uses.target, tagging, senses.scheme)


PANEL = Panel("senses-shares", _show, KEYS, ("tab", "senses-shares"), result=shares_of)
TAGS = Panel("tags", lambda visit: Reply(), KEYS, result=_sheet)
