"""Starting the real app and working it as a reader does. The benchmarks use this too."""

import subprocess
import sys
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import installed_chromium

ROOT = Path(__file__).parents[2]
SCREEN = {"width": 1366, "height": 768}


@contextmanager
def running(*arguments):
    """Run Python with these arguments until the block ends, and give the address that it prints first."""
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def serving(corpus, *options, port=0):
    return running("app.py", "serve", corpus, "--no-browser", "--port", port, *options)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed_chromium())


class Reader:
    def __init__(self, page):
        self.page = page
        #: Set by a test that stops the server or cuts the link.
        self.expects_outage = False

    def open(self, url):
        self.page.goto(url)
        self.page.wait_for_function("document.title.includes('·')")
        self.page.wait_for_selector("#rank [role=slider]", state="attached")
        return self.settle()

    def settle(self):
        """Until the page has taken in the last action, has no network on its way, and has painted."""
        self.page.evaluate("""async () => {
            const painted = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            do await painted(); while (document.body.classList.contains("busy"));
            await painted();
        }""")
        return self

    def rest(self):
        """Until no panel has a request out either."""
        self.settle().page.wait_for_function(
            "!document.querySelector('.slot.open.stale:not(.away *, .activity)')"
        )
        return self

    def unfold(self):
        self.page.evaluate(
            "for (const each of document.querySelectorAll('.more-settings, .measures')) each.open = true"
        )
        return self

    def choose(self, menu, label):
        self.unfold()
        self.page.click(f"#{menu}")
        with self.page.expect_navigation():
            self.page.get_by_role("option", name=label, exact=True).click()
        return self.settle()

    def search(self, text):
        self.page.fill("#search", text)
        self.page.press("#search", "Enter")
        self.settle()

    def nodes(self):
        """Each drawn node's data, with its place on the screen and its box, label included."""
        return self.page.evaluate("""() => Object.fromEntries(cy.nodes().map((node) => [node.id(), {
            ...node.data(), at: node.renderedPosition(), box: node.renderedBoundingBox(), faded: node.hasClass("faded"),
            drawnColour: node.style("background-color"), fontPixels: node.numericStyle("font-size") * cy.zoom(),
        }]))""")

    def edges(self):
        ends = self.page.evaluate("cy.edges().map((edge) => [edge.source().id(), edge.target().id()])")
        return {frozenset(pair) for pair in ends}

    def point(self, node):
        stage, at = self.page.locator("#graph").bounding_box(), self.nodes()[node]["at"]
        return stage["x"] + at["x"], stage["y"] + at["y"]

    def value(self, slider):
        return float(self.page.get_attribute(f"#{slider} [role=slider]", "aria-valuenow"))

    def drag(self, slider, pixels, release=True):
        (handle := self.unfold().page.locator(f"#{slider} [role=slider]")).scroll_into_view_if_needed()
        box = handle.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + pixels, y, steps=5)
        if release:
            self.page.mouse.up()
        self.settle()


def overlapping(nodes):
    return [
        (a["id"], b["id"])
        for a, b in combinations(nodes.values(), 2)
        if all(
            min(a["box"][f"{i}2"], b["box"][f"{i}2"]) - max(a["box"][f"{i}1"], b["box"][f"{i}1"]) > 1
            for i in "xy"
        )
    ]
