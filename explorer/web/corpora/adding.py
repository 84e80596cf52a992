"""Adding a corpus: drop, preview, build."""

from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from dash import html
from flask import request

import explorer
from explorer.corpus.library import checked_name
from explorer.corpus.manifest import is_corpus
from explorer.errors import LexidriftError
from explorer.ingest.inputs.columns import ColumnError
from explorer.ingest.inputs.dating import FILE_NAME, FOLDER_NAME
from explorer.ingest.inputs.grouping import FILE, FOLDER
from explorer.ingest.preview import Preview
from explorer.ingest.recipe import Recipe
from explorer.ingest.report import encodings_text
from explorer.ingest.text.stopwords import default_list, function_words, listed_languages, parse_stop_list
from explorer.progress import Progress
from explorer.web.corpora.form import UNITS, choice, language_options
from explorer.web.corpora.preview import documents_chart, sample_view
from explorer.web.corpora.report import findings, report_view
from explorer.web.serving.drafts import Draft
from explorer.web.serving.jobs import Job
from explorer.web.shared.actions import action_button
from explorer.web.shared.activity import awaited
from explorer.web.shared.panel import Panel, Reply, Visit
from explorer.wording import counted

# Previews and builds take turns, since they share a draft's unpacked files.
_TITLE = "Adding a corpus"
_ONE_PERIOD = "They are all in one period, so nothing could be compared. Choose where periods come from."
_MENUS = {"text_column": "Text column", "date_column": "Periods come from", "group_by": "Periods come from"}


@dataclass(frozen=True)
class _Choices:
    draft: str = ""
    name: str = ""
    text_column: str = ""
    periods: str = ""
    name_fields: str = ""
    encoding: str = ""
    language: str = ""
    unit: str = "lemmas"
    switches: list[str] = field(default_factory=list)
    #: None until the preview has filled it in.
    stop_list: str | None = None

    @property
    def recipe(self) -> Recipe:
        kind, _, source = self.periods.partition(":")
        listed = None if self.stop_list is None else parse_stop_list(self.stop_list)
        return Recipe(
            language=self.language or None,
            tokenised="tokenised" in self.switches,
            reverse="reverse" in self.switches,
            lemmatise=not self.unit.startswith("forms"),
            pos=self.unit.endswith("pos"),
            # A shipped list that was not edited is no choice, and follows the language.
            stop_list=None if listed in [*map(function_words, listed_languages())] else listed,
            text_column=self.text_column or None,
            name_fields=self.name_fields.strip() or None,
            encoding=self.encoding.strip() or None,
            date_column=source if kind == "date" else None,
            group_by=source if kind == "group" else None,
        )


def _draft(visit: Visit) -> Draft:
    return visit.workshop.drafts.require(visit.asks(_Choices).draft)


def _show(visit: Visit) -> Reply:
    draft = visit.workshop.drafts.get(visit.asks(_Choices).draft)
    is_built = bool(draft and draft.build and not draft.build.failure)
    props = {"drop": {"hidden": bool(draft)}, "draft": {"hidden": is_built or not draft}}
    if not draft:
        return Reply([], props)
    if draft.build and is_built:
        running = not draft.build.finished.is_set()
        content = (
            [html.P("Building. You can go on reading, or reload the page, while it runs.")]
            if running
            else _built(draft.build)
        )
        return Reply(content, props, data={"built": not running}, pending=running)
    failure = (
        [html.P(f"The build did not finish. {draft.build.failure}", className="note")] if draft.build else []
    )
    return _preview(visit, draft, failure)


def _built(build: Job) -> list[Any]:
    again = action_button("Add another", "discardDraft", className="quiet")
    if not is_corpus(build.result):
        return [again]
    corpus = explorer.open_corpus(build.result)
    opening = html.A("Open it", href=f"/corpus/{corpus.folder.name}/", className="primary")
    return [html.H3(f"{corpus.manifest.name} is ready"), report_view(explorer.report(corpus)), opening, again]


def _previewed(draft: Draft, recipe: Recipe, progress: Progress) -> Preview:
    try:
        return draft.preview(recipe, progress)
    except ColumnError as error:  # Its message names the command line's options.
        raise LexidriftError(
            f"{error.cause} Choose under “{_MENUS[error.option]}”." if error.option else error.cause
        ) from error


def _preview(visit: Visit, draft: Draft, content: list[Any]) -> Reply:
    choices = visit.asks(_Choices)
    key = (draft, recipe := choices.recipe, len(draft.files))
    visit.audience.jobs.supersede(draft, key)
    job = awaited(visit, key, _TITLE, partial(_previewed, draft, recipe))
    is_finished = job.finished.is_set()
    found: Preview | None = job.result if is_finished else None
    props: dict[str, dict[str, Any]] = {
        "drop": {"hidden": True},
        "draft": {"hidden": False, "className": "ready" if found else "unready"},
        choice("name"): {"placeholder": draft.default_name},
        **(_offer_choices(draft, found, recipe) if is_finished else {}),
    }
    if found is None:
        problem = [
            html.P(job.failure, className="note"),
            action_button("Try again", "go", visit.name, className="link"),
        ]
        props["preview-summary"] = {"children": problem if is_finished else "Reading the files…"}
        return Reply(content, props, pending=not is_finished)
    shipped = default_list(found.language)
    if recipe.stop_list is None and (choices.stop_list or "") != shipped:
        props[choice("stop_list")] = {"value": shipped or None}
    material = found.material
    lists = {"notices": material.notices} | {
        name: [*map(asdict, getattr(material, name))] for name in ("skipped", "undated")
    }
    source = f"Periods come from {material.source}." if len(found.timeline) > 1 else _ONE_PERIOD
    heading = html.H3("Sample sentences, and the words that will be counted")
    props["preview-summary"] = {
        "children": [
            html.H3(counted(len(material.documents), "document")),
            html.P(source),
            html.P(encodings_text(material.encodings) if material.encodings else "", className="help"),
        ]
    }
    props["preview-timeline"] = {"figure": documents_chart(found)}
    props["preview"] = {"children": [*findings(lists), heading, *map(sample_view, found.samples)]}
    return Reply(content, props)


def _offer_choices(draft: Draft, found: Preview | None, recipe: Recipe) -> dict[str, dict[str, Any]]:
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
    if reading and recipe.text_column is None:
        menus["text_column"] |= {
            f"{name},{guessed}".replace(", ", ","): f"{name} and {guessed}"
            for name in columns
            if guessed and name not in reading.context.text_columns
        }
    elif recipe.text_column:
        menus["text_column"].setdefault(recipe.text_column, recipe.text_column.replace(",", " and "))
    if found and not recipe.language:
        menus["language"] = language_options(found.language)
    return {"field-text_column": {"hidden": not columns}} | {
        choice(name): {"options": [{"value": value, "label": label} for value, label in options.items()]}
        for name, options in menus.items()
    }


def _build(visit: Visit) -> Reply:
    draft, choices = _draft(visit), visit.asks(_Choices)
    if not draft.build or draft.build.failure:
        name = checked_name(choices.name or draft.default_name)
        work = partial(
            draft.make, replace(choices.recipe, name=name), visit.workshop.library.new_folder(name)
        )
        draft.build = visit.audience.jobs.start((draft, draft.build), _TITLE, work)
    return Reply()


def _upload(visit: Visit) -> Reply:
    _draft(visit).receive(visit.asks(_Choices).name, request.stream, request.content_length or 0)
    return Reply()


def _discard(visit: Visit) -> Reply:
    visit.workshop.drafts.discard(visit.asks(_Choices).draft)
    return Reply()


PANEL = Panel("outcome", _show)
ACTIONS = (
    Panel("new-draft", lambda visit: Reply(data=visit.workshop.drafts.new())),
    Panel("upload", _upload),
    Panel("build", _build),
    Panel("discard-draft", _discard),
)
