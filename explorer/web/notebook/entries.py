"""The owner's notebook. assets/notebook/visitor.mjs does the same in a visitor's browser."""

from collections.abc import Callable
from dataclasses import dataclass, field

from explorer.notebook.entries import Entry
from explorer.notebook.store import Edit, Notebook
from explorer.web.shared.panel import Panel, Reply, Visit


@dataclass(frozen=True)
class _Choice:
    kind: str | None = None
    id: str = ""
    deleted: bool = False
    ids: list[str] = field(default_factory=list)


_ROUTES: dict[str, Callable[[Notebook, Visit], object]] = {
    "entries": lambda notebook, visit: notebook.entries(visit.asks(_Choice).kind),
    "add": lambda notebook, visit: notebook.add(visit.asks(Entry)),
    "write": lambda notebook, visit: notebook.write_note(visit.asks(Edit)),
    "delete": lambda notebook, visit: notebook.set_deleted(
        visit.asks(_Choice).id, visit.asks(_Choice).deleted
    ),
    "purge": lambda notebook, visit: notebook.purge(visit.asks(_Choice).ids),
}


def _panel(name: str) -> Panel:
    return Panel(
        f"notebook-{name}",
        lambda visit: Reply(data=_ROUTES[name](Notebook(visit.corpus), visit)),
        owner_only=True,
    )


PANELS = [_panel(name) for name in _ROUTES]
