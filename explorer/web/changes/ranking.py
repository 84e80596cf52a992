"""The ranking: its summary, table and plots."""

from typing import Any

from dash import html

from explorer.change.embeddings.training import Training
from explorer.change.ranking import Ranking
from explorer.change.scoring import Listing, Scoring
from explorer.errors import BusyError, LexidriftError
from explorer.web.changes import plots, table
from explorer.web.changes.agreement import agreement_panel
from explorer.web.changes.scoring import LISTING, Lists, ranking_of
from explorer.web.shared.address import SCORING, WHEN, keys_of
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.wording import counted


def _result(visit: Visit) -> Ranking:
    if (ranking := ranking_of(visit)) is None:
        raise BusyError
    return ranking


def _show(visit: Visit) -> Reply:
    if (ranking := ranking_of(visit)) is None:
        waiting = "Working. The ranking will appear here, and the networks can be read meanwhile."
        return Reply([html.P(waiting, className="instead")], pending=True)
    lists, scoring = visit.asks(Lists), visit.address.read(Scoring, "scorer")
    scored = ranking.rows.drop_nulls("score")
    if scored.is_empty() and ranking.listed.is_empty():
        raise LexidriftError(
            f"No word is in {scoring.min_sentences} sentences, from several places, in each period. "
            "The corpus is too small to rank."
        )
    least, most, step = plots.score_range(scored[ranking.measured].drop_nulls())
    props = {
        "agreement": {
            "children": [] if (labels := lists.labels) is None else agreement_panel(ranking.rows, labels)
        },
        "ranked": table.contents(ranking, visit.address.read(Listing)),
        "score-histogram": {"figure": plots.histogram(scored, ranking)},
        "score-scatter": {"figure": plots.against_frequency(scored, ranking)},
    }
    slider = {"min": least, "max": most, "step": step, "value": min(max(ranking.cut, least), most)}
    return Reply(_summary(ranking), props, data=slider)


def _summary(ranking: Ranking) -> list[Any]:
    thin = ranking.rows["score"].null_count() - ranking.names
    gaps = [f"{counted(thin, 'word')} without enough evidence or links"] * bool(thin)
    gaps += [counted(ranking.names, "name")] * bool(ranking.names)
    missing = f"No score: {' and '.join(gaps)}. " if gaps else ""
    listed = f"Listed: {counted(len(ranking.listed), 'word')}."
    return [
        html.H2(ranking.title),
        html.P(f"{ranking.verdict} {missing}{listed} Click a word for its network.", className="help"),
    ]


PANEL = Panel(
    "changes",
    _show,
    (*WHEN, *keys_of(Scoring, *SCORING), *keys_of(Training), "cut", *LISTING),
    result=_result,
)
