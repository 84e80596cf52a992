"""Simulated readers on a published corpus: their latencies, any errors, and the server's memory.

    python -m benchmarks.readers CORPUS [READERS] [SECONDS]

A reader loads the page, and then sends what it would send: a new word, slider moves, evidence, a close-reading
panel, now and then a ranking or the resistance. They pause 2 to 6 seconds between steps.
A lone reader does not pause, which would only make the run longer.
"""

import json
import re
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlencode, urljoin

import numpy as np
import psutil
import requests

import explorer
from explorer.corpus.periods import timeline
from explorer.errors import BusyError
from tests.browser.driver import serving
from tests.pages import Page


class Reader:
    def __init__(self, url, number, words, splits, log, pauses):
        self.pauses = pauses
        self.url, self.number, self.words, self.splits, self.log = url, number, words, splits, log
        self.random, self.session = np.random.default_rng(number), requests.Session()

    def timed(self, kind, call, *arguments, naming=""):
        """No two readers share a word, so a reply that does not name the right one is another's."""
        start = time.perf_counter()
        reply = call(*arguments)
        self.log[kind].append(time.perf_counter() - start)
        if str(BusyError()) in reply or naming not in reply:
            self.log["errors"].append(f"{kind} {arguments}: {reply[:200]}")
        return reply

    def load(self):
        index = self.session.get(self.url).text
        for part in [*re.findall(r'(?:src|href)="([^"]+)"', index), "_dash-layout"]:
            self.session.get(urljoin(self.url, part)).raise_for_status()
        self.page = Page(self.session, self.url)
        return index

    def pause(self):
        time.sleep(self.random.uniform(2, 6) * self.pauses)

    def visit(self):
        random, ask = self.random, partial(self.page.text, page=str(self.number))
        word, split = str(random.choice(self.words)), int(random.choice(self.splits))
        query = urlencode({"word": word, "split": split})
        self.timed("Completion", partial(ask, typed=word[:3]), "suggestions")
        scene = json.loads(self.timed("New word", ask, "scene", query, naming=f'"{word}_c1"'))["data"]
        self.timed("Score beside it", ask, "standing", query, naming=f'"{word}"')
        self.pause()
        nodes = [each["data"] | each["position"] for each in scene["elements"] if "position" in each]
        memory = {node["id"]: node | {"shown": True} for node in nodes}
        for rank in range(32, 48, 4):
            self.timed(
                "Slider", partial(ask, memory=memory), "scene", f"{query}&rank={rank}", naming=f'"{word}_c1"'
            )
        self.pause()
        self.timed("Evidence", ask, "evidence", f"{query}&{urlencode({'chosen': word})}", naming=f'"{word}"')
        self.pause()
        tab = random.choice(["history", "senses", "differences", "lines"])
        self.timed("Close reading", ask, tab, query, naming=f"“{word}”")
        self.pause()
        if (chance := random.random()) < 0.05:
            self.timed("Resistance", ask, "resistance", query)
        elif chance < 0.1:
            self.timed("Ranking, until it is done", ask, "changes", f"split={split}")

    def read(self, until):
        self.pause()
        self.timed("Page load", self.load)
        while time.monotonic() < until:
            self.visit()


def main(name, readers=30, seconds=300):
    corpus, log = explorer.open_corpus(name), defaultdict(list)
    words = corpus.vocabulary.spell(np.flatnonzero(corpus.vocabulary.is_context)[:3_000])
    splits = timeline(corpus).balanced_split + np.arange(-12, 12, 2)
    with serving(name, "--public") as url, ThreadPoolExecutor(readers) as pool:
        [server], memory = psutil.Process().children(), []
        until = time.monotonic() + seconds
        running = [
            pool.submit(Reader(url, n, words[n::readers], splits, log, readers > 1).read, until)
            for n in range(readers)
        ]
        while time.monotonic() < until:
            time.sleep(1)
            memory.append(server.memory_info().rss / 1e9)
        for each in running:
            each.result()
    errors = log.pop("errors", [])
    log["All"] = [taken for times in log.values() for taken in times]
    print("| Request | Count | Median, ms | 95th percentile, ms |\n|---|---|---|---|")
    for kind, times in log.items():
        print(
            "| {} | {:,} | {:,.0f} | {:,.0f} |".format(
                kind, len(times), *np.percentile(times, [50, 95]) * 1000
            )
        )
    print("Median GB in each fifth:", *(f"{np.median(part):.2f}" for part in np.array_split(memory, 5)))
    print(f"Peak {max(memory):.2f} GB. Errors: {len(errors)}", *errors[:5], sep="\n")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
