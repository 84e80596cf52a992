"""The unit of input."""

import datetime
import io
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from explorer.ingest.text import open_text


@dataclass(frozen=True)
class Document:
    """One text. `text` is the text itself, or the path of a file that is read when its turn comes.

    A `date` stands in for a missing `year`; years before year 1 are negative.
    Without any years, the documents' `group`s are the periods, in order of first appearance.
    """

    name: str
    text: str | Path
    year: int | None = None
    date: datetime.date | None = None
    group: str = "all texts"
    metadata: Mapping[str, str] = field(default_factory=dict)

    def open(self) -> AbstractContextManager[TextIO]:
        return open_text(self.text) if isinstance(self.text, Path) else io.StringIO(self.text, newline=None)

    @property
    def size(self) -> int:
        """Roughly how much there is to read, for progress bars."""
        return self.text.stat().st_size if isinstance(self.text, Path) else len(self.text)
