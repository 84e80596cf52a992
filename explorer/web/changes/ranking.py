"""The ranking: its summary, table and plots."""

from typing import Any

from dash import html

from explorer.change.embeddings.training import Training
from explorer.change.ranking import Ranking
from explorer.change.scorers import SCORERS
from explorer.change.scoring import Scoring
from explorer.errors import BusyError, LexidriftError
from explorer.web.changes import plots, table
from explorer.web.changes.agreement import agreement_panel
from explorer.web.changes.scoring import Lists, ranking_of
from explorer.web.shared.address import SCORING, WHEN, keys_of
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.wording import counted

_MOST_UNSCORED = 20_000


def _result(visit: Visit) -> Ranking:
    if (ranking := ranking_of(visit)) is None:
        raise BusyError
    return ranking


def _show(visit: Visit) -> Reply:
    if (ranking := ranking_of(visit)) is None:
        waiting = "Working. The ranking will appear here, and the networks can be read meanwhile."
        return Reply([html.P(waiting, className="instead")], pending=True)
    lists, scoring = visit.asks(Lists), visit.address.read(Scoring, "scorer")
    scored, everything = ranking.rows.drop_nulls("score"), lists.words or visit.address.place.unscored
    if scored.is_empty() and not everything:
        raise LexidriftError(
            f"No word is in {scoring.min_sentences} sentences, from several places, in each period. "
            "The corpus is too small to rank."
        )
    listed = ranking.rows.head(len(scored) + _MOST_UNSCORED) if everything else scored
    least, most, step = plots.score_range(scored["score"])
    props = {
        "agreement": {
            "children": [] if (labels := lists.labels) is None else agreement_panel(ranking.rows, labels)
        },
        "ranked": table.contents(listed, SCORERS[scoring.scorer]),
        "score-histogram": {"figure": plots.histogram(scored, ranking.cut)},
        "score-scatter": {"figure": plots.against_frequency(scored, ranking.cut)},
    }
    slider = {"min": least, "max": most, "step": step, "value": min(max(ranking.cut, least), most)}
    return Reply(_summary(ranking, len(ranking.rows) - len(listed)), props, data=slider)


def _summary(ranking: Ranking, unlisted: int) -> list[Any]:
    thin = ranking.rows["score"].null_count() - ranking.names
    gaps = [f"{counted(thin, 'word')} without enough evidence or links"] * bool(thin)
    gaps += [counted(ranking.names, "name")] * bool(ranking.names)
    missing = (
        f"No score: {' and '.join(gaps)}{f' ({unlisted:,} not listed)' if unlisted else ''}. " if gaps else ""
    )
    return [
        html.H2(ranking.title),
        html.P(f"{ranking.verdict} {missing}Click a word for its network.", className="help"),
    ]


PANEL = Panel(
    "changes",
    _show,
    (*WHEN, *keys_of(Scoring, *SCORING), *keys_of(Training), "cut", "unscored"),
    result=_result,
)
