"""Commands on particular words."""

from typing import Any

import click

from explorer.api import reading as study
from explorer.cli.parts import open_with_bar, period_options, print_table, setting_options
from explorer.network.view import SETTINGS, THRESHOLDS, View

_senses_option = click.option(
    "--senses", type=int, help="How many senses to find. By default, as many as stand out."
)


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@period_options
@setting_options(View, *(name for name in SETTINGS if name != "split"))
@click.option("--hide", multiple=True, metavar="WORD", help="Leave this word out.")
@click.option("--expand", multiple=True, metavar="WORD", help="Add this neighbour's own neighbours.")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["json", "gexf", "graphml", "csv", "svg"]),
    default="json",
    show_default=True,
)
def graph(corpus: str, words: tuple[str, ...], file_format: str, **settings: Any) -> None:
    """Print the network around words, phrases ("free trade") or sets (liberty+freedom)."""
    from explorer.drawing.picture import picture_of
    from explorer.export.graphs import GRAPH_FORMATS
    from explorer.network.ego import ego_graph
    from explorer.network.notes import notes_on
    from explorer.provenance import Source

    opened, view = open_with_bar(corpus), View(words, **settings)
    network = ego_graph(opened, view)
    for note in notes_on(opened, network):
        click.echo(note.text, err=True)
    picture = picture_of(network, placed=file_format not in ("json", "csv"))
    click.echo(GRAPH_FORMATS[file_format](picture, Source(opened, "graph", words, view.changed())), nl=False)


@click.command()
@click.argument("corpus")
@click.argument("word")
@click.option("--beside", metavar="WORD", help="Only sentences that also hold this word.")
@click.option(
    "--within", multiple=True, metavar="PERIOD", help="Only sentences in these years or this group."
)
@click.option("--sense", multiple=True, type=int, help="Only sentences in the sense with this number.")
@_senses_option
@click.option(
    "--sort", type=click.Choice(["date", "left", "right", "typical"]), default="date", show_default=True
)
@period_options
@click.option("--limit", type=click.IntRange(0), help="Stop after this many sentences.")
def lines(corpus: str, word: str, **options: Any) -> None:
    """Print the sentences that hold a word, as TSV."""
    for number, table in enumerate(study.line_batches(open_with_bar(corpus), word, **options)):
        print_table(table, header=number == 0)


@click.command()
@click.argument("corpus")
@click.argument("word")
def history(corpus: str, word: str) -> None:
    """Print a word's frequency and change through time, and its turning point."""
    print_table(study.history(open_with_bar(corpus), word))


@click.command()
@click.argument("corpus")
@click.argument("word")
@_senses_option
@period_options
def senses(corpus: str, word: str, **options: Any) -> None:
    """Print a word's senses, and their share of each period."""
    print_table(study.senses(open_with_bar(corpus), word, **options))


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD [WORD]", nargs=-1, required=True)
@period_options
@setting_options(View, *THRESHOLDS)
def differences(corpus: str, words: tuple[str, ...], **settings: Any) -> None:
    """Print the neighbours lost, kept and gained between two periods or two words."""
    print_table(study.differences(open_with_bar(corpus), words, **settings))
