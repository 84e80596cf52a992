"""Commands on a corpus as a whole: building, serving, describing and changing it."""

import json
from collections.abc import Iterator
from typing import Any

import click

import explorer
from explorer.api.documents import listed
from explorer.cli.parts import (
    format_option,
    open_with_bar,
    present,
    print_table,
    progress_bar,
    setting_options,
)
from explorer.cli.process import settle
from explorer.errors import LexidriftError
from explorer.ingest.demo import is_demo_deleted
from explorer.ingest.recipe import Recipe
from explorer.wording import counted


@click.command()
@click.argument("corpora", metavar="[CORPUS]...", nargs=-1)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8050,
    show_default=True,
    help="If it is taken, the next is used, unless the app is published.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--public", is_flag=True, help="Publish these corpora, read-only, for a proxy to pass on.")
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="Publish them here. 0.0.0.0 is everywhere."
)
@click.option("--prefix", default="", metavar="PATH", help="Publish them under this path of a proxy.")
def serve(
    no_browser: bool, corpora: tuple[str, ...] | None, port: int, public: bool, host: str, prefix: str
) -> None:
    """Explore a corpus in the browser, or publish some for others to read."""
    named = corpora or ([] if is_demo_deleted() else ["demo"])
    opened = [open_with_bar(corpus) for corpus in dict.fromkeys(named)]
    from explorer.web.serving.server import start_server

    run = start_server(opened, host=host, port=port, prefix=prefix, public=public, browser=not no_browser)
    settle()
    run()


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--out", required=True, metavar="CORPUS", help="The folder to build.")
@setting_options(
    Recipe,
    "name",
    "language",
    "tokenised",
    "pos",
    "text_column",
    "date_column",
    "group_by",
    "name_fields",
    "encoding",
    "reverse",
    "min_count",
    "scheduler",
)
@click.option("--forms", is_flag=True, help="Count word forms in place of lemmas.")
@click.option(
    "--stopwords",
    metavar="FILE|none|default",
    help="Words to leave out. By default function words, or the list of the corpus rebuilt.",
)
def build(inputs: tuple[str, ...], out: str, forms: bool, stopwords: str | None, **keywords: object) -> None:
    """Build a corpus from files, folders or archives. Undated inputs are periods, in the order given."""
    try:
        with progress_bar() as progress:
            corpus = explorer.build(
                inputs, out, stopwords=stopwords, lemmatise=not forms, progress=progress, **keywords
            )
    except KeyboardInterrupt:
        raise LexidriftError(
            "Stopped. Run the same command to go on from the shards that are finished."
        ) from None
    built = corpus.manifest
    click.echo(
        f"Built {out}: {built.sentences:,} sentences, language {built.language or 'unknown'}.", err=True
    )
    click.echo("\n".join(_report_lines(explorer.report(corpus), most=10)), err=True)


@click.command()
@click.argument("corpus")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@setting_options(Recipe, "text_column", "date_column", "name_fields", "encoding")
def add(corpus: str, inputs: tuple[str, ...], **keywords: str | None) -> None:
    """Add files, folders or archives to a corpus. They are read as its own were."""
    opened = open_with_bar(corpus)
    with progress_bar() as progress:
        grown = explorer.add(opened, inputs, progress=progress, **keywords)
    click.echo(
        f"Added {counted(grown.manifest.documents - opened.manifest.documents, 'document')}.", err=True
    )
    click.echo("\n".join(_report_lines(explorer.report(grown), most=10)), err=True)


@click.command()
@click.argument("corpus")
@click.option(
    "--set",
    "table",
    metavar="TABLE",
    help="Correct the documents that it names: date, left_out or any field.",
)
@setting_options(Recipe, "name_fields")
@format_option()
def documents(corpus: str, table: str | None, name_fields: str | None, kind: str) -> None:
    """Print a corpus's documents with their dates and fields, or correct them."""
    opened = open_with_bar(corpus)
    if table or name_fields:
        with progress_bar() as progress:
            opened = explorer.set_documents(opened, table, name_fields=name_fields, progress=progress)
    present(opened, listed(opened), kind)


def _report_lines(report: dict[str, Any], most: int | None) -> Iterator[str]:
    from explorer.ingest.report import LISTS, encodings_text, entry_text

    yield f"Periods, from {report['source']}:"
    yield from (
        "  {period}: documents {documents:,}, tokens {tokens:,}".format(**row) for row in report["periods"]
    )
    if set(encodings := report.get("encodings", {})) - {"utf-8"}:
        yield encodings_text(encodings)
    yield from report["notices"]
    for key, title in LISTS.items():
        if entries := report[key]:
            yield f"{title} ({len(entries):,}):"
            yield from (f"  {entry_text(entry, key)}" for entry in entries[:most])
            if most and len(entries) > most:
                yield "  … For all of them: lexidrift info CORPUS --report"


@click.command()
@click.argument("corpus")
@click.option(
    "--set", "replacement", metavar="FILE|none|default", help="Replace the list, and count the pairs again."
)
def stopwords(corpus: str, replacement: str | None) -> None:
    """Print a corpus's stop words, or replace them."""
    opened = open_with_bar(corpus)
    if replacement:
        with progress_bar() as progress:
            opened = explorer.set_stopwords(opened, replacement, progress=progress)
    click.echo("\n".join(explorer.stopwords(opened)))


@click.command()
@click.argument("corpus")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--report", is_flag=True, help="Print the build's report: periods, skipped files, repeats.")
def info(corpus: str, as_json: bool, report: bool) -> None:
    """Describe a corpus."""
    if report:
        found = explorer.report(open_with_bar(corpus))
        click.echo(
            json.dumps(found, ensure_ascii=False) if as_json else "\n".join(_report_lines(found, most=None))
        )
        return
    with progress_bar() as progress:
        summary = explorer.info(corpus, progress=progress)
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


@click.command()
@click.argument("corpus")
@click.option("--set", "named", nargs=2, metavar="NAME FILTER", help="Give a filter a name.")
def subcorpora(corpus: str, named: tuple[str, str] | None) -> None:
    """Print the named subcorpora."""
    opened = open_with_bar(corpus)
    if named:
        explorer.name_subcorpus(opened, *named)
    print_table(explorer.subcorpora(opened))
