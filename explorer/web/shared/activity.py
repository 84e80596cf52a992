"""Background jobs: waiting for one, and the bar that shows them on every view."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from dash import html

from explorer.progress import Progress
from explorer.web.serving.jobs import Job
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Asking, Fix, Panel, RefusalError, Reply, Visit

Derived = TypeVar("Derived")
# A page waits longer the first time, so that a quick job needs no second request.
_FIRST_WAIT_SECONDS, _LATER_WAIT_SECONDS = 0.9, 0.15


def awaited(visit: Visit, key: Hashable, title: str, work: Callable[[Progress], Any]) -> Job:
    """Start a job unless it is known, and give it a moment."""
    asking = visit.asks(Asking)
    job = visit.audience.jobs.start(key, title, work, retry=asking.go)
    seconds = _LATER_WAIT_SECONDS if asking.page in job.watchers else _FIRST_WAIT_SECONDS
    job.watchers.add(asking.page)
    job.finished.wait(seconds)
    return job


def job_key(visit: Visit, key: Hashable) -> Hashable:
    """All corpora share the jobs."""
    return visit.corpus.index, visit.corpus.filters, key


def is_begun(visit: Visit, key: Hashable) -> bool:
    """Whether `derived` has been asked for `key`, or may be now."""
    known = visit.corpus.cache.peek(key) is not None or visit.audience.jobs.get(job_key(visit, key))
    return bool(known) or visit.asks(Asking).go


def derived(
    visit: Visit, key: Hashable, title: str, work: Callable[[Progress], Derived], again: str = "Try again"
) -> Derived | None:
    """What a job puts in the corpus's cache under `key`, or None while it runs."""
    cache = visit.corpus.cache

    def fill(progress: Progress) -> None:
        cache.get(key, lambda: work(progress))

    if cache.peek(key) is None:
        job = awaited(visit, job_key(visit, key), title, fill)
        if job.finished.is_set():
            if job.failure:
                raise RefusalError(job.failure, Fix(again, visit.name, "go"))
            visit.audience.jobs.forget(job_key(visit, key))
    return cache.peek(key)


def _show(visit: Visit) -> Reply:
    """A visitor sees only the jobs that they wait for, and cancels none, since others may wait for them too."""
    page = visit.asks(Asking).page
    running = [job for job in visit.audience.jobs.running() if visit.is_owner or page in job.watchers]
    return Reply([_row(job, visit.is_owner) for job in running], pending=bool(running))


def _row(job: Job, is_owner: bool) -> html.Div:
    cancel = {"to": "cancel", "token": job.token}
    return html.Div(
        [
            html.Strong(job.title),
            html.Progress(value=f"{job.done:.3f}", max="1", title=job.title),
            html.Span(f"{job.done:.0%}" if job.stage == job.title else f"{job.stage}, {job.done:.0%}"),
            action_button("Cancel", "send", cancel, className="quiet", hidden=not is_owner),
        ]
    )


@dataclass(frozen=True)
class _Cancelling:
    token: str


def _cancel(visit: Visit) -> Reply:
    for job in visit.audience.jobs.running():
        if job.token == visit.asks(_Cancelling).token:
            job.cancel()
    return Reply()


PANEL = Panel("activity", _show)
CANCEL = Panel("cancel", _cancel, owner_only=True)
