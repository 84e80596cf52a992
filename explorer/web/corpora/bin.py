"""The bin, under the library's cards: restore a corpus, remove it for good, or ask for the demo."""

from dataclasses import dataclass
from typing import Any

from dash import html

import explorer
from explorer.corpus.bin import Deleted
from explorer.corpus.library import DEMO
from explorer.progress import Progress
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Panel, Reply, Visit

QUESTION = "Remove this corpus and its notebook for good? This cannot be undone."


@dataclass(frozen=True)
class _Chosen:
    key: str = ""


def deleted_on(deleted: Deleted) -> str:
    return f"Deleted on {deleted.when.day} {deleted.when:%B %Y at %H:%M}"


def listing(visit: Visit) -> Reply:
    library, chosen = visit.workshop.library, visit.asks(_Chosen).key
    job = visit.audience.jobs.get(_demo)
    running = bool(job and not job.finished.is_set())
    content: list[Any] = []
    if running:
        content.append(html.P("Getting the demo ready…"))
    elif DEMO not in library.folders():
        content += [html.P(job.failure, className="note")] if job and job.failure else []
        content.append(_button("Bring back the demo", _ADD_DEMO, "", "quiet"))
    if deleted := library.bin.contents():
        cards = [_card(each, is_asking=each.key == chosen) for each in deleted]
        content.append(html.Section([html.H2("Bin"), *cards], className="bin"))
    return Reply(content, pending=running)


def _button(label: str, action: Panel, key: str, style: str) -> html.Button:
    return action_button(label, "alterCorpus", {"to": action.name, "key": key, "shows": ""}, className=style)


def _card(deleted: Deleted, *, is_asking: bool) -> html.Article:
    tools = [
        _button("Restore", _RESTORE, deleted.key, "link"),
        action_button("Remove for good", "unfold", {"key": deleted.key}, className="link"),
    ]
    question = [
        html.P(QUESTION),
        _button("Yes, remove it", _PURGE, deleted.key, "primary danger"),
        action_button("Cancel", "unfold", {}, className="quiet"),
    ]
    return html.Article(
        [
            html.H3(deleted.name),
            html.P(deleted_on(deleted), className="help"),
            html.Div(tools, className="tools-row"),
            html.Div(question if is_asking else [], className="unfolded"),
        ],
        key=deleted.key,
    )


def _restore(visit: Visit) -> Reply:
    visit.workshop.library.bin.restore(visit.asks(_Chosen).key)
    return Reply()


def _purge(visit: Visit) -> Reply:
    visit.workshop.library.bin.purge(visit.asks(_Chosen).key)
    return Reply()


def _demo(progress: Progress) -> None:
    explorer.open_corpus(DEMO, progress=progress)


def _add_demo(visit: Visit) -> Reply:
    visit.audience.jobs.forget(_demo)
    visit.audience.jobs.start(_demo, "Getting the demo ready", _demo)
    return Reply()


ACTIONS = _RESTORE, _PURGE, _ADD_DEMO = (
    Panel("restore-corpus", _restore),
    Panel("purge-corpus", _purge),
    Panel("add-demo", _add_demo),
)
