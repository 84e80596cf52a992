"""Commands on a corpus as a whole: serve, build and info."""

import json
from typing import Any

import click

from explorer import api
from explorer.cli.parts import open_with_bar, progress_bar


@click.command()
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
    opened = open_with_bar(corpus)
    from explorer.web.server import serve_corpus

    serve_corpus(opened, port=port, browser=not no_browser)


@click.command()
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


@click.command()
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
