"""What happened to the word, in a sentence, with a quotation from each period."""

from typing import Any

from dash import html

from explorer.change.finding import glimpse_of
from explorer.change.verdict import verdict_on
from explorer.corpus.comparison import Judging
from explorer.corpus.sources import suggested_voice
from explorer.corpus.targets import Target, resolve
from explorer.network.view import PERIOD_NAMES
from explorer.web.shared.actions import action_button
from explorer.web.shared.address import JUDGED, SUBJECT
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button, quote

_SCALE = "0 is the same use in both periods, and 1 is nothing in common."


def _quotations(visit: Visit, target: Target, judging: Judging, has_changed: bool) -> list[html.Div]:
    found, periods = glimpse_of(visit.corpus, target, judging), visit.address.periods
    return [
        html.Div(
            [
                html.H3(
                    [
                        period.label,
                        html.Small(f"beside {words}", dir="auto") if words and has_changed else None,
                    ]
                ),
                quote(visit.corpus, sentence, [target]),
            ],
            className=f"glimpse {side}",
        )
        for side, period, words, sentence in zip(
            PERIOD_NAMES, (periods[0], periods[-1]), found.company, found.sentences, strict=True
        )
        if sentence is not None
    ]


def _show(visit: Visit) -> Reply:
    corpus, judging, lines = visit.corpus, visit.address.read(Judging), list[Any]()
    verdicts = {
        target: verdict_on(corpus, target, judging)
        for target in (resolve(corpus, word) for word in visit.address.view.words)
    }
    for target, found in verdicts.items():
        lines.append(
            html.P(
                [html.Strong(target.label), f" {found.words}"],
            )
        )
        lines += _quotations(visit, target, judging, found.changed) if len(verdicts) == 1 else []
        if found.figures:
            lines.append(
                html.Small(lines_button(found.figures, target.label), title=f"{_SCALE} {found.method}")
            )
    if judging.voice:
        undo = action_button("Count documents", "change", {"voice": None}, className="link")
        lines.append(html.Small([f"Each {judging.voice} counts as one source. ", undo]))
    elif any(found.leans for found in verdicts.values()) and (field := suggested_voice(corpus)):
        offer = action_button(
            f"Count each {field} as one source", "change", {"voice": field}, className="link"
        )
        lines.append(html.Small(offer))
    return Reply(lines)


PANEL = Panel("standing", _show, (*SUBJECT, *JUDGED))
