"""Buttons and menus that the page's scripts act on, with no callback of their own."""

import json
from collections.abc import Mapping
from typing import Any

from dash import dcc, html

from explorer.settings import Setting

TABLES = {"csv": "CSV", "xlsx": "Excel"}
CHARTS = {"svg": "SVG", "png": "PNG", **TABLES}


def action_button(children: Any, action: str, argument: Any = None, **properties: Any) -> html.Button:
    attributes: dict[str, Any] = {"data-action": action, "data-argument": json.dumps(argument)}
    return html.Button(children, type="button", **attributes, **properties)


def word_button(word: str) -> html.Button:
    return action_button(word, "change", {"word": [word]}, className="word-link", dir="auto")


def export_buttons(what: str, formats: Mapping[str, str] = TABLES) -> html.Div:
    buttons = [
        action_button(label, "export", {"what": what, "format": kind}, className="link")
        for kind, label in formats.items()
    ]
    if printed := [kind for kind in formats if kind in TABLES] or list(formats):
        buttons.append(
            action_button("Command", "showCommand", {"what": what, "format": printed[0]}, className="link")
        )
    return html.Div(buttons, className="tools-row exports")


def menu(label: str, key: str, options: Mapping[str, str], chosen: str) -> html.Label:
    """A menu whose choice goes into the address under `key`. React draws it afresh only if its own key changes."""
    items = [html.Option(text, value=value, selected=value == chosen) for value, text in options.items()]
    return html.Label([label, html.Select(items, name=key)], key=f"{label}={chosen}")


def box(label: str, key: str, text: str, **properties: Any) -> html.Label:
    """A box whose text goes into the address under `key`, on Enter."""
    return html.Label([label, dcc.Input(text, name=key, **properties)], key=f"{label}={text}")


def labelled(setting: Setting, *control: Any, hidden: bool = False) -> html.Fieldset:
    heading = html.Legend([setting.label, html.Small(setting.term)])
    children = [heading, html.P(setting.help, className="help"), *control]
    return html.Fieldset(children, className=f"control control-{setting.option}", hidden=hidden)
