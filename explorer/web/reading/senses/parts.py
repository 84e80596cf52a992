"""What the steps of the workbench share."""

from dataclasses import replace
from typing import Any

from dash import html

from explorer.corpus.comparison import Judging
from explorer.drawing import theme
from explorer.reading.senses.model import READER, Senses, find_senses
from explorer.reading.senses.scheme import UNCLEAR
from explorer.reading.senses.shares import Shares, find_shares
from explorer.reading.settings import Sensing, Sharing
from explorer.reading.trace import lens_of
from explorer.settings import settings_of
from explorer.web.reading.parts import READ, own_senses
from explorer.web.shared.actions import action_button
from explorer.web.shared.address import JUDGED
from explorer.web.shared.panel import Visit

KEYS = (*READ, "senses", *JUDGED)
STEPS = {
    "senses": "Name the senses",
    "senses-tagging": "Correct the model",
    "senses-sample": "Tag a sample",
    "senses-shares": "Shares",
}
_KEYED = 9


def senses_of(visit: Visit) -> Senses:
    sensing, scheme = own_senses(visit, visit.address.read(Sensing))
    return find_senses(
        visit.corpus, visit.address.target, sensing.senses, scheme, lens_of(visit.corpus, sensing)
    )


def shares_of(visit: Visit, *, slices: bool = False) -> Shares:
    sharing, scheme = own_senses(visit, visit.address.read(Sharing, *settings_of(Judging), "senses"))
    return find_shares(
        visit.corpus, visit.address.target, replace(sharing, slices=slices and not sharing.periods), scheme
    )


def steps(visit: Visit) -> html.Nav:
    def marks(tab: str) -> dict[str, Any]:
        return {"aria-current": "step"} if tab == visit.name else {}

    named: dict[str, Any] = {"aria-label": "Steps"}
    buttons = [
        action_button(label, "change", {"tab": tab, "page": None}, **marks(tab))
        for tab, label in STEPS.items()
    ]
    return html.Nav(
        [*buttons, action_button("Undo", "undoSenses", className="link undo", title="Ctrl+Z")],
        className="steps",
        **named,
    )


def swatch(number: int) -> dict[str, str]:
    return {"--swatch": theme.community_colour(number)}


def chip(senses: Senses, place: int) -> html.Span:
    """A tag is filled and ticked, and a guess is in italics with a question mark, so colour is never the only cue."""
    name, by = senses.label(place)
    text, kind, title = (
        (f"✓ {name}", "tagged", "You tagged this")
        if by == READER
        else (f"{name}?", "guessed", "The model's guess")
    )
    return html.Span(
        html.Bdi(text),
        className=f"chip {kind}",
        title=f"{title}: {name}",
        style=swatch(senses.numbers[place]),
    )


def sense_buttons(senses: Senses, *, blind: bool) -> html.Div:
    """assets/reading/senses.mjs presses the one whose key is typed."""

    def button(key: str, label: str, sense: str, number: int = -1, title: str = "") -> html.Button:
        keyed: dict[str, Any] = {"aria-keyshortcuts": key} if key else {}
        children = [html.Kbd(key) if key else None, html.Bdi(label)]
        return action_button(
            children,
            "tagUses",
            {"sense": sense, "blind": blind},
            style=swatch(number),
            title=title or label,
            **keyed,
        )

    buttons = [
        button(str(number + 1) * (number < _KEYED), name, sense.key, number, sense.definition)
        for number, (name, sense) in enumerate(zip(senses.names, senses.scheme.senses, strict=True))
    ]
    adding = action_button("+ Add a sense", "editSense", {}, className="link")
    untag = [] if blind else [button("-", "Take the tag off", "")]
    return html.Div(
        [*buttons, button("0", UNCLEAR.capitalize(), UNCLEAR), *untag, adding], className="sense-buttons"
    )


def use_text(senses: Senses, place: int) -> list[Any]:
    left, word, right = senses.uses.parts(place)
    return [left, html.Mark(word), right]
