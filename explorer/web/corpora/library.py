"""The library: open, rename or delete a corpus, read its report, or edit its stop list."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from dash import dcc, html

import explorer
from explorer.corpus.library import OUTSIDE
from explorer.corpus.manifest import read_manifest
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.ingest.text.stopwords import parse_stop_list
from explorer.progress import Progress
from explorer.web.corpora.bin import listing
from explorer.web.corpora.report import report_view
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.wording import counted, shell_line


@dataclass(frozen=True)
class _Card:
    """The corpus whose card is unfolded, what it shows, and what was typed there."""

    key: str = ""
    shows: str = ""
    entry: str = ""


def _show(visit: Visit) -> Reply:
    card, folders = visit.asks(_Card), visit.workshop.library.folders()
    job = visit.audience.jobs.get((_restop, card.key)) if card.shows == "counting" else None
    running = bool(job and not job.finished.is_set())
    try:
        unfolded = _unfolded(folders[card.key], card) if card.key in folders else []
    except LexidriftError as error:
        unfolded = [html.P(str(error), className="note")]
    if job:
        unfolded = [html.P("Counting again…" if running else job.failure or "The stop list is saved.")]
    served = visit.corpus.folder.resolve()
    cards = [
        _card(key, folder, unfolded if key == card.key else [], is_open=folder == served)
        for key, folder in folders.items()
    ]
    below = listing(visit)
    return Reply([*cards, *(below.content or [])], pending=running or below.pending)


def _button(label: str, key: str, shows: str, style: str = "link") -> html.Button:
    return action_button(label, "unfold", {"key": key, "shows": shows}, className=style)


def _unfolded(folder: Path, card: _Card) -> list[Any]:
    def buttons(label: str, action: Panel, then: str = "", style: str = "primary") -> list[html.Button]:
        wanted = {"to": action.name, "key": card.key, "shows": then}
        return [
            action_button(label, "alterCorpus", wanted, className=style),
            _button("Cancel", card.key, "", "quiet"),
        ]

    if card.shows == "report":
        command = shell_line("lexidrift", "serve", str(folder), "--host", "0.0.0.0")
        publishing = html.P(["To publish it, read-only, for others: ", html.Code(command)], className="help")
        return [report_view(explorer.report(Corpus(folder))), publishing]
    if card.shows == "name":
        box = dcc.Input(read_manifest(folder).name, id="library-entry")
        return [html.Label(["New name", box]), *buttons("Save", _RENAME)]
    if card.shows == "stop list":
        words = dcc.Textarea(" ".join(explorer.stopwords(Corpus(folder))), id="library-entry", rows=8)
        label = html.Label(["Words to leave out of the networks. Add or remove any.", words])
        back, _ = buttons("Go back to the default list", _RESET_STOP_LIST, "counting", "link")
        return [label, *buttons("Save and count again", _SET_STOP_LIST, "counting"), html.P(back)]
    if card.shows == "deletion":
        question = "Move this corpus and its notebook to the bin? Any other files in its folder stay there."
        return [html.P(question), *buttons("Yes, delete it", _DELETE, style="primary danger")]
    return []


def _card(key: str, folder: Path, unfolded: list[Any], *, is_open: bool) -> html.Article:
    tools: list[Any] = [_button("Delete", key, "deletion")] * (key != OUTSIDE)
    try:
        about = read_manifest(folder)
    except LexidriftError as error:
        return html.Article(
            [html.H3(folder.name), html.P(str(error)), html.Div(tools, className="tools-row"), *unfolded]
        )
    years = "undated" if about.first_year is None else f"{about.first_year} to {about.last_year}"
    facts = f"{counted(about.documents, 'document')}, {counted(about.tokens, 'word')}, {years}"
    tools = [
        html.A("Documents", href=f"/corpus/{key}/?tab=documents", className="link"),
        _button("Report", key, "report"),
        _button("Stop list", key, "stop list"),
        _button("Rename", key, "name"),
        *tools,
    ]
    zone: dict[str, Any] = {"data-drop": "card", "data-key": key}
    heading = html.H3([html.A(about.name, href=f"/corpus/{key}/"), html.Small("open now" if is_open else "")])
    return html.Article(
        [
            heading,
            html.P(facts, className="help"),
            html.Div(tools, className="tools-row"),
            html.Div(className="upload-status", role="status"),
            html.Div(unfolded, className="unfolded"),
        ],
        className="open-now" if is_open else "",
        **zone,
    )


def _rename(visit: Visit) -> Reply:
    card = visit.asks(_Card)
    visit.workshop.library.rename(card.key, card.entry)
    return Reply()


def _restop(folder: Path, listed: frozenset[str] | str, progress: Progress) -> None:
    explorer.set_stopwords(Corpus(folder), listed, progress=progress)


def _set_stop_list(visit: Visit, *, to_default: bool = False) -> Reply:
    card, jobs = visit.asks(_Card), visit.audience.jobs
    listed = "default" if to_default else parse_stop_list(card.entry)
    work = partial(_restop, visit.workshop.library.find(card.key), listed)
    jobs.forget((_restop, card.key))
    jobs.start((_restop, card.key), "Changing a stop list", work)
    return Reply()


def _delete(visit: Visit) -> Reply:
    """Tells the page whether its own corpus has gone."""
    library, key = visit.workshop.library, visit.asks(_Card).key
    is_open = library.find(key).resolve() == visit.corpus.folder.resolve()
    library.delete(key)
    return Reply(data={"gone": is_open})


PANEL = Panel("library", _show)
ACTIONS = _RENAME, _SET_STOP_LIST, _RESET_STOP_LIST, _DELETE = (
    Panel("rename", _rename),
    Panel("set-stop-list", _set_stop_list),
    Panel("reset-stop-list", partial(_set_stop_list, to_default=True)),
    Panel("delete-corpus", _delete),
)
