"""Series, and periods side by side."""

from playwright.sync_api import expect

from tests.browser.driver import overlapping


def lit(reader):
    return {name for name, node in reader.nodes().items() if not node["faded"]}


def test_a_series_is_scrubbed_on_a_still_layout(reader, url):
    page = reader.open(f"{url}?word=power&rank=10").page
    page.click("text=Other periods or groups…")
    page.get_by_label("a series of").select_option("4")
    page.click("dialog >> text='Compare'")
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
