import re
import struct
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import explorer
from tests.browser.driver import SCREEN, Reader
from tests.browser.test_network import overlapping

expect.set_options(timeout=20_000)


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


def test_a_word_is_expanded_in_place_and_hidden(reader, url):
    page = reader.open(f"{url}?word=power&chosen=dam").page
    before = reader.nodes()
    page.click("text=Expand it")
    after = reader.settle().nodes()
    assert len(after) == len(before) + 10 and all(
        after[name]["at"] == node["at"] for name, node in before.items()
    )
    page.click("text=Hide it")
    assert "dam" not in reader.settle().nodes()
    page.click("text=Paths, hubs and cliques")
    page.fill("#path-from", "vest")
    page.fill("#path-to", "nuclear")
    page.keyboard.press("Enter")
    page.locator("#path-found button").first.click()
    expect(page.locator("#evidence h2")).to_contain_text("vest with")


def test_points_and_counts_open_as_many_sentences_as_they_say(reader, url, demo):
    page = reader.open(f"{url}?word=public+debt&tab=history").page
    page.locator(".halves .barlayer .point").nth(4).click(force=True)
    expect(page.locator("#study h2")).to_have_text(
        f"{explorer.history(demo, 'public debt')['sentences'][4]} sentences with “public debt”"
    )
    page.go_back()
    page.click(".subtabs >> text=Differences")
    count = page.locator(".thirds .count").first
    counted = count.text_content()
    count.click()
    expect(page.locator("#study h2")).to_contain_text(f"{counted} sentences with “public debt” and")


def test_the_concordance_filters_and_the_address_holds_it_all(reader, url, demo):
    page = reader.open(f"{url}?word=freedom&tab=lines").page
    expect(page.locator(".kwic tr")).to_have_count(25)
    page.get_by_label("Who").select_option("party=Republican")
    expect(page.locator("#study h2")).to_contain_text(
        f"{len(explorer.lines(demo, 'freedom', within='party=Republican'))} sentences"
    )
    page.fill("#beside", "fighters")
    page.keyboard.press("Enter")
    expected = explorer.lines(demo, "freedom", within="party=Republican", beside="fighter")
    expect(page.locator(".kwic tr")).to_have_count(len(expected))
    page.reload()
    expect(page.locator(".kwic tr")).to_have_count(len(expected))
    expect(page.get_by_label("Who")).to_have_value("party=Republican")
    page.go_back()
    expect(page.locator(".kwic tr")).to_have_count(25)
    page.go_forward()
    expect(page.locator(".kwic tr")).to_have_count(len(expected))


def test_a_damaged_address_falls_back_with_a_message(reader, url):
    page = reader.open(f"{url}?word=zzzqx&rank=many&period=1700&period=%00&tab=%22]").page
    expect(page.locator("#notes")).to_contain_text("“zzzqx” does not occur")
    expect(page.locator("#notes")).to_contain_text("cannot be “many”")
    expect(page.locator("#notes")).to_contain_text("No document is in the period")
    assert "energy_c1" in reader.settle().nodes()


def test_a_link_from_few_documents_says_so(reader, url):
    expect(reader.open(f"{url}?word=engine&chosen=hull").page.locator("#evidence")).to_contain_text(
        "Rests on only"
    )


def test_figures_export_with_their_legend_and_source(reader, url, demo):
    page, files = reader.open(url).page, {}
    for label in ("SVG", "PNG for print"):
        page.click(".export-menu summary")
        with page.expect_download() as download:
            page.click(f".export-menu >> text='{label}'")
        files[label] = download.value.path().read_bytes()
    text = " ".join(ElementTree.fromstring(files["SVG"]).itertext())
    assert all(word in text for word in reader.nodes()) and demo.manifest.fingerprint in text
    assert page.locator("#legend bdi").first.text_content() in text
    assert struct.unpack(">I", files["PNG for print"][16:20]) == (3000,)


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
    other = Reader(browser.new_page(viewport=SCREEN)).open(f"{own_demo}?tab=notebook").page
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


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_view_has_a_serious_accessibility_finding(reader, url, theme):
    reader.page.emulate_media(color_scheme=theme)
    page, findings = reader.open(f"{url}?word=energy&chosen=oil&open=50000").page, []
    assert page.get_attribute("html", "data-theme") == theme
    views = {
        "network": "#evidence .quote",
        "history": ".halves .point",
        "senses": ".cards",
        "differences": ".thirds",
        "lines": ".document",
    }
    for tab, ready in (
        views | {"changes": "#ranked .ag-row", "notebook": "#entries > *", "corpora": "#shelf article"}
    ).items():
        page.evaluate("(tab) => lexidrift.actions.change({ tab })", tab)
        page.wait_for_selector(ready)
        page.wait_for_timeout(300)
        violations = Axe().run(page).response["violations"]
        findings += [
            (tab, each["id"], each["nodes"][0]["html"][:150])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
    assert findings == []


def test_menus_and_sliders_work_from_the_keyboard(reader, url):
    page = reader.open(url).page
    page.focus("#order [role=slider]")
    for key in ("Tab", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
        page.wait_for_timeout(150)
    page.wait_for_url("**communities=greedy**")
    page.focus("#rank [role=slider]")
    page.keyboard.press("ArrowLeft")
    page.wait_for_url("**rank=29**")


def test_a_heatmap_cell_opens_its_sentences_and_the_panel_is_kept_as_a_table(own_demo, reader):
    page = reader.open(f"{own_demo}?word=railroad&tab=history").page
    heatmap = page.locator(".heatmaplayer image")
    box = heatmap.bounding_box()
    page.click("text=Keep this view")
    page.mouse.move(box["x"] + box["width"] * 0.42, box["y"] + box["height"] * 0.3)
    word, count = re.match(r"(\S+), .*: (\d+) shared", page.locator(".hovertext").text_content()).groups()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#study h2")).to_have_text(
        re.compile(f"^{count} sentences? with “railroad” and “{word}”")
    )
    page.click(".tabs >> text=Notebook")
    expect(page.locator(".kept-table")).to_contain_text("turning point")


def test_the_table_shows_the_measure_that_ranks_it(reader, url, demo):
    page = reader.open(f"{url}?word=railroad&ranking=logdice").page
    expect(page.locator('.ag-header-cell[col-id="strength"]')).to_have_text("logDice")
    shown = page.locator('.ag-row[row-index="0"] [col-id="strength"]').text_content()
    assert float(shown) == pytest.approx(
        explorer.neighbours(demo, "railroad", ranking="logdice")["strength"][0], abs=0.05
    )


def test_charts_export_with_their_legend_and_source(reader, url, demo):
    for tab, expected in {"history": "Neighbours rising and falling", "senses": "solar"}.items():
        page = reader.open(f"{url}?word=energy&tab={tab}").page
        page.wait_for_selector("#study .js-plotly-plot .point")
        with page.expect_download() as download:
            page.click("#study >> text=SVG")
        text = " ".join(ElementTree.parse(download.value.path()).getroot().itertext())
        assert (
            expected in text and demo.manifest.fingerprint in text and f"lexidrift {tab} demo energy" in text
        )


def test_a_small_shift_is_not_announced_as_a_turn(reader, url):
    expect(reader.open(f"{url}?word=time&tab=history").page.locator(".finding")).to_contain_text(
        "too small to call"
    )


def test_the_graph_stays_in_sight_when_the_window_shrinks(reader, url):
    reader.page.set_viewport_size({"width": 1920, "height": 1080})
    reader.open(url).page.set_viewport_size(SCREEN)
    stage = reader.settle().page.locator("#graph").bounding_box()
    assert all(0 < node["at"]["x"] < stage["width"] for node in reader.nodes().values())
