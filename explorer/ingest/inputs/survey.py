"""From files to dated documents. A preview and a build both start here."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import regex

from explorer.errors import LexidriftError
from explorer.ingest.inputs.catalogue import read_catalogue
from explorer.ingest.inputs.columns import ColumnError
from explorer.ingest.inputs.dating import NO_DATES, field_names, place
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.files import File, LimitError, Skipped, Unpacker, bare_name
from explorer.ingest.inputs.readers import reader_for
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.shared_tasks import dwug_files, semeval_files
from explorer.ingest.inputs.spool import Spool
from explorer.ingest.recipe import Recipe
from explorer.progress import Progress, part

_WORD = regex.compile(r"[\p{L}\p{N}]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+")
_ABOUT_THE_DATA = {"readme", "license", "licence", "copying"}


@dataclass(frozen=True)
class Material:
    """Documents ready to build, and all that the user should know about how they were found."""

    documents: list[Document]
    tokenised: bool = False
    source: str = "the documents"
    skipped: list[Skipped] = field(default_factory=list)
    undated: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


@dataclass
class Reading:
    """What the files hold, before any choice of dates or groups."""

    context: Context
    tokenised: bool
    found: list[tuple[File, Document]] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    #: By name, the skipped tables that another choice of column would let in.
    mendable: dict[str, ColumnError] = field(default_factory=dict)

    @property
    def fields(self) -> list[str]:
        return field_names(self.found)


class Survey:
    """Unpacks once and reads once, so that a preview can try other dates or languages at little cost."""

    def __init__(self, files: Sequence[File], work: Path) -> None:
        self._inputs, self._work = files, work
        self._unpacked: tuple[list[File], list[Skipped]] | None = None
        self._key: object = None
        #: The latest reading, even one that ended in an error, so that a preview can offer its columns.
        self.reading: Reading | None = None

    def material(self, recipe: Recipe, progress: Progress) -> Material:
        if self._unpacked is None:
            unpacker = Unpacker(Path(tempfile.mkdtemp(dir=self._work)), part(progress, 0, 0.4))
            self._unpacked = unpacker.unpack(self._inputs), unpacker.skipped
        files, unopened = self._unpacked
        selected = semeval_files(files, lemmatise=recipe.lemmatise)
        key = (recipe.text_column, recipe.tokenised, selected)
        if self.reading is None or key != self._key:
            self._key = None
            self._read(files, selected, recipe, part(progress, 0.4, 1))
            self._key = key
        assert self.reading
        found, context, skipped = self.reading.found, self.reading.context, [*unopened, *self.reading.skipped]
        if not found:
            raise _nothing_read(skipped, self.reading.mendable)
        if recipe.pos and not any(document.annotated for _, document in found):
            raise LexidriftError(
                "These texts have no parts of speech. Only CoNLL-U, vertical and annotated TEI files do."
            )
        one_table = bool(context.text_columns) and len({file.name for file, _ in found}) == 1 < len(found)
        date_column = NO_DATES if selected and not recipe.date_column else recipe.date_column
        placed = place(
            found,
            date_column,
            recipe.group_by,
            reverse=recipe.reverse,
            one_table=one_table,
            unnamed=context.unnamed,
        )
        return Material(
            placed.documents,
            self.reading.tokenised,
            placed.source,
            skipped,
            placed.undated,
            [*placed.notices, *context.notices],
        )

    def _read(
        self, files: list[File], semeval: list[File] | None, recipe: Recipe, progress: Progress
    ) -> None:
        selected = semeval or dwug_files(files) or files
        catalogue = read_catalogue(selected)
        with (path := self._work / "texts").open("wb") as spool:
            context = Context(
                Spool(path, spool), recipe.text_column, notices=catalogue.notices, unnamed=catalogue.unnamed
            )
            self.reading = reading = Reading(context, recipe.tokenised or semeval is not None)
            paths = {file.path for file in selected}
            others = (file.name for file in files if file.path not in paths)
            reading.skipped += [
                Skipped(name, f"{name} is not among the shared task's texts.") for name in others
            ]
            for number, file in enumerate(selected):
                if file in catalogue.tables:
                    continue
                context.tick = partial(progress, "Reading", number / len(selected))
                try:
                    documents = _documents(file, reading)
                except LexidriftError as error:
                    if file.named or isinstance(error, LimitError):
                        raise
                    if isinstance(error, ColumnError):
                        reading.mendable[file.name] = error
                    reading.skipped.append(Skipped(file.name, str(error)))
                    continue
                described = catalogue.fields.get(file.name, {})
                reading.found += [
                    (file, replace(each, metadata={**each.metadata, **described})) for each in documents
                ]


def _nothing_read(skipped: list[Skipped], mendable: dict[str, ColumnError]) -> LexidriftError:
    causes = [mendable[each.name].cause if each.name in mendable else each.reason for each in skipped[:5]]
    cause = "\n".join(causes if len(causes) == 1 else ["No text could be read.", *causes])
    first = next(iter(mendable.values()), None)
    return ColumnError(cause, first.option, first.hint) if first else LexidriftError(cause)


def _documents(file: File, reading: Reading) -> list[Document]:
    if not file.named and bare_name(file.name).lower() in _ABOUT_THE_DATA:
        raise LexidriftError(f"{file.name} describes the texts, and is not one. Rename it to include it.")
    documents, empty = [], []
    for document in reader_for(file, tokenised=reading.tokenised).read(file, reading.context):
        reading.context.tick()
        opening = document.opening(4_000)
        if not _WORD.search(opening) and not _WORD.search(document.opening(1_000_000)):
            empty.append(
                Skipped(document.name, f"{document.name} holds no words. Check it, or leave it out.")
            )
            continue
        if not document.annotated:
            _check_spacing(document.name, opening)
        documents.append(document)
    if not documents:
        raise LexidriftError(f"{file.name} holds no words. Check it, or leave it out.")
    reading.skipped += empty
    return documents


def _check_spacing(name: str, opening: str) -> None:
    """Chinese and Japanese words are two or three characters long. Longer runs are whole clauses."""
    runs = [] if opening.isascii() else [len(run) for run in _UNSPACED.findall(opening)]
    if sum(runs) > max(len(opening) / 2, 12) and sum(runs) / len(runs) > 4.5:
        raise LexidriftError(
            f"{name} is Chinese or Japanese with no spaces between its words. "
            "Segment it first, with a tool such as jieba or MeCab."
        )
