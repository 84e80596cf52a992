"""The close-reading part of the Python API. See docs/api.md."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus

_LINES_AT_ONCE = 50_000


def lines(corpus: Corpus, word: str, **options: Any) -> pl.DataFrame:
    """The sentences that hold `word`. The options are those of `line_batches`."""
    import polars as pl

    return pl.concat(line_batches(corpus, word, **options))


def line_batches(
    corpus: Corpus,
    word: str,
    *,
    beside: str | None = None,
    within: str | Sequence[str] = (),
    sense: int | Sequence[int] = (),
    senses: int | None = None,
    sort: str = "date",
    split: int | None = None,
    periods: Sequence[str] = (),
    limit: int | None = None,
) -> Iterator[pl.DataFrame]:
    """The rows of `lines` in batches, for a word with more sentences than memory should hold."""
    from explorer.corpus.periods import timeline
    from explorer.reading.concordance import line_table
    from explorer.reading.lines import Lines, chosen_sentences

    labelled = timeline(corpus).periods(periods or split)
    filters = (within,) if isinstance(within, str) else tuple(within)
    wanted = Lines(word, beside, filters, (sense,) if isinstance(sense, int) else tuple(sense), senses, sort)
    sentences = chosen_sentences(corpus, wanted)[:limit]
    for start in range(0, max(len(sentences), 1), _LINES_AT_ONCE):
        yield line_table(corpus, sentences[start : start + _LINES_AT_ONCE], labelled)


def history(corpus: Corpus, word: str) -> pl.DataFrame:
    """A row for each slice of time: the word's frequency, its distance from its early uses, and its turning point."""
    import polars as pl

    from explorer.corpus.targets import resolve
    from explorer.reading.history import word_history

    found = word_history(corpus, resolve(corpus, word))
    return found.slices.with_columns(turning_point=pl.lit(found.turning_point, pl.Int64))


def senses(
    corpus: Corpus,
    word: str,
    *,
    senses: int | None = None,
    split: int | None = None,
    periods: Sequence[str] = (),
) -> pl.DataFrame:
    """A row for each of the word's senses in each period, under the names given in the corpus's notebook."""
    from explorer.corpus.periods import timeline
    from explorer.corpus.targets import resolve
    from explorer.notebook.store import Notebook
    from explorer.reading.senses import find_senses, sense_shares

    target = resolve(corpus, word)
    renamed = Notebook(corpus.folder).sense_names(target.label)
    return sense_shares(
        corpus, find_senses(corpus, target, senses), timeline(corpus).periods(periods or split), renamed
    )


def differences(corpus: Corpus, words: str | Iterable[str], **settings: Any) -> pl.DataFrame:
    """Neighbours lost, kept and gained between a word's first and last period, or between two words."""
    from explorer.network.differences import difference_table
    from explorer.network.view import View

    return difference_table(corpus, View.of(words, **settings))


def path(corpus: Corpus, start: str, end: str, **settings: Any) -> list[str]:
    """The shortest way from one word to another through the whole network; empty if there is none."""
    from explorer.network.structure import shortest_path
    from explorer.network.view import View

    return shortest_path(corpus, View.of(start, **settings), start, end)
