"""The five things that a reader comes to do, and the tabs of each."""

from typing import Any

from dash import html

from explorer.web.shared.actions import action_button

#: The masthead opens a job's first tab. A tab with no label is reached from within another.
JOBS = {
    "What changed": {"changes": "How words are used", "vocabulary": "Vocabulary: how often"},
    "Network": {"network": "Neighbours", "history": "Timeline", "differences": "Lost and gained"},
    "Senses": dict.fromkeys(("senses", "senses-tagging", "senses-sample", "senses-shares"), ""),
    "Sentences": {"lines": ""},
    "Notebook": {"notebook": ""},
}
LIBRARY = {"Corpora": {"corpora": "", "documents": ""}}


def job_tabs(jobs: dict[str, dict[str, str]], name: str, style: str = "") -> html.Nav:
    named: dict[str, Any] = {"aria-label": name}
    buttons = [action_button(job, "change", {"tab": next(iter(tabs))}) for job, tabs in jobs.items()]
    return html.Nav(buttons, className=f"tabs {style}", **named)


def subtabs(job: str) -> html.Nav:
    return job_tabs({label: {tab: label} for tab, label in JOBS[job].items()}, job, "subtabs")
