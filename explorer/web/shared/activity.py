"""The bar that shows background jobs on every view, and tells panels when one has ended."""

from collections.abc import Callable, Hashable
from typing import Any

from dash import Dash, Input, Output, State, dcc, html, no_update, set_props

from explorer.progress import Progress
from explorer.web.serving.bounds import bounds
from explorer.web.serving.jobs import Job, Jobs
from explorer.web.shared.actions import action_button

_PATIENCE_SECONDS = 0.9


def layout() -> html.Div:
    stores = [dcc.Store(id=name) for name in ("jobs-running", "job-ended", "cancel-job")]
    return html.Div([html.Div(id="activity", role="status"), dcc.Interval("job-poll", 400), *stores])


def _visible(jobs: Jobs, tokens: list[str]) -> list[Job]:
    """A visitor sees only the jobs that they wait for, and cancels none, since others may wait for them too."""
    return [job for job in jobs.running() if bounds().is_owner or job.token in tokens]


def awaited(jobs: Jobs, key: Hashable, title: str, work: Callable[[Progress], Any], *, retry: bool) -> Job:
    """Start a job and give it a moment. If it needs longer, the bar takes over, and `job-ended` fires later."""
    job = jobs.start(key, title, work, retry=retry)
    if not job.finished.wait(_PATIENCE_SECONDS):
        set_props("job-poll", {"disabled": False})
        set_props("jobs-running", {"data": [each.token for each in (job, *_visible(jobs, []))]})
    return job


def register(app: Dash, jobs: Jobs) -> None:
    @app.callback(
        Output("activity", "children"),
        Output("job-poll", "disabled"),
        Output("jobs-running", "data"),
        Output("job-ended", "data"),
        Input("job-poll", "n_intervals"),
        State("jobs-running", "data"),
    )
    def poll(tick: int, before: list[str] | None) -> tuple[Any, ...]:
        running = _visible(jobs, before or [])
        now = [job.token for job in running]
        return (
            [_row(job) for job in running],
            not running,
            now,
            tick if set(before or ()) - set(now) else no_update,
        )

    @app.callback(Input("cancel-job", "data"), prevent_initial_call=True)
    def cancel(wanted: dict[str, str]) -> None:
        for job in _visible(jobs, []):
            if job.token == wanted["job"]:
                job.cancel()


def _row(job: Job) -> html.Div:
    return html.Div(
        [
            html.Strong(job.title),
            html.Progress(value=f"{job.done:.3f}", max="1", title=job.title),
            html.Span(f"{job.done:.0%}" if job.stage == job.title else f"{job.stage}, {job.done:.0%}"),
            action_button(
                "Cancel",
                "send",
                {"to": "cancel-job", "job": job.token},
                className="quiet",
                hidden=not bounds().is_owner,
            ),
        ]
    )
