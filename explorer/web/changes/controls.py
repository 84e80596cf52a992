"""The controls of the Changes view: the scorer, the rule, a target list and gold labels."""

import json
from typing import Any

from dash import Input, dcc, html

from explorer.change.embeddings.training import Training
from explorer.change.scoring import KINDS, SHOWN, Scoring
from explorer.corpus.sources import suggested_voice
from explorer.corpus.store import Corpus
from explorer.settings import Setting, settings_of
from explorer.web.shared.actions import labelled
from explorer.web.shared.address import KEYS, SCORING, keys_of

_MOST_GOLD_BYTES = 2_000_000
_KEYS = (*keys_of(Scoring, *SCORING), "show", "looks_like", "find", *keys_of(Training))
WATCHED = [*(Input(key, "value") for key in (*_KEYS, "targets")), Input("gold", "contents")]


def layout(corpus: Corpus) -> html.Div:
    scorer, rule = (settings_of(Scoring)[name] for name in ("scorer", "rule"))
    scorers: Any = dict(scorer.choices)
    kinds: Any = {"": "Anything"} | {kind: label.capitalize() for kind, label in KINDS.items()}
    # The cut-off is set on the histogram, so the menu leaves that rule out.
    rules: Any = {
        "" if name == "test" else name: label for name, label in rule.choices.items() if name != "threshold"
    }
    shown: Any = {"": "The usual words"} | SHOWN
    voices: Any = {"": "Each document"} | {
        column.name: f"Each {column.name}" + " (suggested)" * (column.name == suggested_voice(corpus))
        for column in corpus.metadata
        if 1 < column.n_unique() < len(column)
    }
    menu: dict[str, Any] = {"clearable": False, "searchable": False}
    # What each control shows while the address does not have its key.
    usual: dict[str, object] = {
        key: [] if KEYS[key].kind is bool else KEYS[key].default or "" for key in _KEYS
    }
    usual["show"] = ""  # It depends on whether there is a list.
    del usual["method"]  # And this on whether the corpus has been read, so the ranking says which it used.
    data: dict[str, Any] = {"data-defaults": json.dumps(usual)}
    return html.Div(
        id="scoring",
        **data,
        children=[
            labelled(scorer, dcc.Dropdown(scorers, scorer.default, id=scorer.option, maxHeight=300, **menu)),
            labelled(rule, dcc.Dropdown(rules, "", id=rule.option, **menu)),
            labelled(KEYS["voice"], dcc.Dropdown(voices, "", id="voice", **menu), hidden=len(voices) < 2),
            html.Div(_switch(KEYS["names"]), className="control"),
            labelled(KEYS["show"], dcc.Dropdown(shown, "", id="show", **menu)),
            labelled(KEYS["looks_like"], dcc.Dropdown(kinds, "", id="looks_like", maxHeight=300, **menu)),
            html.Div(
                className="control",
                children=[
                    html.Label(["Only these words", html.Small("targets")], htmlFor="targets"),
                    dcc.Textarea(
                        id="targets", placeholder="Paste a list, one word a line", rows=4, spellCheck=False
                    ),
                ],
            ),
            html.Div(
                className="control",
                children=[
                    html.Label(["Check the scores", html.Small("gold labels")]),
                    dcc.Upload(
                        html.Button("Choose or drop files", className="drop"),
                        id="gold",
                        multiple=True,
                        max_size=_MOST_GOLD_BYTES,
                    ),
                    html.Ul(id="gold-files"),
                    html.P("A word and a number on each line, in files of up to 2 MB.", className="help"),
                ],
            ),
            html.Details(
                [html.Summary("Embedding settings"), *map(_number, settings_of(Training).values())],
                className="control",
            ),
        ],
    )


def _switch(setting: Setting) -> dcc.Checklist:
    options: Any = {"1": setting.label}
    return dcc.Checklist(options, [], id=setting.option)


def _number(setting: Setting) -> html.Label:
    box = dcc.Input(setting.default, "number", id=setting.option, min=setting.least, step=1, debounce=True)
    return html.Label([setting.label, box], title=setting.help, className="number")
