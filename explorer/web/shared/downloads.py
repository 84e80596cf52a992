"""Exports of what is on the page, each with its settings, its fingerprint and the command that repeats it."""

from dataclasses import asdict, replace
from typing import Any

import polars as pl
from flask import Blueprint, Response, request

from explorer.api import reading as study
from explorer.change.ranking import Ranking
from explorer.corpus.store import Corpus
from explorer.export.graphs import GRAPH_FORMATS
from explorer.export.tables import TABLE_FORMATS
from explorer.network.differences import difference_table
from explorer.network.table import neighbour_table
from explorer.network.view import THRESHOLDS
from explorer.notebook.store import Notebook
from explorer.provenance import Source
from explorer.reading.lines import chosen_sentences
from explorer.reading.senses import sense_shares
from explorer.web.changes.scoring import finished_ranking
from explorer.web.network.scene import drawn
from explorer.web.reading.asked import Asked
from explorer.web.serving.bounds import bounds, check_lines, one_at_a_time
from explorer.web.serving.jobs import Jobs

Page = dict[str, Any]


def _when(asked: Asked) -> list[tuple[str, Any]]:
    return [("period", each) for each in asked.view.periods] or [("split", asked.view.split)]


def source_of(what: str, asked: Asked, page: Page) -> Source:
    corpus, view, word = asked.corpus, asked.view, [asked.target.label]
    if what == "history":
        return Source(corpus, what, word, [])
    if what == "senses":
        return Source(corpus, what, word, [*_when(asked), ("senses", asked.number("senses"))])
    if what == "lines":
        lines = asked.lines()
        filters = [*(("within", each) for each in lines.within), *(("sense", each) for each in lines.sense)]
        return Source(
            corpus,
            what,
            word,
            [
                ("beside", lines.beside),
                *filters,
                ("senses", lines.senses),
                ("sort", lines.sort),
                *_when(asked),
            ],
        )
    if what == "differences":
        thresholds = [(name, value) for name, value in view.changed() if name in THRESHOLDS]
        return Source(corpus, what, view.words, [*_when(asked), *thresholds])
    if what == "scores":
        chosen = page["scoring"]
        options = [("method", chosen["method"]), ("names", "names" in chosen["extras"]), *_when(asked)]
        options += [("targets", "TARGETS")] if chosen["targets"].strip() or chosen["gold"] else []
        options += [] if chosen["method"] in ("network", "resistance", "path") else chosen["training"].items()
        if (least := corpus.manifest.min_stored_pair) > 1:
            options.append(("min_pair_count", least))
        return Source(corpus, "score", [], options)
    return Source(corpus, "graph", view.words, view.changed())


def study_table(what: str, asked: Asked, limit: int | None = None) -> pl.DataFrame:
    """What a close-reading panel shows, as a table."""
    corpus, view = asked.corpus, asked.view
    if what == "history":
        return study.history(corpus, asked.target.label)
    if what == "senses":
        senses, renamed = asked.senses()
        return sense_shares(corpus, senses, asked.periods, renamed)
    if what == "differences":
        return difference_table(corpus, view)
    if limit is None:
        check_lines(len(chosen_sentences(corpus, asked.lines())), bounds().exported_lines, "export")
    return study.lines(corpus, **asdict(asked.lines()), split=view.split, periods=view.periods, limit=limit)


def blueprint(corpus: Corpus, notebook: Notebook | None, jobs: Jobs) -> Blueprint:
    routes = Blueprint("downloads", __name__)

    def ranking(page: Page) -> Ranking:
        return finished_ranking(corpus, jobs, page["scoring"])

    def table(what: str, asked: Asked, page: Page) -> pl.DataFrame:
        if what == "scores":
            return ranking(page).decided(page["scoring"]["cut"])
        return (
            neighbour_table(drawn(corpus, asked.view, page).graph)
            if what == "neighbours"
            else study_table(what, asked)
        )

    @routes.post("/export")
    def export() -> Response | dict[str, str]:
        page = request.get_json()
        asked, what, kind = Asked(corpus, notebook, page), page["what"], page["format"]
        source = source_of(what, asked, page)
        if what == "scores":
            source = replace(
                source, options=[*source.options, *ranking(page).rule_options(page["scoring"]["cut"])]
            )
        if kind == "command":
            return {"command": source.command(with_path=bounds().is_owner), "source": str(source)}
        if what == "graph":
            content: str | bytes = GRAPH_FORMATS[kind](drawn(corpus, asked.view, page), source)
        else:
            with one_at_a_time():
                content = TABLE_FORMATS[kind](table(what, asked, page), source)
        return Response(content, mimetype="application/octet-stream")

    return routes
