"""Series, and periods side by side."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import overlapping


def lit(reader):
    return {name for name, node in reader.nodes().items() if not node["faded"]}


def test_a_series_is_scrubbed_on_a_still_layout(reader, url):
    page = reader.open(f"{url}?word=power&rank=10").page
    page.click("text=Periods, groups, subcorpora…")
    page.get_by_label("a series of").select_option("4")
    page.click("dialog >> text='Compare'")
    page.wait_for_url("**period=**")
    before = reader.settle().nodes()
    assert overlapping(before) == [] and "power_c4" in before
    page.locator("#scrubber input").fill("4")
    assert {"power_c4", "nuclear"} <= lit(reader) and not {"power_c1", "barbary"} & lit(reader)
    page.click("#scrubber >> text=Play")
    assert "power_c1" in lit(reader)
    expect(page.locator("#scrubber output")).to_have_text(before["power_c2"]["label"].split("\n")[1])
    assert [node["at"] for node in reader.nodes().values()] == [node["at"] for node in before.values()]


def test_side_by_side_hover_is_linked(reader, url):
    nodes = reader.open(f"{url}?word=power&arrangement=apart").nodes()
    assert overlapping(nodes) == []
    assert max(n["at"]["x"] for name, n in nodes.items() if name.endswith("_c1")) < min(
        n["at"]["x"] for name, n in nodes.items() if name.endswith("_c2")
    )
    reader.page.mouse.move(*reader.point("exercise_c1"))
    reader.settle()
    assert {"exercise_c1", "exercise_c2"} <= lit(reader) < set(nodes)


@pytest.mark.slow
def test_the_scrubbers_place_is_in_the_address_and_its_label_follows(reader, url):
    page = reader.open(f"{url}?word=power&period=..1850&period=1851..1950&period=1951..").page
    page.locator("#scrubber input").fill("2")
    expect(page.locator("#scrubber output")).to_have_text("1851–1950")
    reader.open(page.url)
    expect(page.locator("#scrubber output")).to_have_text("1851–1950")
    assert "power_c2" in lit(reader) and "power_c1" not in lit(reader)
    reader.search("war")
    expect(page.locator("#scrubber output")).to_have_text("1851–1950")
    assert "war_c2" in lit(reader) and "war_c1" not in lit(reader)
    reader.unfold().page.click("text=Reset settings")
    assert "war_c3" in reader.settle().nodes()
    page.keyboard.press("Escape")
    expect(page.locator("#scrubber output")).to_have_text("All periods")
    assert lit(reader) == set(reader.nodes())


def test_the_form_is_heard_during_a_series_and_refused_periods_keep_the_view(reader, url):
    page = reader.open(f"{url}?period=..1850&period=1851..1950&period=1951..&tab=differences&word=power").page
    before = page.url
    page.click("text=Periods, groups, subcorpora…")
    first, second = (page.locator(f"dialog .{side}") for side in ("earlier", "later"))

    def compare():
        page.click("dialog >> text='Compare'")

    first.locator("[type=number]").last.fill("1945")
    second.locator("input").first.fill("1945")
    compare()
    expect(page.locator("dialog")).to_contain_text("1790–1945 and 1945–2026 share documents")
    second.locator("input").first.fill("1972")
    second.get_by_label("Who").fill("party=Whig")
    compare()
    expect(page.locator("dialog")).to_contain_text("No document is in the period “party=Whig;1972..”")
    assert page.url == before
    second.get_by_label("Who").fill("")
    compare()
    expect(page.locator("#differences h2")).to_have_text("“power” in 1790–1945 and 1972–2026")
