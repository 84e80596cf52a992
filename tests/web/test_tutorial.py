"""docs/tutorial.md, step by step. With SCREENSHOTS=docs/images it also takes the tutorial's pictures."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import ROOT


def test_the_tutorial(own_demo, reader):
    page, tutorial = reader.open(own_demo).page, (ROOT / "docs/tutorial.md").read_text("utf-8")

    def press(label, within="body"):
        assert f"**{label}**" in tutorial
        page.locator(within).get_by_role("button", name=label, exact=True).first.click()
        reader.settle()

    def picture(name):
        assert f"images/{name}.png" in tutorial
        if folder := os.environ.get("SCREENSHOTS"):
            page.mouse.move(700, 5)
            reader.rest().page.wait_for_selector("#message:empty", state="attached")
            page.screenshot(path=Path(folder) / f"{name}.png")

    press("Close reading")
    expect(page.locator(".finding")).to_contain_text("turned in 1972")
    picture("timeline")
    press("Compare before and after 1972")
    press("Senses")
    fuel, vigour = (
        page.locator(".cards article", has=page.locator("h3", has_text=re.compile(marks))).first
        for marks in ("solar.*gained", "lost")
    )
    expect(vigour.locator("h3")).to_contain_text("enterprise")
    vigour.get_by_text("Rename or merge").click()
    page.locator("dialog input").fill("vigour")
    press("Save", "dialog")
    expect(vigour.locator("h3")).to_contain_text("vigour")
    picture("senses")
    fuel.locator(".star").first.click()
    counted = re.search(r"\d+", vigour.locator(".figures button span").first.text_content())[0]
    vigour.locator(".figures button").first.click()
    expect(page.locator("#reading h2")).to_have_text(f"{counted} sentences with “energy”")
    page.locator(".kwic .source").nth(1).click()
    expect(page.locator(".document .here mark").first).to_contain_text("energ")
    page.locator(".document .star").click()
    picture("sentences")

    press("Network")
    reader.search("freedom")
    press("Periods, groups, subcorpora…")
    for side, party in (("earlier", "Democratic"), ("later", "Republican")):
        form = page.locator(f"dialog .{side}")
        form.get_by_label("From").fill("1945")
        form.locator("[type=number]").last.fill("")
        form.get_by_label("Who").fill(f"party={party}")
    press("Compare", "dialog")
    page.wait_for_url("**period=**")
    nodes = reader.settle().nodes()
    assert nodes["freedom_c2"]["label"].startswith("freedom_c2\nRepublican")
    assert (nodes["equality"]["side"], nodes["fighter"]["side"]) == ("earlier", "later")
    page.mouse.click(*reader.point("fighter"))
    page.locator("#evidence .star").first.click()
    picture("parties")
    press("Keep this view")
    expect(page.locator("#message")).to_contain_text("This view is kept")

    press("Notebook")
    expect(page.locator("#entries article")).to_have_count(4)
    page.locator("#entries textarea").last.fill("Only Republicans speak of freedom fighters.")
    with page.expect_download() as download:
        press("Export the report")
    report = download.value.path().read_text("utf-8")
    assert (
        report.count("<blockquote") == 3
        and "Only Republicans speak" in report
        and "party=Republican;1945.." in report
    )
    page.set_content(report)
    assert page.evaluate("document.querySelector('img').naturalWidth") > 600
