"""The Changes view: which words changed, across the whole vocabulary or a list."""

from functools import partial
from typing import Any

import polars as pl
from dash import ClientsideFunction, Dash, Input, ctx, dcc, html, set_props

from explorer.change.ranking import NAME, Ranking, rank_words
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.web.changes import plots as changes_plots
from explorer.web.changes import table as changes_table
from explorer.web.changes.agreement import agreement_panel, remove_button
from explorer.web.changes.scoring import check_allowed, job_title, needs_training, scoring_job
from explorer.web.network.embeddings import TRAINING, training_offer
from explorer.web.serving.jobs import Jobs
from explorer.web.shared.actions import action_button, export_buttons
from explorer.web.shared.activity import awaited
from explorer.web.shared.figures import plot
from explorer.wording import counted

_MOST_UNSCORED = 20_000


def layout() -> html.Div:
    finder = dcc.Input(id="find-word", placeholder="Filter the words", autoComplete="off", spellCheck=False)
    listing = html.Section(
        className="listing",
        children=[
            html.Header(
                [
                    html.Div(id="summary", role="status"),
                    html.Label([html.Span("Filter", className="unseen"), finder]),
                ]
            ),
            html.Div(changes_table.layout(), className="grid"),
        ],
    )
    plots = html.Section(
        className="plots",
        children=[
            html.H2(["Where change begins", html.Small("cut-off")]),
            html.P("Words by score. Drag the handle to move the cut-off.", className="help"),
            plot("score-histogram", height=130),
            html.Div(
                dcc.Slider(0, 1, 0.01, id="cut", value=0, marks=None, allow_direct_input=False),
                className="cut",
            ),
            html.H2("Score against frequency"),
            html.P("A trustworthy score does not simply follow frequency.", className="help"),
            plot("score-scatter", height=250),
            export_buttons("scores"),
            html.Section(id="agreement"),
        ],
    )
    return html.Div([listing, plots, dcc.Store(id="changes-request")], className="for-changes changes")


def register(app: Dash, corpus: Corpus, jobs: Jobs) -> None:
    @app.callback(Input("changes-request", "data"), Input("job-ended", "data"), prevent_initial_call=True)
    def rank(request: dict[str, Any] | None, _: int) -> None:
        if request:
            try:
                _update(corpus, jobs, request, go_ahead=request["go"] and ctx.triggered_id != "job-ended")
            except LexidriftError as error:
                _say(html.P(str(error)), *([remove_button()] if request["gold"] else []))

    for function, component, name in (
        ("cutMoved", "cut", "value"),
        ("filterTyped", "find-word", "value"),
        ("pointClicked", "score-scatter", "clickData"),
    ):
        app.clientside_callback(
            ClientsideFunction("lexidrift", function), Input(component, name), prevent_initial_call=True
        )


def _say(*message: Any) -> None:
    """Show a message in place of results, so that none from other settings stay on screen."""
    set_props("summary", {"children": html.Div(list(message), className="instead")})
    set_props("ranked", {"rowData": []})


def _update(corpus: Corpus, jobs: Jobs, request: dict[str, Any], *, go_ahead: bool) -> None:
    key, labels = scoring_job(corpus, request)
    periods, targets, scoring = key
    trains = needs_training(corpus, periods, scoring)
    check_allowed(corpus, targets, scoring, trains=trains)
    jobs.supersede(request["page"], None if trains else key)  # Training is stopped only by its Cancel button.
    if trains and not (go_ahead or jobs.get(key)):
        return _say(*training_offer(corpus, "changes-request"))
    title = TRAINING if trains else job_title(scoring)
    job = awaited(jobs, key, title, partial(rank_words, corpus, periods, targets, scoring), retry=go_ahead)
    if job.failure:
        return _say(
            html.P(job.failure), action_button("Try again", "retry", "changes-request", className="primary")
        )
    if job.result is None:
        return _say(html.P("Working. The ranking will appear here, and the networks can be read meanwhile."))
    return _show(
        job.result, periods, request, labels, everything=bool(targets) or "unscored" in request["extras"]
    )


def _show(
    ranking: Ranking,
    periods: tuple[Period, Period],
    request: dict[str, Any],
    labels: pl.DataFrame | None,
    *,
    everything: bool,
) -> None:
    table, cut = ranking.decided(request["cut"]), ranking.cut(request["cut"])
    scored = table.drop_nulls("score")
    if scored.is_empty() and not everything:
        fewest = ranking.scoring.min_sentences
        raise LexidriftError(
            f"No word is in {fewest} sentences, from several places, in each period. The corpus is too small to rank."
        )
    listed = table.head(len(scored) + _MOST_UNSCORED) if everything else scored
    least, most, step = changes_plots.score_range(scored["score"])
    set_props("agreement", {"children": [] if labels is None else agreement_panel(table, labels)})
    set_props("summary", {"children": _summary(ranking, table, periods, cut, len(table) - len(listed))})
    set_props("ranked", changes_table.contents(listed))
    set_props("score-histogram", {"figure": changes_plots.histogram(scored, cut)})
    set_props("score-scatter", {"figure": changes_plots.against_frequency(scored, cut)})
    set_props("cut", {"min": least, "max": most, "step": step, "value": min(max(cut, least), most)})


def _summary(
    ranking: Ranking, table: pl.DataFrame, periods: tuple[Period, Period], cut: float, unlisted: int
) -> list[Any]:
    earlier, later = (
        html.Span(period.label, className=side)
        for period, side in zip(periods, ("earlier", "later"), strict=True)
    )
    heading: list[Any] = [
        f"{table['changed'].sum():,} of {counted(table['score'].count(), 'word')} changed from ",
        earlier,
        " to ",
        later,
    ]
    tested = "" if ranking.rule != "test" else ", and a difference that is unlikely to be chance"
    if tested and ranking.scoring.method != "network":
        tested = ", and a change by the network scorer too, since this one has no test of its own"
    rule = f"Changed means a score above {cut:.3g}{tested}. "
    names = int((table["reason"] == NAME).sum())
    thin = table["score"].null_count() - names
    gaps = [f"{counted(thin, 'word')} without enough evidence or links"] * bool(thin) + [
        counted(names, "name")
    ] * bool(names)
    missing = (
        f"No score: {' and '.join(gaps)}{f' ({unlisted:,} not listed)' if unlisted else ''}. " if gaps else ""
    )
    return [html.H2(heading), html.P(f"{rule}{missing}Click a word for its network.", className="help")]
