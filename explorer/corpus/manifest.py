"""corpus.json, the file that makes a folder a corpus. Light on imports, so that `info` is instant."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from explorer.corpus.damage.checksums import altered_file
from explorer.errors import LexidriftError

FILE_NAME = "corpus.json"
FORMAT = "lexidrift-corpus"
VERSION = 2
INDEX_NAME = re.compile(r"index-[0-9a-f]{12}")


@dataclass(frozen=True)
class StopList:
    """A stop list as what the user changed, so that it means the same for texts that are added later."""

    #: What is left out to begin with: the language's default, only numbers and punctuation, or nothing.
    base: Literal["default", "symbols", "nothing"] = "default"
    added: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Manifest:
    """What a corpus holds, how it was built, and which index folder is the current one."""

    name: str
    credit: str
    suggested_words: list[str]
    language: str | None
    unit: str
    min_count: int
    #: Made at the first build, and kept by every rebuild, rename and new stop list.
    identity: str
    cut_sentences: int
    documents: int = 0
    sentences: int = 0
    tokens: int = 0
    vocabulary: int = 0
    distinct_words: int = 0
    first_year: int | None = None
    last_year: int | None = None
    undated_documents: int = 0
    groups: list[str] = field(default_factory=list)
    fingerprint: str = ""
    index: str = ""
    files: dict[str, int] = field(default_factory=dict)
    #: Pairs of words that share fewer sentences than this are not stored.
    min_stored_pair: int = 1
    #: An index that was built in format 1 has neither of these.
    checksums: dict[str, int] = field(default_factory=dict)
    stop_list: StopList | None = None
    #: Each word that the user has merged into another, and that other.
    merged: dict[str, str] = field(default_factory=dict)
    #: The field whose groups are compared unless other periods are chosen.
    grouped_by: str | None = None
    #: The settings by which its files were read.
    recipe: dict[str, Any] = field(default_factory=dict)

    def summary(self) -> dict[str, Any]:
        """The fields that describe the text, without those that locate its files."""
        internal = (
            "index",
            "files",
            "checksums",
            "identity",
            "stop_list",
            "merged",
            "recipe",
            "suggested_words",
        )
        return {
            key: value for key, value in asdict(self).items() if key not in internal and value is not None
        }

    def to_json(self) -> str:
        fields = {"format": FORMAT, "version": VERSION} | asdict(self)
        return json.dumps(fields, indent=1, ensure_ascii=False, default=sorted)


def is_corpus(folder: Path) -> bool:
    """Whether Lexidrift built `folder`, even if it is damaged now. A stranger's corpus.json does not count."""
    if not (folder / FILE_NAME).is_file():
        return False
    with (folder / FILE_NAME).open("rb") as file:
        signed = FORMAT.encode() in file.read(100)
    return signed or any(INDEX_NAME.fullmatch(child.name) for child in folder.iterdir())


def parse_manifest(folder: Path) -> Manifest:
    """What corpus.json says, whatever the state of the index."""
    if not is_corpus(folder):
        cause = "is not a Lexidrift corpus" if folder.exists() else "does not exist"
        raise LexidriftError(
            f"{folder} {cause}. Give “demo”, or a folder made by: lexidrift build INPUT... --out FOLDER"
        )
    try:
        fields = json.loads((folder / FILE_NAME).read_bytes())
        del fields["format"]
        if (version := fields.pop("version")) > VERSION:
            raise LexidriftError(
                f"{folder} is in format {version}, and this Lexidrift reads up to {VERSION}. Upgrade Lexidrift."
            )
        if version == 1:
            fields["identity"] = fields["index"].removeprefix("index-")
        if own := fields.get("stop_list"):
            fields["stop_list"] = StopList(own["base"], frozenset(own["added"]), frozenset(own["removed"]))
        manifest = Manifest(**fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder, FILE_NAME) from error
    if not (INDEX_NAME.fullmatch(manifest.index) and manifest.files and manifest.tokens):
        raise damaged(folder, FILE_NAME)
    return manifest


def former_manifest(folder: Path) -> Manifest | None:
    """That of the corpus which a build into `folder` replaces, if it can be read."""
    try:
        return parse_manifest(folder)
    except LexidriftError:
        return None


def read_manifest(folder: Path) -> Manifest:
    """Read a corpus's manifest, and check that every file it lists is as it was built."""
    check_files(folder, manifest := parse_manifest(folder))
    return manifest


def check_files(folder: Path, manifest: Manifest) -> None:
    index = folder / manifest.index
    for name, size in manifest.files.items():
        if not (index / name).is_file() or (index / name).stat().st_size != size:
            raise damaged(folder, name)
    try:
        altered = altered_file(index, manifest.checksums)
    except OSError as error:
        raise LexidriftError(f"{error.filename or index} cannot be read: {error.strerror}.") from error
    if altered:
        raise damaged(folder, altered)


def damaged(folder: Path, name: str) -> LexidriftError:
    return LexidriftError(
        f"{folder} is damaged: {name} is missing, incomplete or altered. Build the corpus again into the same folder."
    )
