"""Adding a corpus: drop, preview, build."""

import re
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import plotly.graph_objects as go
from dash import Dash, Input, ctx, html, set_props

from explorer.api import corpora as api
from explorer.corpus.library import checked_name
from explorer.errors import LexidriftError
from explorer.ingest.inputs.dating import FILE, FILE_NAME, FOLDER, FOLDER_NAME
from explorer.ingest.preview import Preview, Sample
from explorer.ingest.recipe import Recipe
from explorer.ingest.text.stopwords import default_list, function_words, listed_languages, parse_stop_list
from explorer.web.corpora.drafts import Draft
from explorer.web.corpora.form import UNITS, choice, language_options
from explorer.web.corpora.report import findings, report_view
from explorer.web.serving.audience import Workshop
from explorer.web.shared.actions import action_button
from explorer.web.shared.activity import awaited
from explorer.web.shared.figures import plain, styled
from explorer.wording import counted

# Previews and builds take turns, since they share a draft's unpacked files.
_TITLE = "Adding a corpus"
_ONE_PERIOD = "They are all in one period, so nothing could be compared. Choose where periods come from."
_ON_THE_PAGE = {
    "text": "under “Text column”",
    "date": "under “Periods come from”",
    "group": "under “Periods come from”",
}


def register(app: Dash, workshop: Workshop) -> None:
    @app.callback(Input("draft-request", "data"), Input("job-ended", "data"), prevent_initial_call=True)
    def advance(request: dict[str, Any] | None, _: int) -> None:
        draft = workshop.drafts.get(request["draft"]) if request else None
        if not request or not draft:
            return _show(dropping=True)
        go_ahead = bool(request["go"]) and ctx.triggered_id != "job-ended"
        try:
            recipe = _recipe(request["choices"])
            if go_ahead and request["build"] and not (draft.build and not draft.build.failure):
                name = checked_name(request["name"] or draft.default_name)
                work = partial(draft.make, replace(recipe, name=name), workshop.library.new_folder(name))
                draft.build = awaited(workshop.jobs, (draft, request["go"]), _TITLE, work, retry=True)
            if draft.build and not draft.build.failure:
                return _show(outcome=_outcome(draft))
            failure = f"The build did not finish. {draft.build.failure}" if draft.build else None
            return _preview(workshop, draft, recipe, request, failure, retry=go_ahead)
        except LexidriftError as error:
            return _show(drafting=True, outcome=[html.P(str(error), className="note")])


def _recipe(choices: dict[str, Any]) -> Recipe:
    kind, _, source = (choices["periods"] or "").partition(":")
    unit = choices["unit"] or ""
    listed = None if choices["stop_list"] is None else parse_stop_list(choices["stop_list"])
    return Recipe(
        language=choices["language"] or None,
        tokenised="tokenised" in choices["switches"],
        reverse="reverse" in choices["switches"],
        lemmatise=not unit.startswith("forms"),
        pos=unit.endswith("pos"),
        # A shipped list that was not edited is no choice, and follows the language.
        stop_list=None if listed in [*map(function_words, listed_languages())] else listed,
        text_column=choices["text_column"] or None,
        date_column=source if kind == "date" else None,
        group_by=source if kind == "group" else None,
    )


def _show(*, dropping: bool = False, drafting: bool = False, outcome: list[Any] | None = None) -> None:
    set_props("drop", {"hidden": not dropping})
    set_props("draft", {"hidden": not drafting})
    set_props("outcome", {"children": outcome or []})


def _outcome(draft: Draft) -> list[Any]:
    assert draft.build
    if not draft.build.finished.is_set():
        return [html.P("Building. You can go on reading, or reload the page, while it runs.")]
    again = action_button("Add another", "discardDraft", className="quiet")
    if not draft.build.result.exists():
        return [again]
    corpus = api.open_corpus(draft.build.result)
    opening = html.A("Open it", href=f"/corpus/{corpus.folder.name}/", className="primary")
    return [html.H3(f"{corpus.manifest.name} is ready"), report_view(api.report(corpus)), opening, again]


def _preview(
    workshop: Workshop,
    draft: Draft,
    recipe: Recipe,
    request: dict[str, Any],
    failure: str | None,
    *,
    retry: bool,
) -> None:
    key = (draft, recipe, len(draft.files))
    workshop.jobs.supersede(draft, key)
    job = awaited(workshop.jobs, key, _TITLE, partial(draft.preview, recipe), retry=retry)
    found: Preview | None = job.result
    _show(drafting=True, outcome=[html.P(failure, className="note")] if failure else [])
    set_props(choice("name"), {"placeholder": draft.default_name})
    set_props("draft", {"className": "ready" if found else "unready"})
    if job.finished.is_set():
        _offer_choices(draft, found, recipe)
    if found is None:
        problem = [
            html.P(_for_the_page(job.failure or ""), className="note"),
            action_button("Try again", "retry", "draft-request", className="link"),
        ]
        set_props("preview-summary", {"children": problem if job.failure else "Reading the files…"})
        return
    shipped = default_list(found.language)
    if recipe.stop_list is None and (request["choices"]["stop_list"] or "") != shipped:
        set_props(choice("stop_list"), {"value": shipped or None})
    material = found.material
    lists = {"notices": material.notices} | {
        name: [*map(asdict, getattr(material, name))] for name in ("skipped", "undated")
    }
    source = f"Periods come from {material.source}." if len(found.timeline) > 1 else _ONE_PERIOD
    set_props(
        "preview-summary",
        {"children": [html.H3(counted(len(material.documents), "document")), html.P(source)]},
    )
    set_props("preview-timeline", {"figure": _timeline(found)})
    heading = html.H3("Sample sentences, and the words that will be counted")
    set_props("preview", {"children": [*findings(lists), heading, *map(_sample, found.samples)]})


def _for_the_page(message: str) -> str:
    """Errors name the command line's options. Here, they point to the menus."""
    return re.sub(
        r"(?:, for example:| with) --(text|date|group)-.*",
        lambda found: f" {_ON_THE_PAGE[found[1]]}.",
        message,
    )


def _offer_choices(draft: Draft, found: Preview | None, recipe: Recipe) -> None:
    reading = draft.survey.reading if draft.survey else None
    columns, fields = ([*reading.context.columns], reading.fields) if reading else ([], [])
    guessed = ", ".join(reading.context.text_columns) if reading and not recipe.text_column else ""
    source = found.material.source if found and not (recipe.date_column or recipe.group_by) else ""
    periods = {"": f"Guess: {source}" if source else "Guess"}
    periods |= {f"date:{name}": f"Dates in “{name}”" for name in fields} | {
        f"date:{FILE_NAME}": "Dates in file names",
        f"date:{FOLDER_NAME}": "Dates in folder names",
    }
    periods |= {f"group:{FOLDER}": "Groups by folder", f"group:{FILE}": "Groups by file"}
    periods |= {f"group:{name}": f"Groups by “{name}”" for name in fields}
    annotated = bool(reading and any(document.annotated for _, document in reading.found))
    menus = {
        "text_column": {"": f"Guess: {guessed}" if guessed else "Guess"} | {name: name for name in columns},
        "periods": periods,
        "unit": {name: label for name, label in UNITS.items() if annotated or not name.endswith("pos")},
    }
    if found and not recipe.language:
        menus["language"] = language_options(found.language)
    for name, options in menus.items():
        set_props(
            choice(name), {"options": [{"value": value, "label": label} for value, label in options.items()]}
        )
    set_props("field-text_column", {"hidden": not columns})


def _timeline(found: Preview) -> go.Figure:
    times = [plain(time) if isinstance(time, str) else time for time in found.timeline]
    bars = go.Bar(
        x=times,
        y=[*found.timeline.values()],
        marker_color="#8993a1",
        hovertemplate="%{x}: %{y:,}<extra></extra>",
    )
    counts = {"title": {"text": "Documents"}, "dtick": 1 if max(found.timeline.values()) < 6 else None}
    kind = {"type": "category"} if isinstance(times[0], str) else {"tickformat": "d"}
    return styled(go.Figure(bars), xaxis=kind | {"showgrid": False}, yaxis=counts)


def _sample(sample: Sample) -> html.Figure:
    document = sample.document
    words = [html.S(word) if stop else html.Span(word) for word, stop in sample.words]
    caption = html.Figcaption(
        " · ".join(str(part) for part in (document.date or document.year, document.name) if part)
    )
    return html.Figure(
        [html.Blockquote(sample.text, dir="auto"), html.P(words, className="counted", dir="auto"), caption]
    )
