"""Time every command as a whole process, every API call on an open corpus, and the opening of the app.

    python -m benchmarks.commands CORPUS...

The typical word has rank 3,000 by frequency, and the frequent word is the commonest of all.
The app is opened with the corpus out of memory. Calls are timed with it in memory, as far as it fits. Linux only.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import explorer
from benchmarks.process import LEXIDRIFT, run
from explorer.change.scorers import SCORERS
from tests.browser.driver import SCREEN, chromium, serving

WORD_COMMANDS = ("graph", "lines", "history", "senses", "differences")
# Training and the papers' scorers take hours on much more.
MOST_TRAINED_TOKENS = 50_000_000


def seconds(call, *arguments, **options):
    start = time.perf_counter()
    try:
        call(*arguments, **options)
    except explorer.LexidriftError:
        return "refused"
    return time.perf_counter() - start


def command(*arguments):
    done = run(*LEXIDRIFT, *arguments, patience=600)
    return done.stopped or done.seconds


def cache(corpus, *, held):
    """Read a corpus's arrays into the system's file cache, or drop them from it."""
    for path in corpus.index.glob("*.bin"):
        with path.open("rb") as file:
            while held and file.read(1 << 24):
                pass
            if not held:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def long_jobs(corpus, words):
    """What writes to a corpus is done on a copy. The first job trains the embeddings, which the others reuse."""
    with tempfile.TemporaryDirectory() as folder:
        copy, listed, scores = (Path(folder, name) for name in ("copy", "words.txt", "scores.tsv"))
        shutil.copytree(corpus.folder, copy, ignore=shutil.ignore_patterns("cache"))
        listed.write_text("\n".join(words), "utf-8")
        scored = explorer.score(corpus, words)
        scored.write_csv(scores, separator="\t")
        (truth := Path(folder, "truth")).mkdir()
        scored.select("word", "score").drop_nulls().write_csv(
            truth / "graded.txt", separator="\t", include_header=False
        )
        found = {"`lexidrift vectors`, with training": command("vectors", copy, "--out", folder)}
        for method in SCORERS:
            found[f"`lexidrift score --method {method}`, {len(words)} words"] = command(
                "score", copy, "--method", method, "--targets", listed
            )
        return found | {
            "`nearest()`": seconds(explorer.nearest, explorer.open_corpus(copy), words[0]),
            "`lexidrift evaluate`": command("evaluate", scores, truth),
            "`lexidrift stopwords --set`": command("stopwords", copy, "--set", listed),
        }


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
    cache(corpus, held=False)
    found |= opening(name)
    cache(corpus, held=True)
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
    attested = corpus.vocabulary[content[500]]
    found["`score()` by resistance"] = seconds(explorer.score, corpus, [attested], method="resistance")
    found["`report()`"] = seconds(explorer.report, corpus)
    found["`series()`"] = seconds(explorer.series, corpus, 4)
    commands = {"--help": [], "info": [name], "stopwords": [name]} | {
        each: [name, typical] for each in WORD_COMMANDS
    }
    for each, arguments in commands.items():
        found[f"`lexidrift {each}`"] = command(each, *arguments)
    found["`lexidrift graph --order 3 --format gexf`"] = command(
        "graph", name, typical, "--order", 3, "--format", "gexf"
    )
    small = corpus.manifest.tokens <= MOST_TRAINED_TOKENS
    return found | (long_jobs(corpus, corpus.vocabulary.spell(content[500:540])) if small else {})


if __name__ == "__main__":
    columns = [times(name) for name in sys.argv[1:]]
    print(f"| Seconds | {' | '.join(sys.argv[1:])} |\n|---|{'---|' * len(columns)}")
    for job in columns[0]:
        cells = (
            f"{cell:.3f}" if isinstance(cell := column.get(job, ""), float) else cell for column in columns
        )
        print(f"| {job} | {' | '.join(cells)} |")
