"""The controls of the Changes view: the scorer, the rule, a target list and gold labels."""

from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, dcc, html

from explorer.change.scoring import Scoring, Training
from explorer.settings import settings_of
from explorer.web.network.controls import labelled

_SCORING = settings_of(Scoring)
_MOST_GOLD_BYTES = 5_000_000


def layout() -> html.Div:
    methods: Any = dict(_SCORING["method"].choices)
    # The cut-off is set on the histogram, so the menu leaves that rule out.
    rules: Any = {name: label for name, label in _SCORING["rule"].choices.items() if name != "threshold"}
    extras: Any = {"names": "Rank names too", "unscored": "List words with no score"}
    menu: dict[str, Any] = {"clearable": False, "searchable": False}
    return html.Div(
        className="for-changes",
        children=[
            labelled(
                _SCORING["method"], dcc.Dropdown(methods, "network", id="method", maxHeight=300, **menu)
            ),
            labelled(
                _SCORING["rule"], dcc.Dropdown({"": "The scorer's default"} | rules, "", id="rule", **menu)
            ),
            dcc.Checklist(extras, [], id="extras", className="control"),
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
                    html.P("A word and a number on each line.", className="help"),
                ],
            ),
            html.Details(
                [html.Summary("Embedding settings"), *map(_number, settings_of(Training))],
                className="control",
            ),
        ],
    )


def _number(name: str) -> html.Label:
    setting = settings_of(Training)[name]
    box = dcc.Input(
        setting.default, "number", id={"training": name}, min=setting.least, step=1, debounce=True
    )
    return html.Label([setting.label, box], title=setting.help, className="number")


def register(app: Dash) -> None:
    app.clientside_callback(
        ClientsideFunction("lexidrift", "scoringChanged"),
        [Input(name, "value") for name in ("method", "rule", "extras", "targets", {"training": ALL})],
        Input("gold", "contents"),
        Input("gold", "filename"),
    )
