"""Time the app in Chromium beside a bare Dash page that returns the same elements precomputed.

    python -m benchmarks.redraw [CORPUS]

Each time runs from the key press to the first frame that Cytoscape paints with the new elements.
A press waits until the scores beside the graph have caught up with the last.
"""

import statistics
import sys
from functools import cache

import dash_cytoscape as cyto
import numpy as np
from dash import Dash, Input, Output, dcc, html
from waitress import create_server

import explorer
from explorer.web.network.elements import STYLESHEET
from explorer.web.serving.server import listen
from tests.browser.driver import SCREEN, Reader, chromium, running, serving
from tests.pages import Page

NODES = 100
ROUNDS = 12
FRAME = (702, 580)

WATCH = """() => { window.timed = new Promise((resolve) => {
    let pressed;
    document.addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    cy.one("add remove", () => cy.one("render", () => resolve(performance.now() - pressed)));
}); }"""


page_of = cache(Page.of_visitor)


def scene(corpus, word, rank, memory=None):
    return page_of(corpus).data(
        "scene", f"word={word}&rank={rank}&min_ppmi=0", frame=FRAME, memory=memory or {}
    )


def choose_words(corpus):
    """Random words among the commonest of up to 50,000 uses, and a rank at which they have about `NODES` nodes."""
    vocabulary = corpus.vocabulary
    frequent = np.flatnonzero(vocabulary.is_context & (vocabulary.counts <= 50_000))[20:500]
    words = corpus.vocabulary.spell(np.random.default_rng(0).permutation(frequent))
    usual = (len(explorer.graph(corpus, word, rank=50, min_ppmi=0)) for word in words[:9])
    rank = round(50 * NODES / statistics.median(usual))
    sized = (
        word
        for word in words
        if word.isalpha() and abs(len(explorer.graph(corpus, word, rank=rank, min_ppmi=0)) - NODES) <= 10
    )
    return [next(sized) for _ in range(ROUNDS + 1)], rank


def serve_bare(corpus):
    words, rank = choose_words(corpus)
    by_word = {word: scene(corpus, word, rank)["elements"] for word in words}
    nodes = [element for element in by_word[words[0]] if "position" in element]
    memory = {node["data"]["id"]: node["data"] | node["position"] | {"shown": True} for node in nodes}
    by_rank = {near: scene(corpus, words[0], near, memory)["elements"] for near in range(rank - 4, rank + 5)}
    app = Dash("bare", assets_folder="none", update_title="")
    app.layout = html.Div(
        [
            dcc.Input(id="search", debounce=True),
            dcc.Slider(1, 100, 1, id="rank", value=rank, marks=None, updatemode="drag"),
            cyto.Cytoscape(
                id="graph",
                elements=by_word[words[0]],
                stylesheet=STYLESHEET,
                layout={"name": "preset"},
                autoRefreshLayout=False,
                style={"width": f"{FRAME[0] + 28}px", "height": f"{FRAME[1] + 28}px"},
            ),
        ]
    )

    @app.callback(
        Output("graph", "elements"),
        Input("search", "value"),
        Input("rank", "value"),
        prevent_initial_call=True,
    )
    def look_up(word, value):
        return by_word[word] if word else by_rank[value]

    bound = listen(0)
    print(f"http://127.0.0.1:{bound.getsockname()[1]}/", flush=True)
    create_server(app.server, sockets=[bound]).run()


def press(page, selector, key):
    page.bring_to_front()
    page.focus(selector)
    page.wait_for_timeout(200)
    page.wait_for_function("!document.querySelector('.stale')")
    page.evaluate(WATCH)
    page.keyboard.press(key)
    milliseconds = page.evaluate("Promise.race([timed, new Promise((resolve) => setTimeout(resolve, 3000))])")
    page.wait_for_timeout(200)
    page.wait_for_function("!document.body.classList.contains('busy') && !document.querySelector('.stale')")
    return milliseconds


def main(name):
    words, rank = choose_words(explorer.open_corpus(name))
    with (
        serving(name) as ours,
        running("-m", "benchmarks.redraw", name, "--bare") as bare,
        chromium() as browser,
    ):
        pages = [browser.new_page(viewport=SCREEN) for _ in range(2)]
        Reader(pages[0]).open(f"{ours}?word={words[0]}&rank={rank}&min_ppmi=0")
        pages[1].goto(bare)
        pages[1].wait_for_function("window.cy")
        keys = (["ArrowRight"] * 3 + ["ArrowLeft"] * 6 + ["ArrowRight"] * 3) * (ROUNDS // 12)
        times = {"slider": [[press(page, "#rank [role=slider]", key) for page in pages] for key in keys]}
        times["new word"] = []
        for word in words[1:]:
            for page in pages:
                page.fill("#search", word)
            times["new word"].append([press(page, "#search", "Enter") for page in pages])
    print(f"Median of {ROUNDS}, about {NODES} nodes\n{'':10}{'Lexidrift':>12}{'bare Dash':>12}{'ratio':>8}")
    for job, pairs in times.items():
        # A step of the slider that brings in no new word has nothing to time.
        app, floor = (statistics.median(side) for side in zip(*filter(all, pairs), strict=True))
        print(f"{job:10}{app:9.0f} ms{floor:9.0f} ms{app / floor:8.2f}")


if __name__ == "__main__":
    chosen = sys.argv[1] if len(sys.argv) > 1 else "demo"
    if "--bare" in sys.argv:
        serve_bare(explorer.open_corpus(chosen))
    else:
        main(chosen)
