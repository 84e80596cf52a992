from playwright.sync_api import expect

import explorer


def cell(page, row, column="word"):
    return page.locator(f'#ranked .ag-row[row-index="{row}"] [col-id="{column}"]')


def heading(table):
    return f"{table['changed'].sum():,} of {table['score'].count():,} words changed"


def test_the_ranking_sorts_filters_and_opens_a_network(reader, url, demo):
    page, table = reader.open(url).page, explorer.score(demo)
    page.click(".tabs >> text=Changes")
    expect(page.locator("#summary h2")).to_contain_text(heading(table))
    expect(cell(page, 0)).to_have_text(table["word"][0])
    page.click('#ranked .ag-header-cell[col-id="later_sentences"] .ag-header-cell-text')
    expect(cell(page, 0)).to_have_text(table.drop_nulls("score").sort("later_sentences")["word"][-1])
    page.fill("#find-word", "climat")
    expect(cell(page, 0)).to_have_text("climate")
    cell(page, 0).click()
    expect(page.locator("#graph")).to_be_visible()
    assert "climate_c2" in reader.settle().nodes()
    page.go_back()
    expect(page.locator("#summary")).to_be_visible()


def test_the_cut_off_and_the_split_move_the_decisions(reader, url, demo):
    page = reader.open(f"{url}?tab=changes").page
    expect(page.locator("#summary h2")).to_contain_text("words changed")
    reader.drag("cut", 50)
    assert reader.value("cut") > 0.4
    cut = {"rule": "test", "threshold": reader.value("cut")}
    expect(page.locator("#summary h2")).to_contain_text(heading(explorer.score(demo, **cut)))
    reader.drag("split", 30)
    expect(page.locator("#summary h2")).to_contain_text(
        heading(explorer.score(demo, split=reader.value("split"), **cut))
    )
    page.locator("#score-scatter .trace").last.locator(".point").first.click(force=True)
    expect(page.locator("#graph")).to_be_visible()


def test_a_pasted_list_and_gold_labels(reader, url, demo, tmp_path):
    page, words = reader.open(f"{url}?tab=changes").page, ["energy", "treaty", "want", "river", "program"]
    page.fill("#targets", "\n".join(words))
    expect(cell(page, 4, "verdict")).to_have_text("not in 1790–1901")
    (tmp_path / "graded.txt").write_text("energy\t0.9\ntreaty\t0.1\nwant\t0.7\nriver\t0.2\n")
    page.set_input_files("#gold input", tmp_path / "graded.txt")
    expected = explorer.evaluate(explorer.score(demo, words), tmp_path).filter(measure="spearman")["value"][0]
    expect(page.locator("#agreement tr", has_text="Spearman").locator("td").first).to_have_text(
        f"{expected:.2f}"
    )
    page.click("text=Remove the labels")
    expect(page.locator("#agreement")).to_be_empty()


def test_training_runs_in_the_background_and_can_be_cancelled(own_demo, reader):
    page = reader.open(f"{own_demo}?tab=changes").page
    page.click("#method")
    page.click("text=Embeddings, Procrustes")
    page.click("text=Train embeddings")
    expect(page.locator("#activity progress")).to_be_visible()
    reader.search("power")
    assert "power_c1" in reader.nodes()
    page.click(".tabs >> text=Changes")
    page.click("#activity >> text=Cancel")
    expect(page.locator("#summary")).to_contain_text("Cancelled")
    page.click("text=Embedding settings")
    page.get_by_label("Passes").first.fill("1")
    page.keyboard.press("Enter")
    page.click("text=Train embeddings")
    expect(page.locator("#summary h2")).to_contain_text("words changed", timeout=90_000)
    page.click(".tabs >> text=Network")
    page.click("text=Compare its embeddings")
    expect(page.locator("#embeddings li")).to_have_count(16)
    expect(page.locator("#embeddings .textpoint")).to_have_count(18)


def test_a_slow_reply_does_not_cover_a_later_one(url, reader):
    page, held = reader.page, []

    def hold_the_first_ranking(route):
        if not held and "changes-request" in route.request.post_data:
            held.append(route)
        else:
            route.continue_()

    page.route("**/_dash-update-component*", hold_the_first_ranking)
    reader.open(f"{url}?tab=changes")
    page.click("#method")
    page.click("text=Embeddings, CCA")
    page.wait_for_timeout(500)
    with page.expect_response(lambda reply: reply.request == held[0].request):
        held[0].continue_()
    page.wait_for_timeout(300)
    expect(page.locator("#summary")).to_contain_text("Train embeddings")
