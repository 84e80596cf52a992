"""Buttons that assets/view.js acts on, with no callback of their own."""

import json
from typing import Any

from dash import html


def action_button(children: Any, action: str, argument: Any = None, **properties: Any) -> html.Button:
    attributes: dict[str, Any] = {"data-action": action, "data-argument": json.dumps(argument)}
    return html.Button(children, type="button", **attributes, **properties)


def word_button(word: str) -> html.Button:
    return action_button(word, "change", {"word": [word]}, className="word-link", dir="auto")
