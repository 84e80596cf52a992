"""The second step: lines to tag, with those first that teach the model most."""

from typing import Any

import numpy as np
from dash import html

from explorer.reading.concordance import citation
from explorer.reading.senses.model import Senses
from explorer.reading.senses.scheme import UNSURE
from explorer.web.reading.parts import heading
from explorer.web.reading.senses.parts import KEYS, chip, sense_buttons, senses_of, steps, use_text
from explorer.web.shared.actions import action_button, menu
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.web.shared.quotes import paged
from explorer.wording import counted

_OFFERED, _PAGE_SIZE = 8, 20
_TAGGED = "tagged"
_HELP = "A number key tags the marked line, or all that are ticked. ↑ and ↓ move, and x ticks."


def _show(visit: Visit) -> Reply:
    senses, place = senses_of(visit), visit.address.place
    choices = {"": "Those that teach the model most", UNSURE: "Unsure", _TAGGED: "Tagged"}
    choices |= {senses.address(number): f"Guessed: {name}" for number, name in enumerate(senses.names)}
    chosen = place.lines if place.lines in choices else ""
    places, turning = paged(_lines(senses, chosen), place.page, _PAGE_SIZE, lambda page: {"page": page})
    counts = f"{counted(len(senses.own_tags), 'use')} tagged, {np.count_nonzero(senses.numbers < 0):,} unsure"
    controls = [
        menu("Show", "lines", choices, chosen),
        action_button("Tick all", "tickAll", className="link"),
        html.P(_HELP, className="help"),
        html.Div(turning if chosen else None, className="pager"),
    ]
    listing = (
        html.Ol([_line(senses, each) for each in places], className="uses")
        if places
        else html.P("There are none.", className="note")
    )
    return Reply(
        [
            heading(visit, f"The senses of “{senses.uses.target.label}”", {}),
            steps(visit),
            html.Div(
                [sense_buttons(senses, blind=False), html.Span(counts, role="status")],
                className="tagging-bar",
            ),
            html.Div(controls, className="filters"),
            listing,
        ]
    )


def _lines(senses: Senses, chosen: str) -> np.ndarray:
    """A sense's guesses have the least certain first, since the mistakes are among those."""
    if not chosen:
        return senses.next_to_tag(_OFFERED)
    tagged = np.array([*senses.own_tags], np.int64)
    if chosen == _TAGGED:
        return tagged[::-1]
    places = np.setdiff1d(np.flatnonzero(senses.numbers == senses.number_of(chosen)), tagged)
    return places[np.argsort(senses.margins[places], kind="stable")]


def _line(senses: Senses, place: int) -> html.Li:
    identity = senses.uses.identity(place)
    ticked: dict[str, Any] = {"role": "checkbox", "aria-checked": "false", "aria-label": "Tick this line"}
    data: dict[str, Any] = {"data-use": identity}
    source = html.Small(citation(senses.uses.corpus, int(senses.uses.sentences[place])))
    text = html.Blockquote([*use_text(senses, place), " ", source], dir="auto")
    return html.Li([html.Button(className="tick", **ticked), text, chip(senses, place)], key=identity, **data)


PANEL = Panel("senses-tagging", _show, (*KEYS, "lines", "page"), ("tab", "senses-tagging"))
