"""Markup, formulas, quotes and path characters stay text, wherever a user's text is shown."""

import random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import explorer
from tests.browser.driver import serving

TAG = "<img/src=x/onerror=alert(1)><a/href=x>a</a><b>b</b>"
TARGET = "<b>'../\"]\\"
#: What these would make if they were read as markup, on the page or in a plot.
ELEMENTS = "img[src=x], b, a[href=x], svg a, tspan[style*=bold]"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    generator, topics = random.Random(0), [[f"{TAG}{n}{letter}" for letter in "pqrstu"] for n in range(3)]

    def text(number):
        lines = [[TARGET, *generator.sample(topics[number > 5], 3)] for _ in range(9)]
        lines += [["=1+1", *generator.sample(topics[2], 3)] for _ in range(30)]
        return "\n".join(map(" ".join, lines))

    documents = [
        explorer.Document(f"../{TAG}{n}", text(n), group=f"{TAG}{n // 3}", metadata={TAG: f"{TAG}{n % 2}"})
        for n in range(12)
    ]
    options = {"name": TAG, "credit": TAG, "tokenised": True, "stopwords": "none"}
    with serving(explorer.build(documents, tmp_path_factory.mktemp("markup"), **options).folder) as url:
        yield url


def test_no_view_reads_text_as_markup(address, reader):
    page = reader.page

    def shows_as_text(selector, text=TAG):
        expect(page.locator(selector).first).to_contain_text(text)
        assert page.locator(ELEMENTS).count() == 0

    def show(**view):
        page.evaluate("(view) => lexidrift.change(view)", view)

    reader.open(f"{address}?{urlencode({'word': TARGET})}")
    shows_as_text("#legend")
    page.mouse.click(*reader.point(f"{TAG}0p"))
    shows_as_text("#evidence blockquote")
    page.locator("#evidence .star").first.click()
    page.click("text=Keep this view")
    page.click("text=Periods, groups, subcorpora…")
    shows_as_text("dialog")
    page.keyboard.press("Escape")
    page.click(".export-menu summary")
    with page.expect_download() as download:
        page.click("text=PNG for print")
    assert download.value.suggested_filename == "_b_-graph.png"
    for tab, selector in {
        "history": ".ytick:has-text('img')",
        "senses": ".cards",
        "differences": ".thirds",
    }.items():
        show(tab=tab)
        shows_as_text(selector)
    show(tab="lines", open=page.evaluate("document.querySelector('.star').dataset.sentence"))
    shows_as_text(".document")
    show(tab="changes")
    shows_as_text("#changes")
    shows_as_text("#ranked")
    show(tab="notebook")
    page.locator("#entries textarea").first.fill(f"</textarea>{TAG}")
    shows_as_text("#entries")
    show(tab="corpora")
    page.locator("#library .open-now >> text=Report").click()
    shows_as_text("#library .open-now .unfolded")
    reader.search(f"{TAG}x")
    shows_as_text("#refusal")
