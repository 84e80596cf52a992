"""Commands on particular words."""

import click

import explorer
from explorer.cli.parts import open_with_bar, print_table, setting_options
from explorer.network.view import THRESHOLDS, View
from explorer.reading.settings import Lines, Sensing


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@setting_options(View)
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

    opened = open_with_bar(corpus)
    ego = ego_graph(opened, View.among(keywords, words=words))
    for note in notes_on(opened, ego):
        click.echo(note.text, err=True)
    picture = picture_of(ego, placed=file_format not in ("json", "csv"))
    click.echo(GRAPH_FORMATS[file_format](picture, picture.command.source(opened)), nl=False)


@click.command()
@click.argument("corpus")
@click.argument("word")
@setting_options(Lines)
@click.option("--limit", type=click.IntRange(0), help="Stop after this many sentences.")
def lines(corpus: str, word: str, limit: int | None, **keywords: object) -> None:
    """Print the sentences that hold a word, as TSV."""
    for number, table in enumerate(
        explorer.line_batches(open_with_bar(corpus), word, limit=limit, **keywords)
    ):
        print_table(table, header=number == 0)


@click.command()
@click.argument("corpus")
@click.argument("word")
def history(corpus: str, word: str) -> None:
    """Print a word's frequency and change through time, and its turning point."""
    print_table(explorer.history(open_with_bar(corpus), word))


@click.command()
@click.argument("corpus")
@click.argument("word")
@setting_options(Sensing)
def senses(corpus: str, word: str, **keywords: object) -> None:
    """Print a word's senses, and their share of each period."""
    print_table(explorer.senses(open_with_bar(corpus), word, **keywords))


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD [WORD]", nargs=-1, required=True)
@setting_options(View, "split", "periods", *THRESHOLDS)
def differences(corpus: str, words: tuple[str, ...], **keywords: object) -> None:
    """Print the neighbours lost, kept and gained between two periods or two words."""
    print_table(explorer.differences(open_with_bar(corpus), words, **keywords))
