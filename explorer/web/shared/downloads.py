"""Exports of what a panel shows, each with its fingerprint and the command that repeats it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from flask import request

from explorer.drawing.picture import Picture
from explorer.errors import LexidriftError
from explorer.export.graphs import GRAPH_FORMATS
from explorer.export.tables import TABLE_FORMATS, table_file
from explorer.reading.lines import Concordance
from explorer.reading.senses.publishing import FORMATS
from explorer.reading.senses.shares import Shares
from explorer.reading.senses.sheets import Sheet
from explorer.results import Result
from explorer.web.serving.bounds import check_lines, one_at_a_time
from explorer.web.shared.panel import Panel, Reply, Visit


@dataclass(frozen=True)
class _Export:
    #: The panel, whose own question comes with this one.
    what: str
    format: str = "csv"
    #: Only the command that makes the file is wanted.
    command: bool = False


def result_of(visit: Visit) -> Result:
    panel = visit.panels.get(visit.asks(_Export).what)
    if not (panel and panel.result):
        raise LexidriftError("There is nothing here to export or keep.")
    return panel.result(visit)


def _texts(visit: Visit, result: Result) -> dict[str, Callable[[], str]]:
    """The files that are neither tables nor networks. The page draws a chart through time itself."""
    if isinstance(result, Shares) and visit.asks(_Export).what != "senses":
        return {kind: partial(make, visit.corpus, result) for kind, make in FORMATS.items()}
    return {"dwug": result.dwug} if isinstance(result, Sheet) else {}


def _export(visit: Visit) -> Reply | bytes:
    corpus, result, wanted = visit.corpus, result_of(visit), visit.asks(_Export)
    kind = wanted.format
    if isinstance(result, Picture) and kind in GRAPH_FORMATS and kind not in TABLE_FORMATS:
        command = result.command_for(kind)
        if not wanted.command:
            return GRAPH_FORMATS[kind](result, command.source(corpus)).encode()
    elif text := _texts(visit, result).get(kind):
        command = result.command.making(kind)
        if not wanted.command:
            with one_at_a_time():
                return text().encode()
    else:
        command = result.command.making(
            kind if kind in TABLE_FORMATS else "csv"
        )  # The page draws its own charts.
        if kind in TABLE_FORMATS and not wanted.command:
            if isinstance(result, Concordance):
                check_lines(len(result.sentences), visit.bounds.exported_lines, "export")
            with one_at_a_time():
                return table_file(corpus, result, kind)
    return Reply(
        data={
            "command": command.line(
                corpus, with_path=visit.is_owner, windows="Windows" in request.user_agent.string
            ),
            "source": command.source(corpus),
        }
    )


PANEL = Panel("export", _export)
