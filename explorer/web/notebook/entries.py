"""The owner's notebook. assets/notebook/visitor.mjs does the same in a visitor's browser."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from explorer.notebook.store import Notebook
from explorer.web.shared.panel import Panel, Reply


@dataclass(frozen=True)
class _Edit:
    id: int = 0
    kind: str | None = None
    content: dict[str, Any] = field(default_factory=dict)
    note: str = ""
    revision: int = 0
    deleted: bool = False
    word: str = ""
    found: list[str] = field(default_factory=list)
    name: str = ""


_ROUTES: dict[str, Callable[[Notebook, _Edit], Any]] = {
    "entries": lambda notebook, edit: notebook.entries(edit.kind),
    "add": lambda notebook, edit: notebook.add(edit.kind or "note", edit.content),
    "write": lambda notebook, edit: notebook.write_note(edit.id, edit.note, edit.revision),
    "delete": lambda notebook, edit: notebook.set_deleted(edit.id, edit.deleted),
    "senses": lambda notebook, edit: notebook.name_senses(edit.word, dict.fromkeys(edit.found, edit.name)),
}


def _panel(name: str) -> Panel:
    return Panel(
        f"notebook-{name}",
        lambda visit: Reply(data=_ROUTES[name](Notebook(visit.corpus.folder), visit.asks(_Edit))),
        owner_only=True,
    )


PANELS = [_panel(name) for name in _ROUTES]
