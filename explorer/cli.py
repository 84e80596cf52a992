"""The command line. Results go to standard output, and progress to standard error."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from explorer import api
from explorer.errors import LexidriftError
from explorer.network.view import DEFAULTS, SETTINGS
from explorer.progress import Progress

if TYPE_CHECKING:
    from explorer.corpus.store import Corpus


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears only if there turns out to be work."""
    bars: list[Any] = []

    def report(stage: str, done: float) -> None:
        if not bars:
            from tqdm import tqdm

            bars.append(
                tqdm(total=100, bar_format="{desc:<20} {percentage:3.0f}% |{bar:30}| {elapsed}", desc=stage)
            )
        bars[0].set_description_str(stage, refresh=stage != bars[0].desc)
        bars[0].update(round(done * 100) - bars[0].n)

    try:
        yield report
    finally:
        for bar in bars:
            bar.close()


def _open(corpus: str) -> "Corpus":
    with progress_bar() as progress:
        return api.open_corpus(corpus, progress=progress)


def _setting_options(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for name in reversed(names):
            setting = SETTINGS[name]
            command = click.option(
                f"--{name.replace('_', '-')}",
                type=click.Choice(list(setting.choices)) if setting.choices else setting.kind,
                default=DEFAULTS[name],
                show_default=True,
                help=f"The {setting.term}. {setting.help}",
            )(command)
        return command

    return decorate


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexidrift")
@click.pass_context
def lexidrift(context: click.Context) -> None:
    """See how words change meaning. With no command, opens the demo in your browser.

    CORPUS is a folder made by `build`, or `demo`.
    """
    if context.invoked_subcommand is None:
        context.invoke(serve)


@lexidrift.command()
@click.argument("corpus", default="demo")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8050,
    show_default=True,
    help="If it is taken, the next is used.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(corpus: str, port: int, no_browser: bool) -> None:
    """Explore a corpus in the browser."""
    opened = _open(corpus)
    from explorer.web.server import serve_corpus

    serve_corpus(opened, port=port, browser=not no_browser)


@lexidrift.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--out", required=True, metavar="CORPUS", help="The folder to build.")
@click.option("--name", help="What the app calls the corpus. By default, the folder's name.")
@click.option("--language", metavar="CODE", help="Such as en, de or la. By default, suggested from the text.")
@click.option("--tokenised", is_flag=True, help="One sentence a line, split on spaces, tokens kept exactly.")
@click.option("--forms", is_flag=True, help="Count word forms in place of lemmas.")
@click.option("--min-count", default=3, show_default=True, help="Rarer words are nobody's neighbour.")
@click.option("--stopwords", metavar="FILE|none", help="Words to leave out. By default, function words.")
def build(inputs: tuple[str, ...], out: str, forms: bool, **options: Any) -> None:
    """Build a corpus from text files or folders. Each input is a period, in the order given."""
    with progress_bar() as progress:
        corpus = api.build(inputs, out, lemmatise=not forms, progress=progress, **options)
    built = corpus.manifest
    click.echo(
        f"Built {out}: {built.documents:,} documents, {built.sentences:,} sentences, {built.tokens:,} tokens.",
        err=True,
    )
    if built.language is None:
        click.echo(
            "The language was not recognised. For lemmas and a stop list, name it: --language CODE", err=True
        )
    if built.cut_sentences:
        click.echo(f"Sentences cut into shorter runs for their length: {built.cut_sentences:,}.", err=True)


@lexidrift.command()
@click.argument("corpus")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def info(corpus: str, as_json: bool) -> None:
    """Describe a corpus."""
    with progress_bar() as progress:
        summary = api.info(corpus, progress=progress)
    if as_json:
        click.echo(json.dumps(summary, ensure_ascii=False, indent=2))
        return
    for key, value in summary.items():
        if isinstance(value, int) and not key.endswith("year"):
            value = f"{value:,}"
        if value:
            click.echo(
                f"{key.replace('_', ' '):<18} {', '.join(value) if isinstance(value, list) else value}"
            )


@lexidrift.command()
@click.argument("corpus")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@_setting_options(*SETTINGS)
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

    opened = _open(corpus)
    network = api.graph(opened, words, **settings)
    for note in notes_on(opened, network):
        click.echo(note.text, err=True)
    click.echo(GRAPH_FORMATS[file_format](network), nl=False)


@lexidrift.command()
@click.argument("corpus")
@click.argument("word")
@click.option("--beside", metavar="WORD", help="Only sentences that also hold this word.")
@_setting_options("split")
@click.option("--limit", type=click.IntRange(0), help="Stop after this many sentences.")
def lines(corpus: str, word: str, **options: Any) -> None:
    """Print the sentences that hold a word, oldest first, as TSV."""
    from explorer.export import delimited

    for number, table in enumerate(api.line_batches(_open(corpus), word, **options)):
        click.echo(delimited(table, header=number == 0), nl=False)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write files in a legacy code page.
    try:
        lexidrift(prog_name="lexidrift")
    except LexidriftError as error:
        sys.exit(str(error))
