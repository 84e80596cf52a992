"""From the paths that a user names to documents."""

from collections.abc import Sequence
from pathlib import Path

from explorer.errors import LexidriftError
from explorer.ingest.documents import Document

_COMPRESSED = (".gz", ".bz2", ".xz")
_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
# These can decode as text, but their markup or columns would be counted as words.
_NOT_PLAIN = {".csv", ".tsv", ".json", ".jsonl", ".xml", ".html", ".htm", ".rtf", ".pdf", ".tar", ".conllu"}


def read_inputs(paths: Sequence[Path]) -> list[Document]:
    """A document for each text file. Each input, a file or a folder of files, is one group."""
    documents = []
    for path, group in zip(paths, _group_names(paths), strict=True):
        if not path.exists():
            raise LexidriftError(f"{path} does not exist.")
        files = _files_in(path) if path.is_dir() else {path.name: path}
        if not files:
            raise LexidriftError(f"{path} holds no files.")
        for name, file in files.items():
            if (kind := _uncompressed(file).suffix.lower()) in _NOT_PLAIN:
                raise LexidriftError(f"{file} is a {kind} file. Save its text as plain text (.txt).")
            documents.append(Document(name, file, group=group))
    return documents


def _files_in(folder: Path) -> dict[str, Path]:
    found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {
        name.as_posix(): found[name]
        for name in sorted(found)
        if not any(part.startswith(".") or part in _LITTER for part in name.parts)
    }


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path


def _group_names(paths: Sequence[Path]) -> list[str]:
    names = [path.resolve().name if path.is_dir() else _uncompressed(path).stem for path in paths]
    return [name if names.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)]
