"""Commands on particular words."""

import click

import explorer
from explorer.api.networks import found_neighbours, view_of
from explorer.api.reading import found_lines, found_shares, found_sheet
from explorer.cli.parts import (
    format_option,
    open_with_bar,
    open_within,
    present,
    print_table,
    setting_options,
    with_model,
)
from explorer.corpus.comparison import Judging, Narrowing
from explorer.network.view import THRESHOLDS, View
from explorer.reading.settings import Lines, Sharing, Tagging


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@setting_options(View)
@setting_options(Narrowing)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["json", "gexf", "graphml", "csv", "svg"]),
    default="json",
    show_default=True,
)
def graph(corpus: str, words: tuple[str, ...], file_format: str, **keywords: object) -> None:
    """Print the network around words, phrases ("free trade") or sets (liberty+freedom)."""
    from explorer.drawing.picture import picture_of
    from explorer.export.graphs import GRAPH_FORMATS
    from explorer.network.ego import ego_graph
    from explorer.network.notes import notes_on

    opened = open_within(corpus, keywords)
    ego = ego_graph(opened, View.among(keywords, words=words))
    for note in notes_on(opened, ego):
        click.echo(note.text, err=True)
    picture = picture_of(ego, placed=file_format not in ("json", "csv"))
    click.echo(GRAPH_FORMATS[file_format](picture, picture.command_for(file_format).source(opened)), nl=False)


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@setting_options(View)
@setting_options(Narrowing)
@format_option()
def neighbours(corpus: str, words: tuple[str, ...], kind: str, **keywords: object) -> None:
    """Print the words of a network as a table."""
    opened = open_within(corpus, keywords)
    present(opened, found_neighbours(opened, words, keywords), kind)


@click.command()
@click.argument("corpus")
@click.argument("word")
@setting_options(Lines)
@click.option("--limit", type=click.IntRange(0), help="Stop after this many sentences.")
@format_option()
def lines(corpus: str, word: str, limit: int | None, kind: str, **keywords: object) -> None:
    """Print the sentences that hold a word."""
    found = found_lines(with_model(open_with_bar(corpus), keywords), word, limit, keywords)
    if found.verdict:
        click.echo(found.verdict, err=True)
    if kind != "tsv":
        present(found.corpus, found, kind)
        return
    for number, table in enumerate(found.batches()):  # There may be more than memory should hold.
        print_table(table, header=number == 0)


@click.command()
@click.argument("corpus")
@click.argument("word")
@setting_options(Judging)
@setting_options(Narrowing)
@format_option()
def history(corpus: str, word: str, kind: str, **keywords: object) -> None:
    """Print a word's frequency and change through time, and its turning point."""
    from explorer.corpus.targets import resolve
    from explorer.reading.history import word_history

    opened = with_model(open_within(corpus, keywords), keywords)
    present(opened, word_history(opened, resolve(opened, word), Judging.among(keywords)), kind)


@click.command()
@click.argument("corpus")
@click.argument("word")
@setting_options(Sharing)
@setting_options(Narrowing)
@format_option("svg", "methods")
def senses(corpus: str, word: str, kind: str, **keywords: object) -> None:
    """Print a word's senses, and their share of each period."""
    from explorer.reading.senses.publishing import FORMATS

    opened = with_model(open_within(corpus, keywords), keywords)
    found = found_shares(opened, word, keywords)
    if kind in FORMATS:
        click.echo(FORMATS[kind](opened, found), nl=False)
    else:
        present(opened, found, kind)


@click.command()
@click.argument("corpus")
@click.argument("word")
@click.option("--set", "table", metavar="TABLE", help="First keep the tags in its columns use and sense.")
@click.option("--by", default="", metavar="NAME", help="Whose those are, if they are not your own.")
@setting_options(Tagging)
@setting_options(Narrowing)
@format_option("dwug")
def tags(corpus: str, word: str, table: str | None, by: str, kind: str, **keywords: object) -> None:
    """Print a word's uses with their tags, or load tags."""
    from explorer.reading.senses.agreement import agreement_of

    opened = with_model(open_within(corpus, keywords), keywords)
    if table:
        explorer.set_tags(opened, word, table, by=by, method=keywords["method"], model=keywords["model"])
    found = found_sheet(opened, word, keywords)
    if agreement := agreement_of(found.senses):
        click.echo(f"{agreement.readers} readers tagged the sample. {agreement.words}", err=True)
    if kind == "dwug":
        click.echo(found.dwug(), nl=False)
    else:
        present(opened, found, kind)


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD [WORD]", nargs=-1, required=True)
@setting_options(View, "split", "periods", *THRESHOLDS)
@setting_options(Narrowing)
@format_option()
def differences(corpus: str, words: tuple[str, ...], kind: str, **keywords: object) -> None:
    """Print the neighbours lost, kept and gained between two periods or two words."""
    from explorer.network.differences import find_differences

    opened = open_within(corpus, keywords)
    present(opened, find_differences(opened, view_of(words, keywords)), kind)
