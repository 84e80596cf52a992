"""What the commands share: progress bars, and options made from a table of settings."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from explorer.api import corpora as api
from explorer.cli.process import settle
from explorer.network.view import View
from explorer.progress import Progress
from explorer.settings import settings_of

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus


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
        return api.open_corpus(corpus, progress=progress)


def setting_options(table: type, *names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for name in reversed(names or settings_of(table)):
            setting = settings_of(table)[name]
            command = click.option(
                f"--{name.replace('_', '-')}",
                type=click.Choice(list(setting.choices)) if setting.choices else setting.kind,
                default=setting.default,
                show_default=True,
                help=f"The {setting.term}. {setting.help}",
            )(command)
        return command

    return decorate


def period_options(command: Callable[..., None]) -> Callable[..., None]:
    """--split, or --period for each of several."""
    described = (
        "Years (1790..1860), a group (party=Whig), or both (party=Whig;1840..). Repeat it for each period."
    )
    return setting_options(View, "split")(
        click.option("--period", "periods", multiple=True, help=described)(command)
    )


def print_table(table: "pl.DataFrame", **layout: Any) -> None:
    from explorer.export.tables import delimited

    click.echo(delimited(table, **layout), nl=False)
