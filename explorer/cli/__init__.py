"""The command line. Results go to standard output, and progress to standard error."""

import sys

import click

from explorer.cli.change import evaluate, score, vectors
from explorer.cli.corpora import add, build, documents, info, serve, stopwords, subcorpora
from explorer.cli.process import prepare
from explorer.cli.vocabulary import frequencies, keywords, spellings
from explorer.cli.words import differences, graph, history, lines, neighbours, senses, tags
from explorer.errors import LexidriftError


@click.group(
    commands=[
        serve,
        build,
        add,
        documents,
        info,
        stopwords,
        graph,
        neighbours,
        lines,
        history,
        senses,
        tags,
        differences,
        keywords,
        frequencies,
        spellings,
        subcorpora,
        score,
        evaluate,
        vectors,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lexidrift")
@click.pass_context
def lexidrift(context: click.Context) -> None:
    """See how words change meaning. With no command, opens the demo in your browser.

    CORPUS is a folder made by `build`, or `demo`.
    """
    if context.invoked_subcommand is None:
        context.invoke(serve)


def main() -> None:
    prepare()
    try:
        lexidrift(prog_name="lexidrift")
    except LexidriftError as error:
        sys.exit(str(error))
