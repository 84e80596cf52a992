"""Commands on the vocabulary: keywords, frequencies and spellings."""

import click

import explorer
from explorer.cli.parts import (
    format_option,
    open_with_bar,
    open_within,
    present,
    print_table,
    progress_bar,
    setting_options,
)
from explorer.corpus.comparison import Comparison, Narrowing, Voicing
from explorer.reading.settings import Keying


@click.command()
@click.argument("corpus")
@setting_options(Keying)
@setting_options(Narrowing)
@click.option("--limit", type=click.IntRange(0), help="Stop after this many rows.")
@format_option()
def keywords(corpus: str, limit: int | None, kind: str, **settings: object) -> None:
    """Print the words and phrases that are new, rising, falling or lost."""
    from explorer.reading.vocabulary.keywords import find_keywords

    opened = open_within(corpus, settings)
    present(opened, find_keywords(opened, Keying.among(settings), limit), kind)


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@setting_options(Voicing)
@setting_options(Narrowing)
@format_option()
def frequencies(corpus: str, words: tuple[str, ...], kind: str, **settings: object) -> None:
    """Print how often words are used in each slice of time."""
    from explorer.corpus.targets import resolve
    from explorer.reading.vocabulary.frequencies import find_frequencies

    opened = open_within(corpus, settings)
    present(
        opened,
        find_frequencies(opened, [resolve(opened, word) for word in words], Voicing.among(settings)),
        kind,
    )


@click.command()
@click.argument("corpus")
@click.option("--merge", nargs=2, metavar="SPELLING WORD", help="Count the spelling as the word from now on.")
@click.option("--undo", metavar="SPELLING", help="Count a merged spelling as itself again.")
@setting_options(Comparison)
@setting_options(Narrowing)
def spellings(corpus: str, merge: tuple[str, str] | None, undo: str | None, **settings: object) -> None:
    """Print the merged spellings, and pairs whose use swaps over time."""
    opened = open_with_bar(corpus)
    with progress_bar() as progress:
        if undo:
            opened = explorer.merge_spellings(opened, undo, None, progress=progress)
        if merge:
            opened = explorer.merge_spellings(opened, *merge, progress=progress)
    print_table(explorer.spellings(opened, **settings))
