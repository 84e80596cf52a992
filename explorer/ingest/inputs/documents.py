"""The unit of input."""

import datetime
import io
import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from explorer.ingest.inputs.decoding import Decoding
from explorer.ingest.inputs.spool import Spooled
from explorer.ingest.text.annotated import TOKENS


@dataclass(frozen=True, slots=True)
class Document:
    """One text. `text` is the text itself, or the path of a plain text file that is read when its turn comes.

    A `date` stands in for a missing `year`; years before year 1 are negative.
    Without any years, the documents' `group`s are the periods, in order of first appearance.
    """

    name: str
    text: str | Path | Spooled
    year: int | None = None
    date: datetime.date | None = None
    group: str = "all texts"
    metadata: Mapping[str, str] = field(default_factory=dict)
    #: Set by readers: the text is in the layout of `annotated.py`, with its own tokens and lemmas.
    annotated: bool = False
    #: The encoding of a file, if it is not to be detected.
    encoding: str | None = None
    #: Set by a build: where the date was found.
    dated_by: str = ""

    def open(self) -> AbstractContextManager[TextIO]:
        if isinstance(self.text, str):
            return io.StringIO(self.text, newline=None)
        if isinstance(self.text, Path):
            return Decoding(self.encoding).open(self.text, self.name)
        return self.text.open()

    @property
    def size(self) -> int:
        """Roughly how much there is to read, for progress bars."""
        if isinstance(self.text, str):
            return len(self.text)
        return self.text.stat().st_size if isinstance(self.text, Path) else self.text.size

    def opening(self, characters: int) -> str:
        """How the text begins, without any annotation."""
        with self.open() as text:
            start = text.read(characters * (8 if self.annotated else 1))
        return re.sub(f"{TOKENS}.*", "", start)[:characters] if self.annotated else start
