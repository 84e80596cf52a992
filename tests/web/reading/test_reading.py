import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import explorer


def test_points_and_counts_open_as_many_sentences_as_they_say(reader, url, demo):
    page = reader.open(f"{url}?word=public+debt&tab=history").page
    page.locator(".halves .barlayer .point").nth(4).click(force=True)
    expect(page.locator("#reading h2")).to_have_text(
        f"{explorer.history(demo, 'public debt')['sentences'][4]} sentences with “public debt”"
    )
    page.go_back()
    page.click(".subtabs:visible >> text=Lost and gained")
    count = page.locator(".thirds .count").first
    counted = count.text_content().split()[0]
    count.click()
    expect(page.locator("#reading h2")).to_contain_text(f"{counted} sentences with “public debt” and")


def test_the_concordance_filters_and_the_address_holds_it_all(reader, url, demo):
    page = reader.open(f"{url}?word=freedom&tab=lines").page
    expect(page.locator(".kwic tr")).to_have_count(25)
    page.get_by_label("Who").select_option("party=Republican")
    expect(page.locator("#reading h2")).to_contain_text(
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


def test_a_heatmap_cell_opens_its_sentences_and_the_panel_is_kept_as_a_table(own_demo, reader):
    page = reader.open(f"{own_demo}?word=railroad&tab=history").page
    heatmap = page.locator(".heatmaplayer image")
    box = heatmap.bounding_box()
    page.click("text=Keep this view")
    page.mouse.move(box["x"] + box["width"] * 0.42, box["y"] + box["height"] * 0.3)
    word, count = re.match(r"(\S+), .*: (\d+) shared", page.locator(".hovertext").text_content()).groups()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#reading h2")).to_have_text(
        re.compile(f"^{count} sentences? with “railroad” and “{word}”")
    )
    page.click(".tabs >> text=Notebook")
    expect(page.locator(".kept-table")).to_contain_text("Turning point")


@pytest.mark.slow
def test_charts_export_with_their_legend_and_source(reader, url, demo):
    for tab, expected in {"history": "Neighbours rising and falling", "senses": "enterprise"}.items():
        page = reader.open(f"{url}?word=energy&tab={tab}").page
        page.wait_for_selector("#reading .js-plotly-plot .point")
        with page.expect_download() as download:
            page.click("#reading >> text=SVG")
        text = " ".join(ElementTree.parse(download.value.path()).getroot().itertext())
        assert (
            expected in text and demo.manifest.fingerprint in text and f"lexidrift {tab} demo energy" in text
        )


def test_a_small_shift_is_not_announced_as_a_turn(reader, url):
    expect(reader.open(f"{url}?word=time&tab=history").page.locator(".finding")).to_contain_text(
        "shows no clear change"
    )


def test_reprints_fold_and_unfold(reader, url, demo):
    page = reader.open(f"{url}?word=bless&tab=lines").page
    expect(page.locator(".reprints")).to_contain_text("are reprints")
    page.click("text=Fold reprints")
    folded = explorer.lines(demo, "bless", fold=True)
    expect(page.locator("#reading h2")).to_contain_text(f"{len(folded)} sentences")
    expect(page.locator(".kwic .printed")).to_have_text(
        [f"printed {times} times" if times > 1 else "" for times in folded["printed"][:25]]
    )
    page.click("text=Show every printing")
    expect(page.locator("#reading h2")).to_contain_text(f"{folded['printed'].sum()} sentences")
