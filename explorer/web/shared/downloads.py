"""Exports of what a panel shows, each with its fingerprint and the command that repeats it."""

from dataclasses import dataclass

from explorer.drawing.picture import Picture
from explorer.errors import LexidriftError
from explorer.export.graphs import GRAPH_FORMATS
from explorer.export.tables import TABLE_FORMATS
from explorer.reading.lines import Concordance
from explorer.results import Result
from explorer.web.serving.bounds import check_lines, one_at_a_time
from explorer.web.shared.panel import Panel, Reply, Visit


@dataclass(frozen=True)
class _Export:
    #: The panel, whose own question comes with this one.
    what: str
    format: str = ""


def result_of(visit: Visit) -> Result:
    panel = visit.panels.get(visit.asks(_Export).what)
    if not (panel and panel.result):
        raise LexidriftError("There is nothing here to export or keep.")
    return panel.result(visit)


def _export(visit: Visit) -> Reply | bytes:
    result, kind = result_of(visit), visit.asks(_Export).format
    source = result.command.source(visit.corpus)
    if kind in TABLE_FORMATS:
        if isinstance(result, Concordance):
            check_lines(len(result.sentences), visit.bounds.exported_lines, "export")
        with one_at_a_time():
            return TABLE_FORMATS[kind](result.table(), source)
    if isinstance(result, Picture) and kind in GRAPH_FORMATS:
        return GRAPH_FORMATS[kind](result, source).encode()
    return Reply(
        data={"command": result.command.line(visit.corpus, with_path=visit.is_owner), "source": source}
    )


PANEL = Panel("export", _export)
