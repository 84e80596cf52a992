"""What readers share."""

import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from explorer.errors import LexidriftError, damage_to
from explorer.ingest import limits
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File, LimitError
from explorer.ingest.inputs.spool import Spool


@dataclass
class Context:
    spool: Spool
    text_column: str | None
    #: Called for each document, so that a long file can be cancelled.
    tick: Callable[[], None] = lambda: None
    count: int = 0
    #: Filled by readers: what the user should know, the columns of tables, and which of them held the text.
    notices: list[str] = field(default_factory=list)
    columns: dict[str, None] = field(default_factory=dict)
    text_columns: dict[str, None] = field(default_factory=dict)
    #: The columns that have no heading.
    unnamed: set[str] = field(default_factory=set)

    def document(
        self,
        name: str,
        text: str | Iterable[str],
        fields: Mapping[str, str] | None = None,
        *,
        annotated: bool = False,
    ) -> Document:
        self.tick()
        self.count += 1
        if self.count > limits.MAX_DOCUMENTS:
            raise LimitError(
                f"There are over {limits.MAX_DOCUMENTS:,} documents. Join short ones, such as by day."
            )
        stated = {key: " ".join(value.split()) for key, value in (fields or {}).items()}
        stated = {key: value.encode(errors="replace").decode() for key, value in stated.items() if value}
        return Document(name, self.spool.add(text), metadata=stated, annotated=annotated)


def check_size(file: File, size: int | None = None) -> None:
    """Refuse a file that would not fit in memory once parsed."""
    if (size or file.path.stat().st_size) > limits.MAX_PARSED_BYTES:
        raise LexidriftError(
            f"{file.name} holds over {limits.MAX_PARSED_BYTES // 10**6} MB, the most for its kind. Split it into parts."
        )


def check_parsable(file: File) -> None:
    """Word, Excel and EPUB files are zip archives, whose pictures are never unpacked."""
    with damage_to(file.name):
        check_size(file)
        if zipfile.is_zipfile(file.path):
            with zipfile.ZipFile(file.path) as archive:
                check_size(
                    file,
                    sum(entry.file_size for entry in archive.infolist() if "/media/" not in entry.filename),
                )


def whole_text(file: File) -> str:
    check_size(file)
    with damage_to(file.name):
        return file.decoding.text(file.path.read_bytes(), file.name)
