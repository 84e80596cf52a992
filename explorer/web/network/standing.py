"""The word's verdict, beside its graph."""

from dash import html

from explorer.change.verdict import verdict_on
from explorer.corpus.comparison import Judging
from explorer.corpus.sources import suggested_voice
from explorer.corpus.targets import resolve
from explorer.web.shared.actions import action_button
from explorer.web.shared.address import JUDGED, SUBJECT
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button


def _show(visit: Visit) -> Reply:
    corpus, judging, lines = visit.corpus, visit.address.read(Judging), list[html.P | html.Small]()
    verdicts = {
        target.label: verdict_on(corpus, target, judging)
        for target in (resolve(corpus, word) for word in visit.address.view.words)
    }
    for word, found in verdicts.items():
        small = html.Small(lines_button(found.figures, word), title=found.method) if found.figures else None
        lines.append(html.P([html.Strong(word), f" {found.words}", small]))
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
