import struct
from collections import Counter
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import explorer
from explorer.drawing.theme import UNCOLOURED
from tests.browser.driver import SCREEN, overlapping


def assert_draws(reader, graph):
    assert reader.nodes().keys() == set(graph)
    assert reader.edges() == {frozenset(edge) for edge in graph.edges}


def test_it_opens_on_a_finding(reader, url, demo):
    nodes = reader.open(url).nodes()
    assert_draws(reader, explorer.graph(demo, "energy"))
    assert nodes["energy_c1"]["label"] == "energy\n1790–1901"
    assert [nodes[word]["side"] for word in ("firmness", "resource", "solar")] == [
        "earlier",
        "shared",
        "later",
    ]
    assert reader.value("min_pair_count") == 3
    expect(reader.page.locator("#histogram")).to_contain_text("9 in 10 pairs")


@pytest.mark.slow
def test_suggested_words_are_readable(reader, url, demo):
    stage = reader.open(url).page.locator("#graph").bounding_box()
    for word in demo.manifest.suggested_words:
        reader.page.click(f".suggested >> text={word}")
        nodes = reader.settle().nodes()
        assert f"{word}_c2" in nodes and len(nodes) > 30
        assert overlapping(nodes) == []
        for node in nodes.values():
            assert node["fontPixels"] > 10
            assert 0 < node["box"]["x1"] < node["box"]["x2"] < stage["width"]
            assert 0 < node["box"]["y1"] < node["box"]["y2"] < stage["height"]


@pytest.mark.parametrize(
    ("slider", "pixels"),
    [("min_ppmi", 25), ("rank", 20), ("links", -30), ("min_pair_count", 30), ("split", 30), ("order", 70)],
)
@pytest.mark.slow
def test_the_graph_follows_each_slider_before_it_is_let_go(reader, url, demo, slider, pixels):
    before = reader.open(f"{url}?word=power").edges()
    reader.drag(slider, pixels, release=False)
    assert reader.edges() != before
    assert_draws(reader, explorer.graph(demo, "power", max_nodes=250, **{slider: reader.value(slider)}))
    assert overlapping(reader.nodes()) == []


def test_nodes_colours_zoom_and_drags_survive_thresholds(reader, url):
    page = reader.open(f"{url}?word=power").page
    page.mouse.move(*reader.point("vest"))
    zoom = page.evaluate("cy.zoom()")
    page.mouse.wheel(0, -120)
    page.wait_for_function(f"cy.zoom() > {zoom}")
    x, y = reader.settle().point("vest")
    page.mouse.down()
    page.mouse.move(x + 40, y + 25, steps=4)
    page.mouse.up()
    assert reader.point("vest") == pytest.approx((x + 40, y + 25), abs=3)
    before = reader.nodes()
    for slider, pixels in (("min_ppmi", 25), ("min_ppmi", -25), ("rank", 25)):
        reader.drag(slider, pixels)
        after = reader.nodes()
        if pixels > 0:
            assert after.keys() != before.keys()
        for word in before.keys() & after.keys():
            assert after[word]["at"] == pytest.approx(before[word]["at"]), word
        colours = [(before[word]["colour"], after[word]["colour"]) for word in before.keys() & after.keys()]
        shared = Counter(pair for pair in colours if UNCOLOURED not in pair)
        assert max(count for (old, new), count in shared.items() if old == new) == max(shared.values()) > 2
        before = after
    page.click("text=Rearrange")
    assert reader.settle().nodes()["vest"]["at"] != before["vest"]["at"]
    assert overlapping(reader.nodes()) == []


def test_a_value_can_be_typed_and_all_can_be_reset(reader, url, demo):
    reader.open(url).page.fill("#split input", "1950")
    reader.page.keyboard.press("Enter")
    reader.page.wait_for_url("**split=1950**")
    assert_draws(reader.settle(), explorer.graph(demo, "energy", split=1950))
    reader.drag("rank", 20)
    reader.page.click("text=Reset settings")
    assert_draws(reader.settle(), explorer.graph(demo, "energy", split=1950))
    assert (reader.value("rank"), reader.value("split")) == (30, 1950)


def test_search_completes_corrects_and_takes_several_words(reader, url):
    page = reader.open(url).page
    page.fill("#search", "liberty, freed")
    expect(page.locator("#suggestions")).to_contain_text("freedom")
    page.click("#suggestions >> text=freedom")
    assert {"liberty_c1", "freedom_c2"} <= reader.settle().nodes().keys()
    page.fill("#search", "tarrif")
    expect(page.locator("#suggestions button").first).to_contain_text("tariff")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert "tariff_c1" in reader.settle().nodes()
    reader.search("Engines")
    expect(page.locator("#search")).to_have_value("engine")
    reader.search("enregy")
    assert "engine_c1" in reader.nodes()
    page.click("#refusal >> text=energy")
    assert "energy_c1" in reader.settle().nodes()


def test_hover_focuses_and_double_click_follows_and_back_returns(reader, url):
    page = reader.open(url).page
    page.mouse.move(*reader.point("solar"))
    lit = {word for word, node in reader.settle().nodes().items() if not node["faded"]}
    assert lit == set().union(*(edge for edge in reader.edges() if "solar" in edge))
    page.mouse.dblclick(*reader.point("solar"))
    assert "solar_c2" in reader.settle().nodes()
    page.go_back()
    assert "energy_c2" in reader.settle().nodes()


def test_the_legend_filters_and_the_method_recolours(reader, url, demo):
    page = reader.open(url).page
    page.click("#legend >> text=solar")
    nodes = reader.nodes()
    lit = {word for word, node in nodes.items() if not node["faded"] and node["role"] == "neighbour"}
    assert lit == {word for word, node in nodes.items() if node["colour"] == nodes["solar"]["colour"]}
    page.keyboard.press("Escape")
    assert not any(node["faded"] for node in reader.nodes().values())
    reader.choose("communities", "Label propagation")
    expected = explorer.graph(demo, "energy", communities="labels")
    drawn = {word: node.get("community") for word, node in reader.settle().nodes().items()}
    assert (
        drawn
        == dict(expected.nodes(data="community"))
        != {word: node.get("community") for word, node in nodes.items()}
    )


def test_a_node_and_an_edge_open_their_sentences(reader, url, demo):
    page, graph = reader.open(f"{url}?word=power").page, explorer.graph(demo, "power")
    page.mouse.click(*reader.point("vest"))
    link = graph["power_c1"]["vest"]
    expect(page.locator(".figures .earlier")).to_contain_text(
        f"{link['count']} sentences, pPMI {link['ppmi']:.1f}"
    )
    expect(page.locator(".forms").last).to_contain_text("vested")
    earlier = page.locator(".page-of-lines.earlier")
    expect(earlier.locator("figure").first.locator("mark")).to_have_text(["powers", "vested"])
    expect(earlier.locator("figcaption").first).to_contain_text("1790-12-08 · George Washington")
    earlier.get_by_title("Next page").click()
    expect(earlier.locator("blockquote").first).to_have_text(
        explorer.lines(demo, "power", beside="vest")["text"][3]
    )
    page.evaluate("void cy.getElementById('dam\\tirrigation').emit('tap')")
    link = graph["dam"]["irrigation"]
    expect(page.locator("#evidence h2")).to_contain_text(
        f"{link['count']} shared sentences, pPMI {link['ppmi']:.1f}"
    )


def test_the_table_sorts_and_opens_sentences_from_the_keyboard(reader, url, demo):
    page = reader.open(url).page
    page.click('.ag-header-cell[col-id="earlier_count"]')
    top = explorer.neighbours(demo, "energy").sort("earlier_count")["word"][-1]
    cell = page.locator('.ag-row[row-index="0"] [col-id="word"]')
    expect(cell).to_have_text(top)
    cell.focus()
    page.keyboard.press("Enter")
    expect(page.locator("#evidence h2")).to_contain_text(f"energy with {top}")


@pytest.mark.parametrize(
    ("query", "text"),
    [("word=program", "does not occur in 1790–1901"), ("min_ppmi=10", "No link to"), ("order=3", "Hidden:")],
)
@pytest.mark.slow
def test_gaps_explain_themselves_and_mend_in_a_click(reader, url, query, text):
    notes = reader.open(f"{url}?{query}").page.locator("#notes")
    expect(notes).to_contain_text(text)
    notes.locator("button").click()
    expect(notes).to_be_empty()
    assert len(reader.nodes()) > 20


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
    reader.unfold().page.click("text=Paths, hubs and cliques")
    page.fill("#path-from", "vest")
    page.fill("#path-to", "nuclear")
    page.keyboard.press("Enter")
    page.locator("#path-found button").first.click()
    expect(page.locator("#evidence h2")).to_contain_text("vest with")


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
    assert all(node["word"] in text for node in reader.nodes().values()) and demo.manifest.fingerprint in text
    assert page.locator("#legend bdi").first.text_content() in text
    assert struct.unpack(">I", files["PNG for print"][16:20]) == (3000,)


def test_menus_and_sliders_work_from_the_keyboard(reader, url):
    page = reader.open(url).unfold().page
    page.focus("#min_links [role=slider]")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for key, option in (("ArrowDown", "Louvain"), ("Enter", "Greedy")):
        expect(page.locator("[role=option]:focus-within")).to_contain_text(option)
        page.keyboard.press(key)
    page.wait_for_url("**communities=greedy**")
    page.focus("#rank [role=slider]")
    page.keyboard.press("ArrowLeft")
    page.wait_for_url("**rank=29**")


def test_the_table_shows_the_measure_that_ranks_it(reader, url, demo):
    page = reader.open(f"{url}?word=railroad&ranking=logdice").page
    expect(page.locator('.ag-header-cell[col-id="strength"]')).to_have_text("logDice")
    shown = page.locator('.ag-row[row-index="0"] [col-id="strength"]').text_content()
    assert float(shown) == pytest.approx(
        explorer.neighbours(demo, "railroad", ranking="logdice")["strength"][0], abs=0.05
    )


def test_the_graph_stays_in_sight_when_the_window_shrinks(reader, url):
    reader.page.set_viewport_size({"width": 1920, "height": 1080})
    reader.open(url).page.set_viewport_size(SCREEN)
    stage = reader.settle().page.locator("#graph").bounding_box()
    assert all(0 < node["at"]["x"] < stage["width"] for node in reader.nodes().values())


def test_scores_stand_beside_the_graph_and_resistance_follows_the_sliders(reader, url, demo):
    page = reader.open(url).page
    expect(page.locator("#standing")).to_contain_text(
        "energy changed its company from 1790–1901 to 1902–2026."
    )
    expect(page.locator("#standing")).to_contain_text(
        f"Distance {explorer.score(demo, ['energy'])['estimate'][0]:.2f}"
    )
    expect(page.locator(".glimpse.earlier mark")).to_contain_text("energ")
    expect(page.locator(".glimpse.later mark")).to_contain_text("energy")
    assert not any(jargon in page.inner_text("body").lower() for jargon in ("_c1", "resistance", "degree"))
    reader.unfold().page.click(".measures >> text=Distance through the network")
    seen = set()
    for slider, pixels in (("min_ppmi", 10), ("rank", -32)):
        reader.drag(slider, pixels)
        settings = {name: reader.value(name) for name in ("min_ppmi", "rank", "min_pair_count")}
        row = explorer.score(demo, ["energy"], method="resistance", ranking="weighted", **settings).row(
            0, named=True
        )
        seen.add(said := f"{row['score']:.3g}, of which frequency alone gives {row['degree_part']:.3g}")
        expect(page.locator("#resistance")).to_contain_text(said)
    assert len(seen) == 2
    reader.search("program")
    expect(page.locator("#standing")).to_contain_text("too little evidence")
