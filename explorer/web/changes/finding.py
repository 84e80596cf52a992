"""The open row of the ranking, and the reader's review of it."""

from dataclasses import dataclass
from typing import Any

from dash import html

from explorer.change.finding import Finding, finding_in
from explorer.change.scoring import REVIEWS
from explorer.errors import LexidriftError
from explorer.network.ego import side_of
from explorer.notebook.entries import reviewed
from explorer.web.changes.scoring import RANKED, ranking_of, scores_at_hand
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import quote

_VERBS = {"confirmed": "Confirm", "dismissed": "Dismiss"}


def _finding(visit: Visit, word: str | None) -> Finding | None:
    """The row of `word` or, if the ranking has none, the first that is listed."""
    if (scores := scores_at_hand(visit)) is None:
        return None
    ranking = ranking_of(visit, scores)
    if word is None or word not in ranking.rows["word"]:
        word = next(iter(ranking.listed.drop_nulls("score")["word"]), None)
    return None if word is None else finding_in(visit.corpus, ranking, word)


def _show(visit: Visit) -> Reply:
    if (found := _finding(visit, visit.address.place.row)) is None:
        return Reply([])
    sides: list[Any] = []
    for place, (period, words, sentence) in enumerate(
        zip(found.periods, found.company, found.sentences, strict=False)
    ):
        heading = html.H3([period.label, html.Small(words, dir="auto")], className=side_of(place, 2))
        sides += [heading, quote(visit.corpus, sentence, [found.target], opens_word=True)]
    buttons = []
    for decision, label in REVIEWS.items():
        is_given = found.review == decision
        pressed: dict[str, Any] = {"aria-pressed": str(is_given).lower()}
        wanted = {"word": found.word, "decision": "" if is_given else decision}
        buttons.append(
            action_button(
                label if is_given else _VERBS[decision], "review", wanted, className="quiet", **pressed
            )
        )
    tools = html.Div(buttons, className="tools-row") if sides else None
    return Reply([html.H2(found.title), html.P(found.verdict, className="help"), tools, *sides])


@dataclass(frozen=True)
class _Review:
    word: str
    #: Empty takes a review back.
    decision: str
    address: str = ""


def _review(visit: Visit) -> Reply:
    """The entry to keep, and those of the other decisions, which go to the bin."""
    wanted = visit.asks(_Review)
    if not (found := _finding(visit, wanted.word)) or found.word != wanted.word:
        raise LexidriftError("That row is no longer in the ranking, so nothing was kept. Reload the page.")
    entries = {decision: reviewed(visit.corpus, found, decision, wanted.address) for decision in REVIEWS}
    kept = entries.pop(wanted.decision, None)
    return Reply(data={"kept": kept, "binned": [each.id for each in entries.values()]})


PANEL = Panel("finding", _show, (*RANKED, "row"))
REVIEW = Panel("review", _review)
