"""The Notebook view."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Reader


def test_a_kept_view_returns_with_its_drags_and_two_tabs_lose_no_note(own_demo, reader, browser):
    page = reader.open(f"{own_demo}?word=power").page
    x, y = reader.point("vest")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y + 30, steps=3)
    page.mouse.up()
    place = page.evaluate("cy.getElementById('vest').position()")
    page.click("text=Keep this view")
    expect(page.locator("#message")).to_contain_text("kept")
    reader.search("war")
    page.click(".tabs >> text=Notebook")
    other = Reader(browser.new_page()).open(f"{own_demo}?tab=notebook").page
    for tab in (page, other):
        expect(tab.locator("#entries textarea")).to_have_count(1)
    for tab, text in ((page, "one"), (other, "two")):
        tab.locator("#entries textarea").first.press_sequentially(text)
        expect(tab.locator("#notebook-status")).to_have_text("Saved")
    other.close()
    page.reload()
    expect(page.locator("#entries textarea")).to_have_count(2)
    assert [box.input_value() for box in page.locator("#entries textarea").all()] == ["one", "two"]
    page.click(".kept-view")
    reader.settle()
    assert page.evaluate("cy.getElementById('vest').position()") == pytest.approx(place)
