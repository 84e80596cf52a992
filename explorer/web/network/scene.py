"""All that one redraw needs, from the view that the page asks for and what it has on screen."""

import re
from dataclasses import dataclass, field
from typing import Any

from explorer.corpus.filters import Choice
from explorer.corpus.sources import holdings
from explorer.drawing.picture import Picture, Seen, picture_of
from explorer.errors import LexidriftError, UnknownWordError
from explorer.network.ego import ego_graph
from explorer.network.notes import notes_on
from explorer.network.table import neighbour_rows
from explorer.web.network.elements import elements
from explorer.web.shared.address import DRAWN, KEYS
from explorer.web.shared.panel import Fix, Panel, RefusalError, Reply, Visit
from explorer.web.shared.typed import as_typed

# For the neighbour table, whose pPMI columns already show the other measures.
_HEADINGS = {"logdice": "logDice", "llr": "G²", "npmi": "NPMI", "tscore": "t-score"}


@dataclass(frozen=True)
class _Canvas:
    #: In pixels.
    frame: tuple[float, float] = (900, 640)
    memory: dict[str, Seen] = field(default_factory=dict)
    #: The page has no view to fall back on, so a faulty address is mended, and not refused.
    mend: bool = False


def _picture(visit: Visit) -> Picture:
    canvas = visit.asks(_Canvas)
    width, height = (min(max(side, 200), 8_000) for side in canvas.frame)
    return picture_of(ego_graph(visit.corpus, visit.address.view), (width, height), canvas.memory)


def _refusal(error: LexidriftError, words: tuple[str, ...]) -> RefusalError:
    if not isinstance(error, UnknownWordError):
        return RefusalError(str(error))
    if not error.suggestions:
        is_phrase = re.fullmatch(r"\w+( \w+)+", error.word)
        return RefusalError(
            str(error), *[Fix("Look at its words apart", {"word": error.word.split()})] * bool(is_phrase)
        )
    fixes = (
        Fix(near, {"word": [word.replace(error.word, near) for word in words]}) for near in error.suggestions
    )
    return RefusalError(f"{error.cause} Did you mean", *fixes)


def _compose(visit: Visit) -> Reply:
    address, asked = visit.address, visit.address.words
    mend = visit.asks(_Canvas).mend
    problems = [_refusal(error, asked) for error in address.mend(KEYS if mend else DRAWN)]
    if problems and not mend:
        raise problems[0]
    corpus, picture = visit.corpus, _picture(visit)
    ego, words = picture.ego, picture.graph.graph["words"]
    typed = [as_typed(corpus, word) for word in words]
    colours = {word: picture.looks[node]["colour"] for node, word in ego.graph.nodes(data="word")}
    scene: dict[str, Any] = {
        "address": address.given | {"word": typed},
        "problems": [{"text": str(each), "fixes": each.fixes} for each in problems],
        "elements": elements(picture),
        "words": words,
        "periods": [
            {
                "label": each.label,
                "description": each.description,
                "choice": Choice.read(each.description),
                "holds": holdings(corpus, each),
            }
            for each in ego.periods
        ],
        "subcorpus": corpus.filters,
        "ownPeriods": bool(ego.view.periods),
        "sides": ego.sides,
        "settings": ego.view.keywords(),
        "measure": _HEADINGS.get(ego.view.measure),
        "notes": [
            {"text": note.text, "fixes": [Fix(note.remedy, note.changes)] if note.remedy else []}
            for note in notes_on(corpus, ego)
        ],
        "legend": picture.legend(),
        "rows": [row | {"colour": colours[row["word"]]} for row in neighbour_rows(ego)],
    }
    return Reply(data=scene)


PANEL = Panel("scene", _compose, result=_picture)
