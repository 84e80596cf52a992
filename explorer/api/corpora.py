"""The public Python API, which the command line and the app are built on. See docs/api.md.

Each function imports what it needs, so that no command waits for another's libraries.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from explorer.change.scoring import ALIGNED, Scoring, Training
from explorer.corpus.manifest import read_manifest
from explorer.errors import LexidriftError, writing
from explorer.ingest.demo import demo_folder
from explorer.progress import Progress, silent
from explorer.settings import settings_of

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl

    from explorer.change.embeddings.skipgram import Space
    from explorer.corpus.periods import When
    from explorer.corpus.store import Corpus
    from explorer.ingest.inputs.documents import Document

StrPath: TypeAlias = str | os.PathLike[str]


def _folder(corpus: StrPath, progress: Progress) -> Path:
    return demo_folder(progress) if corpus == "demo" else Path(corpus).expanduser()


def open_corpus(corpus: StrPath = "demo", *, progress: Progress = silent) -> Corpus:
    """Open a built corpus folder, or "demo", which is built on first use."""
    from explorer.corpus.store import Corpus

    return Corpus(_folder(corpus, progress))


def info(corpus: Corpus | StrPath, *, progress: Progress = silent) -> dict[str, Any]:
    """A corpus's size, years, language and build options."""
    if isinstance(corpus, str | os.PathLike):
        return read_manifest(_folder(corpus, progress)).summary()
    return corpus.manifest.summary()


def build(
    inputs: StrPath | Iterable[StrPath] | Iterable[Document],
    out: StrPath,
    *,
    stopwords: StrPath | Iterable[str] | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Corpus:
    """Build a corpus in the folder `out` from files, folders, archives or `Document`s, and open it.

    `stopwords` is a file, a list of words, or "none"; by default it is the language's function words.
    `options` are those of a `Recipe`, such as `language` and `date_column`.
    """
    from explorer.ingest.build import build_corpus
    from explorer.ingest.inputs.documents import Document
    from explorer.ingest.inputs.files import list_files
    from explorer.ingest.inputs.survey import Material, Survey
    from explorer.ingest.recipe import Recipe

    given = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    documents = [item for item in given if isinstance(item, Document)]
    paths = [Path(item).expanduser() for item in given if not isinstance(item, Document)]
    if documents and paths:
        raise LexidriftError("Give either paths or Documents. A Document's text may itself be a Path.")
    folder = Path(out).expanduser().resolve()
    # A corpus built inside its own input is not read back in when it is built again.
    files = [
        file for file in list_files(paths) if file.named or not file.path.resolve().is_relative_to(folder)
    ]
    stop_list = None if stopwords is None else _stop_list(stopwords)
    recipe = Recipe(name=options.pop("name", None) or folder.name, stop_list=stop_list, **options)

    def gather(work: Path, step: Progress) -> Material:
        return Survey(files, work).material(recipe, step) if paths else Material(documents)

    build_corpus(gather, folder, recipe, progress)
    return _ready(folder)


def _ready(folder: Path) -> Corpus:
    """A large corpus's histogram is worked out while its counts are still in memory, so that it opens at once."""
    corpus = open_corpus(folder)
    if corpus.manifest.min_stored_pair > 1:
        from explorer.network.distribution import score_distribution

        score_distribution(corpus)
    return corpus


def _stop_list(stopwords: StrPath | Iterable[str]) -> frozenset[str]:
    from explorer.ingest.text.stopwords import read_stop_list

    if not isinstance(stopwords, str | os.PathLike):
        return frozenset(stopwords)
    return frozenset() if str(stopwords).lower() == "none" else read_stop_list(Path(stopwords).expanduser())


def report(corpus: Corpus) -> dict[str, Any]:
    """What a build found: its periods, and the documents that were skipped, undated or duplicates."""
    from explorer.corpus.report import read_report

    return read_report(corpus)


def stopwords(corpus: Corpus) -> list[str]:
    """The words that a corpus leaves out of its networks, commonest first."""
    from explorer.ingest.index.restop import stop_words

    return stop_words(corpus)


def set_stopwords(corpus: Corpus, words: StrPath | Iterable[str], *, progress: Progress = silent) -> Corpus:
    """Give a built corpus another stop list (a file, a list or "none"), and open it again."""
    from explorer.ingest.index.restop import replace_stop_words

    replace_stop_words(corpus, _stop_list(words), progress)
    return _ready(corpus.folder)


def graph(corpus: Corpus, words: str | Iterable[str], **settings: Any) -> nx.Graph:
    """The network around `words` in two periods, with its communities. `settings` are those of a `View`.

    >>> network = graph(open_corpus("demo"), "energy", split=1920)
    >>> network.has_edge("energy_c2", "solar")
    True
    """
    from explorer.network.communities import assign_communities
    from explorer.network.ego import ego_graph
    from explorer.network.structure import assign_centrality
    from explorer.network.view import View

    view = View.of(words, **settings)
    network = ego_graph(corpus, view)
    assign_communities(network, view.communities)
    assign_centrality(network, view.size)
    return network


def neighbours(corpus: Corpus, words: str | Iterable[str], **settings: Any) -> pl.DataFrame:
    """The words of `graph`, with their pPMI and shared sentences in each period."""
    from explorer.network.table import neighbour_table

    return neighbour_table(graph(corpus, words, **settings))


def series(corpus: Corpus, count: int) -> list[str]:
    """Descriptions of `count` periods in a row, with about equal tokens, to pass as `periods`."""
    from explorer.corpus.periods import timeline

    return timeline(corpus).series(count)


def score(
    corpus: Corpus,
    targets: StrPath | Iterable[str] | None = None,
    *,
    split: int | None = None,
    periods: Sequence[str] = (),
    progress: Progress = silent,
    **settings: Any,
) -> pl.DataFrame:
    """How much each of `targets` (a list, or a file of them) changed; without them, the whole vocabulary ranked.

    `settings` are those of `Scoring` and `Training`, such as `method` and `dimensions`.
    """
    from explorer.change.ranking import rank_words
    from explorer.corpus.periods import timeline
    from explorer.evaluation.wordlists import parse_targets, read_list

    training = Training(**{name: settings.pop(name) for name in settings_of(Training) if name in settings})
    scoring = Scoring(training=training, **settings)
    if isinstance(targets, str | os.PathLike):
        targets = parse_targets(read_list(Path(targets).expanduser()), str(targets))
    listed = None if targets is None else list(targets)
    return rank_words(corpus, timeline(corpus).ends(periods or split), listed, scoring, progress).decided(
        scoring.threshold
    )


def evaluate(scores: pl.DataFrame | StrPath, truth: StrPath) -> pl.DataFrame:
    """The agreement of `scores` (a table, a file or an answer folder) with the gold labels in a folder or file."""
    from explorer.evaluation.agreement import agreement
    from explorer.evaluation.labels import UNNAMED, read_labels

    given = (
        read_labels(Path(scores).expanduser(), "answer")
        if isinstance(scores, str | os.PathLike)
        else {UNNAMED: scores}
    )
    return agreement(given, read_labels(Path(truth).expanduser(), "truth"))


def _spaces(
    corpus: Corpus, when: When, align: str | None, progress: Progress, training: Training
) -> list[Space]:
    from explorer.change.embeddings.alignment import aligned
    from explorer.change.embeddings.skipgram import trained_spaces
    from explorer.corpus.periods import timeline

    if align not in (None, *ALIGNED):
        raise LexidriftError(f"“{align}” is not an alignment. It must be one of: {', '.join(ALIGNED)}.")
    spaces = trained_spaces(corpus, timeline(corpus).ends(when), training, progress)
    return list(aligned(spaces, align)) if align else spaces


def nearest(
    corpus: Corpus,
    word: str,
    *,
    count: int = 10,
    split: int | None = None,
    periods: Sequence[str] = (),
    align: str = "procrustes",
    progress: Progress = silent,
    **training: Any,
) -> pl.DataFrame:
    """The word and its nearest neighbours in each period's embeddings, with places on a plane of the aligned space."""
    from explorer.change.embeddings.drift import drift_table

    target = corpus.vocabulary.require(word)
    return drift_table(
        corpus, _spaces(corpus, periods or split, align, progress, Training(**training)), target, count
    )


def export_vectors(
    corpus: Corpus,
    out: StrPath,
    *,
    split: int | None = None,
    periods: Sequence[str] = (),
    align: str | None = None,
    binary: bool = False,
    progress: Progress = silent,
    **training: Any,
) -> list[Path]:
    """Write each period's embeddings into the folder `out`, in word2vec format, and give the two paths."""
    from explorer.change.embeddings.skipgram import save_word2vec
    from explorer.network.ego import PERIOD_NAMES

    folder = Path(out).expanduser()
    paths = [folder / f"{side}.{'bin' if binary else 'vec'}" for side in PERIOD_NAMES]
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for path, space in zip(
            paths, _spaces(corpus, periods or split, align, progress, Training(**training)), strict=True
        ):
            save_word2vec(corpus, space, path, binary=binary)
    return paths
