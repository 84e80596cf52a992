"""Exports of what is on the page, each with its settings, its fingerprint and the command that repeats it."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import polars as pl
from flask import Blueprint, Response, request

from explorer import study
from explorer.change.senses import sense_shares
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.export.graphs import GRAPH_FORMATS
from explorer.export.tables import TABLE_FORMATS
from explorer.network.differences import difference_table
from explorer.network.table import neighbour_table
from explorer.notebook import Notebook
from explorer.provenance import Source
from explorer.resources import corpora_folder
from explorer.web.changes import scoring_job
from explorer.web.jobs import Jobs
from explorer.web.scene import drawn
from explorer.web.study.asked import Asked

Page = dict[str, Any]


def _when(asked: Asked) -> list[tuple[str, Any]]:
    return [("period", each) for each in asked.view.periods] or [("split", asked.view.split)]


def source_of(what: str, asked: Asked, page: Page) -> Source:
    manifest, view, word = asked.corpus.manifest, asked.view, [asked.target.label]
    if what == "history":
        return Source(manifest, what, word, [])
    if what == "senses":
        return Source(manifest, what, word, [*_when(asked), ("senses", asked.number("senses"))])
    if what == "lines":
        lines = asked.lines()
        filters = [*(("within", each) for each in lines.within), *(("sense", each) for each in lines.sense)]
        return Source(
            manifest,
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
        thresholds = [
            (name, value)
            for name, value in view.changed()
            if name in ("min_ppmi", "rank", "min_pair_count", "ranking")
        ]
        return Source(manifest, what, view.words, [*_when(asked), *thresholds])
    if what == "scores":
        chosen = page["scoring"]
        options = [("method", chosen["method"]), ("names", "names" in chosen["extras"]), *_when(asked)]
        options += [("targets", "TARGETS")] if chosen["targets"].strip() or chosen["gold"] else []
        options += [] if chosen["method"] in ("network", "resistance", "path") else chosen["training"].items()
        return Source(manifest, "score", [], options)
    return Source(manifest, "graph", view.words, view.changed())


def blueprint(corpus: Corpus, notebook: Notebook | None, jobs: Jobs, *, show_paths: bool) -> Blueprint:
    routes = Blueprint("downloads", __name__)

    def scores(asked: Asked, page: Page) -> pl.DataFrame:
        job = jobs.get(scoring_job(corpus, page["scoring"])[0])
        if not job or job.result is None:
            raise LexidriftError("There is no ranking to export yet.")
        return job.result.decided(page["scoring"]["cut"])

    def lines(asked: Asked, page: Page) -> pl.DataFrame:
        return study.lines(
            corpus, **asdict(asked.lines()), split=asked.view.split, periods=asked.view.periods
        )

    tables: dict[str, Callable[[Asked, Page], pl.DataFrame]] = {
        "neighbours": lambda asked, page: neighbour_table(drawn(corpus, asked.view, page).graph),
        "history": lambda asked, _: study.history(corpus, asked.target.label),
        "senses": lambda asked, _: sense_shares(corpus, asked.senses()[0], asked.periods, asked.senses()[1]),
        "differences": lambda asked, _: difference_table(corpus, asked.view),
        "lines": lines,
        "scores": scores,
    }

    @routes.post("/export")
    def export() -> Response | dict[str, str]:
        page = request.get_json()
        asked, what, kind = Asked(corpus, notebook, page["query"]), page["what"], page["format"]
        source = source_of(what, asked, page)
        if what == "scores" and (job := jobs.get(scoring_job(corpus, page["scoring"])[0])) and job.result:
            source = replace(
                source, options=[*source.options, *job.result.rule_options(page["scoring"]["cut"])]
            )
        if kind == "command":
            is_demo = corpus.folder.resolve() == (corpora_folder() / "demo").resolve()
            return {
                "command": source.command(
                    "demo" if is_demo else str(corpus.folder.resolve()) if show_paths else "CORPUS"
                )
            }
        if what == "graph":
            content: str | bytes = GRAPH_FORMATS[kind](drawn(corpus, asked.view, page), source)
        else:
            content = TABLE_FORMATS[kind](tables[what](asked, page), source)
        return Response(content, mimetype="application/octet-stream")

    return routes
