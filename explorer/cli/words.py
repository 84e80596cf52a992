"""Commands on particular words: graph and lines."""

from typing import Any

import click

from explorer import api
from explorer.cli.parts import open_with_bar, setting_options
from explorer.network.view import View


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@setting_options(View)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["json", "gexf", "graphml", "csv"]),
    default="json",
    show_default=True,
)
def graph(corpus: str, words: tuple[str, ...], file_format: str, **settings: Any) -> None:
    """Print the network around one or more words."""
    from explorer.export import GRAPH_FORMATS
    from explorer.network.notes import notes_on

    opened = open_with_bar(corpus)
    network = api.graph(opened, words, **settings)
    for note in notes_on(opened, network):
        click.echo(note.text, err=True)
    click.echo(GRAPH_FORMATS[file_format](network), nl=False)


@click.command()
@click.argument("corpus")
@click.argument("word")
@click.option("--beside", metavar="WORD", help="Only sentences that also hold this word.")
@setting_options(View, "split")
@click.option("--limit", type=click.IntRange(0), help="Stop after this many sentences.")
def lines(corpus: str, word: str, **options: Any) -> None:
    """Print the sentences that hold a word, oldest first, as TSV."""
    from explorer.export import delimited

    for number, table in enumerate(api.line_batches(open_with_bar(corpus), word, **options)):
        click.echo(delimited(table, header=number == 0), nl=False)
