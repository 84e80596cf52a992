"""What the commands share: progress bars, and options made from a table of settings."""

import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

import explorer
from explorer.api.subcorpora import narrowed
from explorer.cli.process import settle
from explorer.corpus.comparison import CONTEXT, Method
from explorer.errors import LexidriftError
from explorer.progress import Progress
from explorer.settings import Settings, settings_of

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus
    from explorer.results import Result


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that appears only if there turns out to be work."""
    bars: list[Any] = []

    def report(stage: str, done: float) -> None:
        if not bars:
            from tqdm import tqdm

            settle()
            tqdm.set_lock(threading.RLock())  # Its own would load multiprocessing.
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


def open_with_bar(corpus: str) -> "Corpus":
    with progress_bar() as progress:
        return explorer.open_corpus(corpus, progress=progress)


def open_within(corpus: str, keywords: Mapping[str, object]) -> "Corpus":
    return narrowed(open_with_bar(corpus), keywords)


def with_model(opened: "Corpus", keywords: Mapping[str, object]) -> "Corpus":
    """For a command that has no bar of its own to show the model's download on."""
    method = Method.among(keywords)
    if method.scorer == CONTEXT:
        from explorer.change.encoder.models import Model

        with progress_bar() as progress:
            Model(method.model).prepared(progress)
    return opened


def setting_options(
    table: type[Settings], *names: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An option for each of the settings `names`, by default all. Each reaches the command under its keyword."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for name in reversed(names or settings_of(table)):
            setting = settings_of(table)[name]
            command = click.option(
                f"--{setting.option.replace('_', '-')}",
                setting.keyword,
                type=click.Choice(list(setting.choices)) if setting.choices else setting.kind,
                default=setting.default,
                show_default=bool(setting.default),
                is_flag=setting.kind is bool,
                multiple=setting.is_list,
                help=f"The {setting.term}. {setting.help}",
            )(command)
        return command

    return decorate


def print_table(table: "pl.DataFrame", *, header: bool = True, decimals: int | None = None) -> None:
    from explorer.export.tables import delimited

    click.echo(delimited(table, header=header, decimals=decimals), nl=False)


def format_option(*others: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    described = "tsv is for programs. csv and xlsx are the app's exports, under its headings."
    return click.option(
        "--format", "kind", type=click.Choice(["tsv", "csv", "xlsx", *others]), default="tsv", help=described
    )


def present(corpus: "Corpus", result: "Result", kind: str) -> None:
    from explorer.export.tables import table_file

    if kind == "tsv":
        print_table(result.table())
    elif kind == "xlsx" and sys.stdout.isatty():
        raise LexidriftError(
            "An Excel file cannot be shown here. Send it to a file, for example: > table.xlsx"
        )
    else:
        click.echo(table_file(corpus, result, kind), nl=False)
