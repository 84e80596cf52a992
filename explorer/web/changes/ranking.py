"""The ranking: its summary, table and plots."""

from dataclasses import dataclass
from typing import Any

from dash import html

from explorer.change.ranking import Ranking
from explorer.change.scores import UNREAD
from explorer.change.scoring import Listing
from explorer.change.uses.encoded import read_with
from explorer.corpus.comparison import COMPANY
from explorer.errors import BusyError, LexidriftError
from explorer.web.changes import plots, table
from explorer.web.changes.agreement import agreement_panel
from explorer.web.changes.scoring import (
    MOST_ROWS,
    RANKED,
    READING_TAKES,
    Lists,
    ranking_of,
    reading_label,
    scores_at_hand,
    scores_of,
)
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Asking, Panel, Reply, Visit
from explorer.wording import counted


@dataclass(frozen=True)
class _Seen:
    #: Which unfinished ranking the page has, so that it is not sent again.
    seen: str = ""


def _result(visit: Visit) -> Ranking:
    if (scores := scores_of(visit)) is None:
        raise BusyError
    return ranking_of(visit, scores)


def _show(visit: Visit) -> Reply:
    finished = scores_of(visit)
    if (scores := finished or scores_at_hand(visit)) is None:
        waiting = "Working. The ranking will appear here, and the networks can be read meanwhile."
        return Reply([html.P(waiting, className="instead")], data={"seen": ""}, pending=True)
    seen = (
        ""
        if finished
        else f"{scores.rows['score'].count()} {hash(scores.targets)} {visit.asks(Asking).query}"
    )
    if seen and seen == visit.asks(_Seen).seen:
        return Reply(pending=True)
    ranking = ranking_of(visit, scores)
    lists, scoring = visit.asks(Lists), scores.scoring
    scored = ranking.rows.drop_nulls("score")
    if finished and scored.is_empty() and ranking.listed.is_empty():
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
    summary = _summary(ranking) if finished else _unfinished(ranking)
    if visit.is_owner and scoring.scorer == COMPANY and not read_with(visit.corpus):
        button = action_button(reading_label(), "readInContext", className="quiet", title=READING_TAKES)
        summary.append(
            html.P(
                ["A new subject changes a word's company too. To tell that from a new meaning: ", button],
                className="help offer",
            )
        )
    data = {"slider": slider, "method": scoring.scorer, "seen": seen}
    return Reply(summary, props, data, pending=not finished)


def _unfinished(ranking: Ranking) -> list[Any]:
    waiting = (ranking.rows["reason"] == UNREAD).sum()
    said = f"Still to read: {counted(int(waiting), 'word')}, the likeliest first. {ranking.method}"
    return [html.H2(f"So far, {ranking.title}"), html.P(said, className="help")]


def _summary(ranking: Ranking) -> list[Any]:
    thin = ranking.rows["score"].null_count() - ranking.names
    gaps = [f"{counted(thin, 'word')} without enough evidence or links"] * bool(thin)
    gaps += [counted(ranking.names, "name")] * bool(ranking.names)
    missing = f"No score: {' and '.join(gaps)}. " if gaps else ""
    listed = (
        f"Listed: {'the first ' * (len(ranking.listed) == MOST_ROWS)}{counted(len(ranking.listed), 'word')}."
    )
    return [
        html.H2(ranking.title),
        html.P(
            f"{ranking.verdict} {missing}{listed} Click a row for its sentences, or a word for its network.",
            className="help",
        ),
    ]


PANEL = Panel("changes", _show, RANKED, result=_result)
