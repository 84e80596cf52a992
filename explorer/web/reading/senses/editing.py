"""Changing a word's senses and tags. The owner's go into the notebook, and a visitor gets theirs back to keep."""

import base64
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from explorer.corpus.comparison import CONTEXT
from explorer.errors import LexidriftError
from explorer.ingest.inputs.files import File, printable
from explorer.ingest.inputs.readers.rows import cells_of
from explorer.reading.senses import editing
from explorer.reading.senses.editing import Undoing
from explorer.reading.senses.model import Senses, find_senses
from explorer.reading.senses.scheme import Scheme, Tag, checked
from explorer.reading.senses.sheets import loaded
from explorer.reading.settings import Sensing
from explorer.reading.trace import lens_of
from explorer.web.serving.bounds import one_at_a_time
from explorer.web.shared.panel import Panel, Reply, Visit

_MOST_BYTES = 5_000_000


@dataclass(frozen=True)
class _Edit:
    #: One of tag, describe, split, load and undo.
    kind: str
    sense: str = ""
    uses: list[str] = field(default_factory=list)
    blind: bool = False
    #: A sense's new name or, in loading, the other reader's.
    name: str = ""
    was: str = ""
    definition: str = ""
    into: str = ""
    #: A file's name, and its bytes as a data URL.
    file: tuple[str, str] = ("", "")
    undoing: Undoing | None = None


def _edited(visit: Visit, senses: Senses, edit: _Edit) -> Scheme:
    if edit.kind == "tag":
        return editing.tagged(
            senses, senses.scheme, [Tag(use, edit.sense, blind=edit.blind) for use in edit.uses]
        )
    if edit.kind == "split":
        return editing.split(senses, edit.sense)
    if edit.kind == "load":
        name, rows = _table(visit, *edit.file)
        return loaded(senses, rows, name, edit.name)
    scheme = editing.described(senses.scheme, edit.sense, edit.name, edit.definition, edit.was)
    if not edit.into:
        return scheme
    # A name that was just typed wins.
    return editing.merged(
        scheme, *((edit.into, edit.sense) if edit.name not in ("", edit.was) else (edit.sense, edit.into))
    )


def _table(visit: Visit, name: str, url: str) -> tuple[str, list[dict[str, str]]]:
    """A published site opens no workbook, since a small one can unpack to gigabytes."""
    if len(url) > _MOST_BYTES * 4 / 3:
        raise LexidriftError(f"A file of tags can have up to {_MOST_BYTES // 10**6} MB.")
    if not (visit.is_owner or name.lower().endswith((".csv", ".tsv", ".txt"))):
        raise LexidriftError("Save the table as CSV, and load that.")
    with one_at_a_time(), tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table")).write_bytes(base64.b64decode(url.partition(",")[2].encode() + b"==="))
        return cells_of(File(printable(name)[-200:], path, ""))


def _edit(visit: Visit) -> Reply:
    corpus, target, edit = visit.corpus, visit.address.target.whole, visit.asks(_Edit)
    sensing, data = visit.address.read(Sensing), dict[str, object](word=target.label)

    def change(before: Scheme) -> Scheme:
        if edit.undoing:
            return edit.undoing.applied(before)
        senses = find_senses(
            corpus, target, None if before.senses else sensing.senses, before, lens_of(corpus, sensing)
        )
        after = checked(replace(_edited(visit, senses, edit), in_context=sensing.scorer == CONTEXT))
        data["undoing"] = Undoing.of(before, after)
        return after

    if notebook := visit.notebook:
        notebook.change_scheme(target.label, change)
    else:
        data["scheme"] = change(visit.scheme(target.label))
    return Reply(data=data)


PANEL = Panel("edit-senses", _edit)
