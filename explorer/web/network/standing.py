"""The word's score in plain words, beside its graph."""

from dash import html

from explorer.change.standing import standing
from explorer.corpus.periods import timeline
from explorer.corpus.targets import resolve
from explorer.web.shared.address import SUBJECT
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import lines_button


def _show(visit: Visit) -> Reply:
    corpus, view, lines = visit.corpus, visit.address.view, []
    for target in (resolve(corpus, word) for word in view.words):
        found = standing(corpus, timeline(corpus).ends(view.when), target)
        figures = found.figures and "Change score {:.2f} (95% interval {:.2f} to {:.2f})".format(
            *found.figures
        )
        small = figures and html.Small(lines_button(figures, target.label))
        lines.append(html.P([html.Strong(target.label), f" {found.verdict}", small]))
    return Reply(lines)


PANEL = Panel("standing", _show, SUBJECT)
