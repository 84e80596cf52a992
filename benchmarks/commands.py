"""Time every command as a whole process, every API call on an open corpus, and the opening of the app.

    python -m benchmarks.commands CORPUS...

The typical word has rank 3,000 by frequency, and the frequent word is the commonest of all.
"""

import statistics
import sys
import time

import numpy as np

import explorer
from benchmarks.process import LEXIDRIFT, run
from tests.browser.driver import SCREEN, chromium, serving

WORD_COMMANDS = ("graph", "lines", "history", "senses", "differences")


def seconds(call, *arguments, **options):
    start = time.perf_counter()
    try:
        call(*arguments, **options)
    except explorer.LexidriftError:
        return "refused"
    return time.perf_counter() - start


def opening(name):
    """From the command to a server that answers, and on to the first network on the page."""
    with chromium() as browser:
        page, start = browser.new_page(viewport=SCREEN), time.perf_counter()
        with serving(name) as url:
            listening = time.perf_counter() - start
            page.goto(url)
            page.wait_for_function("window.cy?.nodes().length", timeout=60_000)
            return {
                "`serve`, until it listens": listening,
                "`serve`, to the first network": time.perf_counter() - start,
            }


def times(name):
    found = {"`open_corpus`": seconds(explorer.open_corpus, name)}
    corpus = explorer.open_corpus(name)
    content = np.flatnonzero(corpus.vocabulary.is_context)
    warm, typical, other = corpus.vocabulary.spell(content.take([3001, 3000, 2999], mode="clip"))
    words = {"typical": typical, "frequent": corpus.vocabulary[0]}
    explorer.senses(corpus, warm), explorer.graph(corpus, warm)  # What is worked out once a corpus.
    for title, (low, high) in {"10 to 100": (10, 100), "100 to 10,000": (100, 10_000)}.items():
        ranks = np.unique(np.geomspace(low, min(high, len(content)), 25).astype(int)[:-1])
        drawn = [seconds(explorer.graph, corpus, word) for word in corpus.vocabulary.spell(content[ranks])]
        found[f"`graph()`, median of new words of rank {title}"] = statistics.median(drawn)
    for kind, word in words.items():
        found[f"`graph()`, {kind} word"] = seconds(explorer.graph, corpus, word)
        found[f"`neighbours()` at another threshold, {kind} word"] = seconds(
            explorer.neighbours, corpus, word, min_ppmi=0.5
        )
        found[f"`lines()`, first 1,000, {kind} word"] = seconds(explorer.lines, corpus, word, limit=1000)
        for call in (explorer.history, explorer.senses, explorer.differences):
            found[f"`{call.__name__}()`, {kind} word"] = seconds(call, corpus, word)
        found[f"`score()`, {kind} word"] = seconds(explorer.score, corpus, [word])
    found["`graph()`, side by side"] = seconds(explorer.graph, corpus, other, arrangement="apart")
    found["`graph()`, three steps out"] = seconds(explorer.graph, corpus, other, order=3, max_nodes=250)
    found["`graph()`, two frequent words as a phrase"] = seconds(
        explorer.graph, corpus, " ".join(corpus.vocabulary.spell(np.array([1, 0])))
    )
    found["`lines()` by context"] = seconds(explorer.lines, corpus, other, sort="right")
    found["`path()`"] = seconds(explorer.path, corpus, typical, other)
    found["`score()` by resistance"] = seconds(explorer.score, corpus, [typical], method="resistance")
    found["`report()`"] = seconds(explorer.report, corpus)
    found["`series()`"] = seconds(explorer.series, corpus, 4)
    commands = {"--help": [], "info": [name], "stopwords": [name]} | {
        each: [name, typical] for each in WORD_COMMANDS
    }
    for command, arguments in commands.items():
        done = run(*LEXIDRIFT, command, *arguments)
        found[f"`lexidrift {command}`"] = done.stopped or done.seconds
    return found | opening(name)


if __name__ == "__main__":
    columns = [times(name) for name in sys.argv[1:]]
    print(f"| Seconds | {' | '.join(sys.argv[1:])} |\n|---|{'---|' * len(columns)}")
    for job in columns[0]:
        cells = (f"{cell:.3f}" if isinstance(cell := column[job], float) else cell for column in columns)
        print(f"| {job} | {' | '.join(cells)} |")
