"""From files to dated documents. A preview and a build both start here."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import regex

from explorer.errors import LexidriftError
from explorer.ingest.inputs.catalogue import read_catalogue
from explorer.ingest.inputs.columns import ColumnError
from explorer.ingest.inputs.dating import NO_DATES, place
from explorer.ingest.inputs.decoding import Decoding, known_encoding
from explorer.ingest.inputs.documents import Document
from explorer.ingest.inputs.fields import field_names, fields_in_names
from explorer.ingest.inputs.files import File, LimitError, Skipped, Unpacker, bare_name
from explorer.ingest.inputs.readers import reader_for
from explorer.ingest.inputs.readers.context import Context
from explorer.ingest.inputs.readers.parallel import read_twins, twins
from explorer.ingest.inputs.readers.plain import read_plain
from explorer.ingest.inputs.readers.rows import is_table
from explorer.ingest.inputs.shared_tasks import dwug_files, semeval_files
from explorer.ingest.inputs.spool import Spool
from explorer.ingest.recipe import Recipe
from explorer.progress import Progress, part
from explorer.wording import counted

_WORD = regex.compile(r"[\p{L}\p{N}]")
_ABOUT_THE_DATA = {"readme", "00readme", "license", "licence", "copying"}


@dataclass(frozen=True)
class Material:
    """Documents ready to build, and all that the user should know about how they were found."""

    documents: list[Document]
    tokenised: bool = False
    source: str = "the documents"
    skipped: list[Skipped] = field(default_factory=list)
    undated: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    grouped_by: str | None = None
    #: How many files were in each encoding.
    encodings: dict[str, int] = field(default_factory=dict)


@dataclass
class Reading:
    """What the files hold, before any choice of dates or groups."""

    context: Context
    tokenised: bool
    found: list[tuple[File, Document]] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    encodings: Counter[str] = field(default_factory=Counter)
    #: By name, the skipped tables that another choice of column would let in.
    mendable: dict[str, ColumnError] = field(default_factory=dict)

    @property
    def fields(self) -> list[str]:
        return field_names(self.found)


class Survey:
    """Unpacks once and reads once, so that a preview can try other dates or languages at little cost."""

    def __init__(self, files: Sequence[File], work: Path) -> None:
        self.inputs, self._work = files, work
        self._unpacked: tuple[list[File], list[Skipped]] | None = None
        self._key: object = None
        #: The latest reading, even one that ended in an error, so that a preview can offer its columns.
        self.reading: Reading | None = None

    def material(self, recipe: Recipe, progress: Progress) -> Material:
        if self._unpacked is None:
            unpacker = Unpacker(Path(tempfile.mkdtemp(dir=self._work)), part(progress, 0, 0.4))
            self._unpacked = unpacker.unpack(self.inputs), unpacker.skipped
        files, unopened = self._unpacked
        selected = semeval_files(files, lemmatise=recipe.lemmatise)
        key = (recipe.text_column, recipe.tokenised, recipe.lemmatise, recipe.encoding, selected)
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
        notices = list(dict.fromkeys(context.notices))
        if recipe.name_fields:
            made = fields_in_names([file.name for file, _ in found], recipe.name_fields)
            found = [
                (file, replace(each, metadata={**each.metadata, **own}))
                for (file, each), own in zip(found, made, strict=True)
            ]
            if unfit := [file.name for (file, _), own in zip(found, made, strict=True) if not own]:
                notices.append(
                    f"{len(unfit):,} of the names lack the shape of “{recipe.name_fields}”, such as {unfit[0]}."
                )
        if selected and not recipe.date_column:
            recipe = replace(recipe, date_column=NO_DATES)
        placed = place(found, recipe, one_table=one_table, unnamed=context.unnamed)
        return Material(
            placed.documents,
            self.reading.tokenised,
            placed.source,
            skipped,
            placed.undated,
            [*placed.notices, *notices],
            placed.grouped_by,
            dict(self.reading.encodings.most_common()),
        )

    def _read(
        self, files: list[File], semeval: list[File] | None, recipe: Recipe, progress: Progress
    ) -> None:
        encoding = recipe.encoding and known_encoding(recipe.encoding)
        selected = [
            replace(file, decoding=Decoding(encoding), notices=[])
            for file in semeval or dwug_files(files) or files
        ]
        paths, paired = {file.path for file in selected}, twins(selected)
        unwanted = set(paired.values() if recipe.lemmatise else paired)
        selected = [file for file in selected if file not in unwanted]
        catalogue = read_catalogue(selected)
        tables, are_paired = set(catalogue.tables), 2 * len(paired) > len(selected) - len(catalogue.tables)
        with (path := self._work / "texts").open("wb") as spool:
            context = Context(
                Spool(path, spool), recipe.text_column, notices=catalogue.notices, unnamed=catalogue.unnamed
            )
            self.reading = reading = Reading(context, recipe.tokenised or semeval is not None or are_paired)
            others = (file.name for file in files if file.path not in paths)
            reading.skipped += [
                Skipped(name, f"{name} is not among the shared task's texts.") for name in others
            ]
            for number, file in enumerate(selected):
                if file in tables:
                    continue
                context.tick = partial(progress, "Reading", number / len(selected))
                try:
                    documents = _documents(file, paired.get(file), reading)
                except LexidriftError as error:
                    if file.named or isinstance(error, LimitError):
                        raise
                    if isinstance(error, ColumnError):
                        reading.mendable[file.name] = error
                    reading.skipped.append(Skipped(file.name, str(error)))
                    continue
                described = catalogue.fields.get(file.name, {})
                reading.found += [
                    (
                        file,
                        replace(
                            each,
                            metadata={
                                **each.metadata,
                                **described,
                                **catalogue.by_id.get(each.metadata.get("id", ""), {}),
                            },
                        ),
                    )
                    for each in documents
                ]
            for file in selected:
                reading.encodings.update(filter(None, [file.decoding.used]))
                context.notices += file.notices
                if strays := file.decoding.strays:
                    context.notices.append(
                        f"{file.name} has {counted(strays, 'byte')} that {file.decoding.used} lacks, read as “\ufffd”."
                    )


def _nothing_read(skipped: list[Skipped], mendable: dict[str, ColumnError]) -> LexidriftError:
    causes = [mendable[each.name].cause if each.name in mendable else each.reason for each in skipped[:5]]
    cause = "\n".join(causes if len(causes) == 1 else ["No text could be read.", *causes])
    first = next(iter(mendable.values()), None)
    return ColumnError(cause, first.option, first.hint) if first else LexidriftError(cause)


def _documents(file: File, forms: File | None, reading: Reading) -> list[Document]:
    if not file.named and bare_name(file.name).lower() in _ABOUT_THE_DATA:
        raise LexidriftError(f"{file.name} describes the texts, and is not one. Rename it to include it.")
    documents, empty = [], []
    # A line of tokenised text is a sentence, whatever else it looks like.
    read = (
        read_plain
        if reading.tokenised and file.suffix == ".txt" and not is_table(file.opening())
        else reader_for(file).read
    )
    for document in read_twins(file, forms, reading.context) if forms else read(file, reading.context):
        reading.context.tick()
        if not _WORD.search(document.opening(200)) and not _WORD.search(document.opening(1_000_000)):
            empty.append(
                Skipped(document.name, f"{document.name} holds no words. Check it, or leave it out.")
            )
            continue
        documents.append(document)
    if not documents:
        raise LexidriftError(f"{file.name} holds no words. Check it, or leave it out.")
    reading.skipped += empty
    return documents
