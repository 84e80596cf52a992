"""The form for adding a corpus: a place to drop files, and the choices that a preview lets the user correct."""

import json
from typing import Any

from dash import Input, dcc, html

from explorer.corpus.lemmas import LANGUAGES
from explorer.ingest import limits
from explorer.ingest.inputs.readers import READERS
from explorer.web.shared.actions import action_button
from explorer.web.shared.figures import plot

UNITS = {
    "lemmas": "Lemmas (run, ran → run)",
    "forms": "Word forms as written",
    "lemmas-pos": "Lemmas with part of speech",
    "forms-pos": "Forms with part of speech",
}
SWITCHES = {
    "tokenised": "Already tokenised: one sentence a line",
    "reverse": "Put the groups in the opposite order",
}


def choice(name: str) -> str:
    return f"choice-{name}"


def language_options(suggested: str | None) -> dict[str, str]:
    found = LANGUAGES.get(suggested or "", "not recognised")
    return {"": f"Suggested: {found}"} | LANGUAGES | {"und": "Another language (word forms)"}


def _menu(name: str, label: str, options: Any, value: str = "") -> html.Fieldset:
    menu = dcc.Dropdown(options, value, id=choice(name), clearable=False, searchable=name == "language")
    return html.Fieldset([html.Legend(label), menu], className="control", id=f"field-{name}")


def _box(name: str, label: str, example: str = "") -> html.Label:
    typed = dcc.Input(id=choice(name), autoComplete="off", placeholder=example)
    return html.Label([label, typed], className="control", id=f"field-{name}")


def layout(outcome: html.Div) -> html.Section:
    most: dict[str, Any] = {
        "data-drop": "new",
        "data-most": limits.MAX_UPLOAD_BYTES,
        "data-choices": json.dumps(CHOICES),
    }
    kinds = ", ".join(
        dict.fromkeys(reader.name for reader in sorted(READERS, key=lambda each: each.name.isupper()))
    )
    drop = html.Div(
        id="drop",
        children=[
            html.P("Drop files, folders or archives here", className="invitation"),
            html.Div(
                [
                    action_button(f"Choose {what}", "pickFiles", what, className="quiet")
                    for what in ("files", "a folder")
                ]
            ),
            html.P(f"It reads {kinds}. Everything stays on this computer.", className="help"),
            html.P(
                "Dates can be in a column, a header or a name. Without dates, each file or folder is a period.",
                className="help",
            ),
            html.Div(id="upload-status", className="upload-status", role="status"),
        ],
        **most,
    )
    switches: Any = SWITCHES
    stop_list = dcc.Textarea(id=choice("stop_list"), rows=8, spellCheck=False)
    form = html.Div(
        className="choices",
        children=[
            _box("name", "Name"),
            _menu("text_column", "Text column", {"": "Guess"}),
            _menu("periods", "Periods come from", {"": "Guess"}),
            _box("name_fields", "Fields in file names", "country_session_year"),
            _box("encoding", "Encoding", "Detected"),
            _menu("language", "Language", language_options(None)),
            _menu("unit", "Count", UNITS, "lemmas"),
            dcc.Checklist(switches, [], id=choice("switches"), className="control"),
            html.Details(
                [
                    html.Summary("Stop list"),
                    html.Label([html.Small("Words left out of networks"), stop_list]),
                ],
                className="control",
            ),
            action_button("Build the corpus", "build", className="primary"),
            action_button("Start again", "discardDraft", className="quiet"),
        ],
    )
    seen = html.Div(
        [
            html.Div(id="preview-summary", role="status"),
            plot("preview-timeline", height=130),
            html.Div(id="preview"),
        ],
        className="seen",
    )
    return html.Section(
        className="adding",
        children=[
            html.H2("Add a corpus"),
            drop,
            html.Div([form, seen], id="draft", hidden=True),
            outcome,
        ],
    )


#: What each control shows at first.
CHOICES = {
    "name": "",
    "text_column": "",
    "periods": "",
    "name_fields": "",
    "encoding": "",
    "language": "",
    "unit": "lemmas",
    "switches": [],
    "stop_list": "",
}
WATCHED = [Input(choice(name), "value") for name in CHOICES]
