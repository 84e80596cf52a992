"""Buttons and menus that the page's scripts act on, with no callback of their own."""

import json
from collections.abc import Mapping
from typing import Any

from dash import html

TABLES = {"csv": "CSV", "xlsx": "Excel", "command": "Command"}
CHARTS = {"svg": "SVG", "png": "PNG", **TABLES}


def action_button(children: Any, action: str, argument: Any = None, **properties: Any) -> html.Button:
    attributes: dict[str, Any] = {"data-action": action, "data-argument": json.dumps(argument)}
    return html.Button(children, type="button", **attributes, **properties)


def word_button(word: str) -> html.Button:
    return action_button(word, "change", {"word": [word]}, className="word-link", dir="auto")


def drawer(*content: Any) -> list[Any]:
    """The inside of a panel that opens under the neighbour table."""
    return [
        action_button("×", "choose", None, className="close", title="Close (Esc)"),
        html.Div(list(content), tabIndex=0),
    ]


def export_buttons(what: str, formats: Mapping[str, str] = TABLES) -> html.Div:
    buttons = [
        action_button(label, "export", {"what": what, "format": kind}, className="link")
        for kind, label in formats.items()
    ]
    return html.Div(buttons, className="tools-row exports")


def menu(label: str, name: str, options: Mapping[Any, str], chosen: Any) -> html.Label:
    """A menu whose choice goes into the URL under `name`. assets/study.js shows `chosen`, and listens."""
    data: dict[str, Any] = {"data-chosen": "" if chosen is None else str(chosen)}
    items = [html.Option(text, value=str(value)) for value, text in options.items()]
    return html.Label([label, html.Select(items, name=name, **data)])
