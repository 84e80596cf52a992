"""The Documents view: every document with its date and fields, to search, correct and add to."""

from typing import Any

from dash import html

from explorer.api.documents import listed
from explorer.corpus.store import Corpus
from explorer.ingest.corrections import CORRECTED, DATE, LEFT_OUT
from explorer.ingest.listing import ROW, column_of
from explorer.web.corpora import revising
from explorer.web.shared.actions import action_button, box, export_buttons
from explorer.web.shared.panel import Feature, Panel, Reply, Visit
from explorer.web.shared.quotes import paged
from explorer.wording import counted

_PAGE_SIZE = 50
_FIELDS_SHOWN = 8


def _show(visit: Visit) -> Reply:
    documents, place = listed(visit.whole), visit.address.place
    found = documents.matching(place.find)
    rows, turning = paged(
        found[ROW].arg_sort().to_numpy(), place.page, _PAGE_SIZE, lambda page: {"page": page}
    )
    shown, hidden = documents.fields[:_FIELDS_SHOWN], len(documents.fields[_FIELDS_SHOWN:])
    title = (
        counted(len(documents.rows), "document")
        if not place.find
        else f"{len(found):,} of {len(documents.rows):,} documents"
    )
    example = documents.rows["document"][0].partition(", ")[0]
    tools = [
        box("Search", "find", place.find, id="find", placeholder="A name, a value, or “undated”"),
        action_button("Add texts", "pickAddition", className="quiet"),
        action_button("Load a table of metadata", "pickTable", className="quiet"),
        action_button("Make fields from names", "nameFields", example, className="quiet"),
    ]
    head = html.Tr(
        [html.Th(label) for label in ("Document", "Date", "Date from", "Words", *shown, "Correct")]
    )
    return Reply(
        [
            html.Div([html.H2(title), export_buttons(visit.name)], className="heading"),
            html.Div([*tools, html.Div(turning, className="pager")], className="filters"),
            html.P(
                "Drop files here to add them. Corrections outlast a rebuild."
                + f" Edit and the exports have {counted(hidden, 'more field')}." * bool(hidden),
                className="help",
            ),
            html.Table(
                [
                    html.Thead(head),
                    html.Tbody([_row(row, documents.fields) for row in found[rows].to_dicts()]),
                ]
            ),
        ]
    )


def _row(row: dict[str, Any], fields: list[str]) -> html.Tr:
    values = {name: row[column_of(name)] or "" for name in fields}
    editable = {
        "row": row[ROW],
        "name": row["document"],
        "values": {DATE: row[DATE] or ""}
        | {name: value for name, value in values.items() if column_of(name) == name},
        "isLeftOut": row[LEFT_OUT],
    }
    cells = [
        html.Th(html.Bdi(row["document"]), title=row["document"]),
        html.Td(row[DATE] or "undated", className="corrected" if row["dated_by"] == CORRECTED else ""),
        html.Td(row["dated_by"]),
        html.Td("left out" if row["tokens"] is None else f"{row['tokens']:,}"),
        *(html.Td(html.Bdi(values[name]), title=values[name]) for name in fields[:_FIELDS_SHOWN]),
        html.Td(action_button("Edit", "editDocument", editable, className="link")),
    ]
    return html.Tr(cells, className="left-out" if row[LEFT_OUT] else "")


def _layout(corpus: Corpus, is_owner: bool) -> html.Div:
    zone: dict[str, Any] = {"data-drop": "here"}
    return html.Div(
        [html.Div(className="upload-status", role="status"), PANEL.slot()], className="documents", **zone
    )


PANEL = Panel("documents", _show, ("find", "page"), result=lambda visit: listed(visit.whole))
FEATURE = Feature("documents", _layout, (PANEL, revising.PANEL), owner_only=True)
