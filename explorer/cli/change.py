"""Commands on change: score, evaluate and vectors."""

from pathlib import Path

import click

import explorer
from explorer.api.changes import found_ranking
from explorer.change.embeddings.training import Training
from explorer.change.scorers import ALIGNMENTS
from explorer.change.scoring import Listing, Scoring
from explorer.cli.parts import (
    format_option,
    open_with_bar,
    open_within,
    present,
    print_table,
    progress_bar,
    setting_options,
)
from explorer.corpus.comparison import Comparison, Narrowing
from explorer.errors import LexidriftError, writing


@click.command()
@click.argument("corpus")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option(
    "--targets", metavar="FILE", help="The words to score, one a line. By default, the whole vocabulary."
)
@format_option("task1", "task2", "diacr-ita")
@click.option("--answer", metavar="FOLDER", help="Also write SemEval's task1 and task2 files here.")
@setting_options(Scoring)
@setting_options(Narrowing)
@setting_options(Listing)
@setting_options(Training)
def score(
    corpus: str,
    words: tuple[str, ...],
    targets: str | None,
    kind: str,
    answer: str | None,
    **keywords: object,
) -> None:
    """Print how much words changed."""
    from explorer.export import tables as export

    if words and targets:
        raise LexidriftError("Give the words to score, or --targets, but not both.")
    opened = open_within(corpus, keywords)
    with progress_bar() as progress:
        ranking = found_ranking(opened, targets or words or None, progress, keywords)
    table, is_answer = ranking.table(), kind in export.ANSWER_FORMATS
    for task in ("task1", "task2") if answer else ():
        path = Path(str(answer)) / task / f"{Path(targets or opened.folder).stem}.txt"
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(export.answer(table, task), encoding="utf-8")
    if (answer or is_answer) and (unscored := table["score"].null_count()):
        click.echo(f"Words with too little evidence, answered as unchanged: {unscored:,}.", err=True)
    if answer or is_answer:  # Those files have no room for it.
        click.echo(f"{ranking.title}. {ranking.verdict}", err=True)
    if is_answer:
        click.echo(export.answer(table, kind), nl=False)
    else:
        present(opened, ranking, kind)


@click.command()
@click.argument("scores")
@click.argument("truth", metavar="TRUTH_FOLDER")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def evaluate(scores: str, truth: str, as_json: bool) -> None:
    """Compare scores with gold labels. `low` and `high` bound a 95% bootstrap interval."""
    table = explorer.evaluate(scores, truth)
    if as_json:
        click.echo(table.write_json())
    else:
        print_table(table, decimals=3)


@click.command()
@click.argument("corpus")
@click.option("--out", required=True, metavar="FOLDER", help="Where to write the two files.")
@setting_options(Comparison)
@setting_options(Narrowing)
@click.option("--align", type=click.Choice(ALIGNMENTS), help="Map the earlier space onto the later.")
@click.option("--binary", is_flag=True, help="Write word2vec's binary format.")
@setting_options(Training)
def vectors(corpus: str, out: str, align: str | None, binary: bool, **keywords: object) -> None:
    """Export each period's embeddings in word2vec format."""
    opened = open_with_bar(corpus)
    with progress_bar() as progress:
        paths = explorer.export_vectors(
            opened, out, align=align, binary=binary, progress=progress, **keywords
        )
    click.echo("\n".join(map(str, paths)))
