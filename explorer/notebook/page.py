"""A notebook as one HTML file that needs nothing else."""

import base64
from collections.abc import Iterable

from jinja2 import Environment

from explorer.corpus.manifest import Manifest
from explorer.notebook.entries import Entry
from explorer.resources import DATA


def notebook_page(manifest: Manifest, entries: Iterable[Entry]) -> str:
    every = {entry.id: entry.checked() for entry in entries}
    environment = Environment(autoescape=True)
    # As an image, a figure could run nothing even if the notebook came from someone else.
    environment.filters["image"] = lambda svg: (
        f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    )
    return environment.from_string((DATA / "notebook.html").read_text(encoding="utf-8")).render(
        corpus=manifest, entries=[entry for entry in every.values() if not entry.deleted], every=every
    )
