"""The library: open, rename or delete a corpus, read its report, or edit its stop list."""

import shlex
from functools import partial
from pathlib import Path
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, ctx, dcc, html
from dash.exceptions import PreventUpdate

from explorer.api import corpora as api
from explorer.corpus.library import OUTSIDE
from explorer.corpus.manifest import read_manifest
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.ingest.text.stopwords import parse_stop_list
from explorer.progress import Progress
from explorer.web.corpora.report import report_view
from explorer.web.serving.audience import Workshop
from explorer.web.shared.actions import action_button
from explorer.web.shared.activity import awaited
from explorer.wording import counted


def layout() -> html.Section:
    return html.Section(
        [html.H2("Your corpora"), html.Div(id="shelf"), dcc.Store(id="shelf-request")], className="shelf"
    )


def register(app: Dash, corpus: Corpus, workshop: Workshop) -> None:
    @app.callback(
        Output("shelf", "children"),
        Input("shelf-request", "data"),
        Input("job-ended", "data"),
        prevent_initial_call=True,
    )
    def show(request: dict[str, Any] | None, _: int) -> list[Any]:
        if request is None or (
            ctx.triggered_id == "job-ended" and request.get("do") in ("rename", "stoplist")
        ):
            raise PreventUpdate  # Never redraw a form while it is being filled in.
        try:
            panel = _act(workshop, request, again=ctx.triggered_id == "job-ended")
        except LexidriftError as error:
            panel = [html.P(str(error), className="note")]
        return [
            _card(
                key,
                folder,
                panel if key == request.get("key") else [],
                is_open=folder == corpus.folder.resolve(),
            )
            for key, folder in workshop.library.folders().items()
        ]

    app.clientside_callback(ClientsideFunction("lexidrift", "shelfDrawn"), Input("shelf", "children"))


def _button(label: str, key: str, do: str | None, style: str = "link") -> html.Button:
    return action_button(label, "shelf", {"key": key, "do": do}, className=style)


def _act(workshop: Workshop, request: dict[str, Any], *, again: bool) -> list[Any]:
    """Do what was asked, and give what to show under that corpus. `again` only looks at how it went."""
    library, key, do = workshop.library, request.get("key", ""), request.get("do")
    cancel = _button("Cancel", key, None, "quiet")
    if do == "report":
        command = shlex.join(["lexidrift", "serve", str(library.find(key)), "--host", "0.0.0.0"])
        publishing = html.P(["To publish it, read-only, for others: ", html.Code(command)], className="help")
        return [report_view(api.report(Corpus(library.find(key)))), publishing]
    if do == "rename":
        box = dcc.Input(read_manifest(library.find(key)).name, id="shelf-entry")
        return [html.Label(["New name", box]), _button("Save", key, "set-name", "primary"), cancel]
    if do == "stoplist":
        words = dcc.Textarea(" ".join(api.stopwords(Corpus(library.find(key)))), id="shelf-entry", rows=8)
        label = html.Label(["Words to leave out of the networks. Add or remove any.", words])
        return [label, _button("Save and count again", key, "set-stoplist", "primary"), cancel]
    if do == "delete":
        question = html.P(
            "Delete this corpus and its notebook for good? The files that it was built from are not touched."
        )
        return [question, _button("Yes, delete it", key, "really-delete", "primary danger"), cancel]
    if do == "set-name" and not again:
        library.rename(key, request["entry"])
    if do == "really-delete" and not again:
        library.delete(key)
    if do == "set-stoplist":
        listed = parse_stop_list(request["entry"])
        job = awaited(
            workshop.jobs,
            (key, request["at"]),
            "Changing a stop list",
            partial(_restop, library.find(key), listed),
            retry=False,
        )
        return [
            html.P(job.failure or ("The stop list is saved." if job.finished.is_set() else "Counting again…"))
        ]
    return []


def _restop(folder: Path, listed: frozenset[str], progress: Progress) -> None:
    api.set_stopwords(Corpus(folder), listed, progress=progress)


def _card(key: str, folder: Path, panel: list[Any], *, is_open: bool) -> html.Article:
    tools = [_button("Delete", key, "delete")] * (key != OUTSIDE)
    try:
        about = read_manifest(folder)
    except LexidriftError as error:
        return html.Article(
            [html.H3(folder.name), html.P(str(error)), html.Div(tools, className="tools-row"), *panel]
        )
    years = "undated" if about.first_year is None else f"{about.first_year} to {about.last_year}"
    facts = f"{counted(about.documents, 'document')}, {counted(about.tokens, 'word')}, {years}"
    tools = [
        _button("Report", key, "report"),
        _button("Stop list", key, "stoplist"),
        _button("Rename", key, "rename"),
        *tools,
    ]
    heading = html.H3([html.A(about.name, href=f"/corpus/{key}/"), html.Small("open now" if is_open else "")])
    return html.Article(
        [
            heading,
            html.P(facts, className="help"),
            html.Div(tools, className="tools-row"),
            html.Div(panel, className="panel"),
        ],
        className="open-now" if is_open else "",
    )
