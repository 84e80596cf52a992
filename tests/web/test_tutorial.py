"""docs/tutorial.md, step by step. With SCREENSHOTS=docs/images it also takes the tutorial's pictures."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import ROOT

CONTEST = re.compile(
    r"(?i)(arms|space|education|congressional|(win|winner of|finish\w*|end|start) th\w+|in this|on a|was|now) \^"
    r"|\^ (to (the|shape)|into|toward the|across|of (life|arm)|for (riches|the next)|between (food|educ)|tonight)"
)


def test_the_tutorial(own_demo, reader):
    page, tutorial = reader.open(own_demo).page, (ROOT / "docs/tutorial.md").read_text("utf-8")

    def press(label, within="body"):
        assert f"**{label}**" in tutorial
        page.locator(within).get_by_role(
            "button", name=re.compile(rf"^(\d\. )?{re.escape(label)}$")
        ).first.click()
        reader.settle()

    def picture(name):
        assert f"images/{name}.png" in tutorial + (ROOT / "README.md").read_text("utf-8")
        if folder := os.environ.get("SCREENSHOTS"):
            page.mouse.move(700, 5)
            reader.rest().page.wait_for_selector("#message:empty", state="attached")
            page.screenshot(path=Path(folder) / f"{name}.png")

    page.wait_for_selector(".glimpse")
    picture("network")
    press("Timeline")
    expect(page.locator(".finding")).to_contain_text("turned in 1972")
    picture("timeline")
    press("Compare before and after 1972")
    reader.search("race")
    press("Senses")
    cards = page.locator(".cards article")
    for words, name, fate in (
        ("color", "ethnic", ""),
        ("win", "contest", ""),
        ("nuclear", "", "Merge it with contest"),
    ):
        cards.filter(has=page.locator("h3", has_text=words)).get_by_text("Edit").click()
        page.locator("dialog").get_by_label("Name").fill(name)
        if fate:
            page.locator("dialog select").select_option(label=fate)
        press("Save", "dialog")
        expect(page.locator("dialog")).to_have_count(0)
    expect(cards.locator("h3").nth(1)).to_contain_text("contest")
    cards.locator(".star").first.click()
    picture("senses")

    def tag(line, count):
        """A rule stands in for the reader."""
        for _ in range(count):
            use = line.get_attribute("data-use")
            marked = line.locator("mark").evaluate(
                "(mark) => `${mark.previousSibling?.data}^${mark.nextSibling?.data}`"
            )
            page.keyboard.press("2" if CONTEST.search(marked) else "1")
            expect(line).not_to_have_attribute("data-use", use)
            reader.settle()

    press("Correct the model")
    tag(page.locator(".uses li").first, 12)
    picture("tagging")
    press("Tag a sample")
    tag(page.locator(".passage"), 40)
    press("See the shares")
    expect(page.locator(".methods")).to_contain_text("20 from 1790–1971, 20 from 1972–2026")
    cells = [
        re.findall(r"\d+", cell)
        for cell in page.locator(".shares tbody tr").first.locator("td").all_text_contents()
    ]
    (before, low, _), (after, _, high) = ([*map(int, cell)] for cell in cells)
    assert high < low and f"from {before}% to {after}%" in tutorial, cells
    picture("shares")
    with page.expect_download() as download:
        press("SVG", ".open")
    assert "Bars are 95% intervals" in download.value.path().read_text("utf-8")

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
    assert nodes["freedom_c2"]["label"].startswith("freedom\nRepublican")
    assert (nodes["equality"]["side"], nodes["fighter"]["side"]) == ("earlier", "later")
    page.mouse.click(*reader.point("fighter"))
    page.locator("#evidence .star").first.click()
    picture("parties")
    press("Keep this view")
    expect(page.locator("#message")).to_contain_text("This view is kept")

    press("Notebook")
    expect(page.locator("#entries article")).to_have_count(3)
    page.locator("#entries textarea").last.fill("Only Republicans speak of freedom fighters.")
    with page.expect_download() as download:
        press("Export the report")
    report = download.value.path().read_text("utf-8")
    assert (
        report.count("<blockquote") == 2
        and "Only Republicans speak" in report
        and "party=Republican;1945.." in report
    )
    page.set_content(report)
    assert page.evaluate("document.querySelector('img').naturalWidth") > 600
