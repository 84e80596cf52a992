"""The Notebook view."""

import re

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
    page.dblclick("text=Keep this view")
    expect(page.locator("#message")).to_contain_text("kept")
    reader.search("war")
    page.click(".tabs >> text=Notebook")
    other = Reader(browser.new_page()).open(f"{own_demo}?tab=notebook").page
    for tab in (page, other):
        expect(tab.locator("#entries textarea")).to_have_count(1)
    held = []
    other.route(
        "**/ask/notebook-entries", lambda route: held.append(route)
    )  # So that it does not hear of the first.
    for tab, text in ((page, "one"), (other, "two")):
        tab.locator("#entries textarea").first.press_sequentially(text)
        expect(tab.locator(".saving").first).to_contain_text("Saved")
    other.close()
    page.reload()
    expect(page.locator("#entries textarea")).to_have_count(2)
    assert [box.input_value() for box in page.locator("#entries textarea").all()] == ["one", "two"]
    expect(page.locator("#entries h3").last).to_have_text("A second text for: power: 1790–1901 and 1902–2026")
    page.click(".kept-view")
    reader.settle()
    assert page.evaluate("cy.getElementById('vest').position()") == pytest.approx(place)


def test_stars_and_deletions_lose_no_note_and_a_kept_concordance_can_be_read(own_demo, reader):
    page = reader.open(f"{own_demo}?word=energy&tab=lines").page
    star, articles = page.locator(".star").first, page.locator("#entries article")
    star.dblclick()
    expect(star).to_have_attribute("aria-pressed", "true")
    page.click("text=Keep this view")
    page.click(".tabs >> text=Notebook")
    expect(articles).to_have_count(2)
    expect(articles.last).to_contain_text(re.compile(r"The first 10 of \d+"))
    expect(articles.last.locator("mark").nth(9)).to_contain_text("energ")
    assert articles.last.locator("blockquote").first.bounding_box()["width"] > 400
    articles.first.locator("textarea").fill("mine")
    expect(articles.first).to_contain_text("Saved")

    page.go_back()
    for pressed in ("false", "true"):
        star.click()
        expect(star).to_have_attribute("aria-pressed", pressed)
    page.go_forward()
    expect(articles.first.locator("textarea")).to_have_value("mine")
    articles.first.get_by_text("Delete").click()
    expect(articles).to_have_count(1)
    articles.first.get_by_text("Delete").dispatch_event("click", {"detail": 2})
    page.reload()
    page.click("text=Bin (1)")
    page.click("text=Restore")
    expect(articles.first.locator("textarea")).to_have_value("mine")


def test_a_note_outlasts_a_slow_redraw_a_lost_reply_and_a_closed_tab(own_demo, reader, browser):
    page, reader.expects_outage, held = reader.open(f"{own_demo}?tab=notebook").page, True, []
    page.click("text=Add a note")
    box, status = page.locator("#entries textarea").first, page.locator(".saving").first
    expect(box).to_be_focused()

    # The list is read before the typing, and arrives after it is saved.
    with page.expect_response("**/ask/notebook-entries") as before:
        page.evaluate("lexidrift.change({ page: 1 })")
    page.route("**/ask/notebook-entries", lambda route: held.append(route))
    with page.expect_request("**/ask/notebook-entries"):
        page.evaluate("lexidrift.change({ page: 2 })")
    page.route("**/ask/notebook-write", lambda route: route.fetch() and route.abort(), times=1)
    box.press_sequentially("one")
    expect(page.locator("#entries .failure")).to_contain_text("not answering")
    expect(status).to_have_text("Not saved yet")
    box.press_sequentially(" two")
    expect(status).to_have_text("Saved")
    with page.expect_response("**/ask/notebook-entries"):
        held[0].fulfill(body=before.value.body(), headers=before.value.headers)
    reader.settle().page.route("**/ask/notebook-write", lambda route: route.abort())
    box.press_sequentially(" three")
    page.close()

    boxes = Reader(browser.new_page()).open(f"{own_demo}?tab=notebook").page.locator("#entries textarea")
    expect(boxes).to_have_value("one two three")
