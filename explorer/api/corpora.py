"""Calls on a corpus as a whole."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from explorer.api.subcorpora import narrowed
from explorer.corpus.comparison import Narrowing
from explorer.corpus.manifest import StopList, read_manifest
from explorer.errors import LexidriftError
from explorer.ingest.demo import Read, read_demo
from explorer.ingest.recipe import Recipe
from explorer.progress import Progress, silent
from explorer.settings import takes

if TYPE_CHECKING:
    from explorer.corpus.store import Corpus
    from explorer.ingest.corrections import Correction
    from explorer.ingest.inputs.documents import Document
    from explorer.ingest.revising import Gather

StrPath: TypeAlias = str | os.PathLike[str]


def _read(corpus: StrPath, read: Callable[[Path], Read], progress: Progress) -> Read:
    return read_demo(read, progress) if corpus == "demo" else read(Path(corpus).expanduser())


@takes()
def open_corpus(corpus: StrPath = "demo", *, progress: Progress = silent) -> Corpus:
    """Open a built corpus folder, or "demo", which is built, or taken from the bin, if need be."""
    from explorer.corpus.store import Corpus

    return _read(corpus, Corpus, progress)


@takes()
def info(corpus: Corpus | StrPath, *, progress: Progress = silent) -> dict[str, Any]:
    """A corpus's size, years, language and build options."""
    if isinstance(corpus, str | os.PathLike):
        return _read(corpus, read_manifest, progress).summary()
    return corpus.manifest.summary()


@takes(Recipe)
def build(
    inputs: StrPath | Iterable[StrPath] | Iterable[Document],
    out: StrPath,
    *,
    stopwords: StrPath | Iterable[str] | None = None,
    progress: Progress = silent,
    **keywords: object,
) -> Corpus:
    """Build a corpus in the folder `out` from files, folders, archives or `Document`s, and open it.

    `stopwords` is a file, a list of words, "none", or "default" for the language's function words.
    Without it, a rebuild keeps the corpus's list.
    """
    from explorer.ingest.build import build_corpus

    folder = Path(out).expanduser().resolve()
    gather, stop_list = gathering(inputs, folder), None if stopwords is None else _stop_list(stopwords)
    recipe = Recipe.among(keywords, name=keywords.get("name") or folder.name, stop_list=stop_list)
    upgrade_notebook(folder)
    build_corpus(
        lambda work, step: gather(work, recipe, step),
        folder,
        recipe,
        progress,
        corrections=_corrections(folder),
    )
    return ready(folder)


def gathering(inputs: StrPath | Iterable[StrPath] | Iterable[Document], folder: Path) -> Gather:
    from explorer.ingest.inputs.documents import Document
    from explorer.ingest.inputs.files import list_files
    from explorer.ingest.inputs.survey import Material, Survey

    given = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    documents = [item for item in given if isinstance(item, Document)]
    paths = [Path(item).expanduser() for item in given if not isinstance(item, Document)]
    if documents and paths:
        raise LexidriftError("Give either paths or Documents. A Document's text may itself be a Path.")
    # A corpus built inside its own input is not read back in when it is built again.
    files = [
        file for file in list_files(paths) if file.named or not file.path.resolve().is_relative_to(folder)
    ]
    return lambda work, recipe, step: (
        Survey(files, work).material(recipe, step) if paths else Material(documents)
    )


def _corrections(folder: Path) -> list[Correction]:
    """A notebook that is damaged must not stop a rebuild. It is never written over, so they can still be had back."""
    if any(folder.glob("notebook.*")):
        from explorer.notebook.corrections import corrections_in
        from explorer.notebook.store import Notebook

        with suppress(LexidriftError):
            return corrections_in(Notebook(folder))
    return []


def upgrade_notebook(folder: Path) -> None:
    """One of format 1 refers to the index that is about to be replaced. Damage to either must not stop a rebuild."""
    if any(folder.glob("notebook.*")):
        from explorer.notebook.store import Notebook

        with suppress(LexidriftError):
            Notebook(folder).upgrade()


def ready(folder: Path) -> Corpus:
    """A large corpus's histogram is worked out while its counts are still in memory, so that it opens at once."""
    corpus = open_corpus(folder)
    if corpus.manifest.min_stored_pair > 1:
        from explorer.network.distribution import score_distribution

        score_distribution(corpus)
    return corpus


def _stop_list(stopwords: StrPath | Iterable[str]) -> frozenset[str] | StopList:
    from explorer.ingest.text.stopwords import read_stop_list

    if not isinstance(stopwords, str | os.PathLike):
        return frozenset(stopwords)
    if str(stopwords).lower() == "default":
        return StopList()
    return frozenset() if str(stopwords).lower() == "none" else read_stop_list(Path(stopwords).expanduser())


@takes()
def report(corpus: Corpus) -> dict[str, Any]:
    """What a build found: its periods, the skipped, undated and duplicate documents, and the commonest repeats."""
    from explorer.ingest.report import read_report

    return read_report(corpus)


@takes()
def stopwords(corpus: Corpus) -> list[str]:
    """The words that a corpus leaves out of its networks, commonest first, then listed ones that it lacks."""
    from explorer.ingest.index.stoplist import stop_words

    return stop_words(corpus)


@takes()
def set_stopwords(corpus: Corpus, words: StrPath | Iterable[str], *, progress: Progress = silent) -> Corpus:
    """Give a built corpus another stop list (a file, a list, "none" or "default"), and open it again."""
    from explorer.ingest.index.recount import replace_stop_words

    upgrade_notebook(corpus.folder)
    replace_stop_words(corpus, _stop_list(words), progress)
    return ready(corpus.folder)


@takes()
def merge_spellings(
    corpus: Corpus, spelling: str, word: str | None, *, progress: Progress = silent
) -> Corpus:
    """Count `spelling` as `word` throughout a corpus or, with None, as itself again. Gives the corpus, opened anew."""
    from explorer.ingest.index.recount import replace_merged

    vocabulary, merged = corpus.vocabulary, corpus.manifest.merged
    if word is None:
        if spelling not in merged:
            raise LexidriftError(
                f"“{spelling}” is not merged. Those that are: {', '.join(merged) or 'none'}."
            )
        merged = {old: new for old, new in merged.items() if old != spelling}
    else:
        spelling, word = (vocabulary[vocabulary.require(each)] for each in (spelling, word))
        if spelling == word:
            raise LexidriftError(f"Both are counted as “{word}” already.")
        merged = {old: word if new == spelling else new for old, new in merged.items()} | {spelling: word}
    upgrade_notebook(corpus.folder)
    replace_merged(corpus, merged, progress)
    return ready(corpus.folder)


@takes(Narrowing)
def series(corpus: Corpus, count: int, **keywords: object) -> list[str]:
    """Descriptions of `count` periods in a row, with about equal tokens, to pass as `periods`."""
    from explorer.corpus.periods import timeline

    return timeline(narrowed(corpus, keywords)).series(count)
