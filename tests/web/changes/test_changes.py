import re
import shutil

import pytest
from playwright.sync_api import expect

import explorer
from tests.naive import topic_lines
from tests.programs import write


def cell(page, row, column="word"):
    return page.locator(f'#ranked .ag-row[row-index="{row}"] [col-id="{column}"]')


def heading(table):
    return f"{table['changed'].sum():,} of {table['score'].count():,} words changed"


def test_the_ranking_sorts_filters_and_opens_a_network(reader, url, demo):
    page, table = reader.open(url).page, explorer.score(demo)
    page.click(".masthead >> text=What changed")
    expect(page.locator("#changes h2")).to_contain_text(heading(table))
    expect(cell(page, 0)).to_have_text(table["word"][0])
    page.locator("#ranked .ag-body-horizontal-scroll-viewport").evaluate("bar => bar.scrollTo(2000, 0)")
    page.click('#ranked .ag-header-cell[col-id="later_sentences"] .ag-header-cell-text')
    expect(cell(page, 0)).to_have_text(table.drop_nulls("score").sort("later_sentences")["word"][-1])
    reader.choose("show", "Changed")
    expect(page.locator("#changes")).to_contain_text(f"Listed: {table['changed'].sum()} words")
    page.fill("#find", "climat")
    expect(cell(page, 0)).to_have_text("climate")
    cell(page, 0).click()
    expect(page.locator("#graph")).to_be_visible()
    assert "climate_c2" in reader.settle().nodes()
    page.go_back()
    expect(page.locator("#changes")).to_be_visible()


@pytest.mark.slow
def test_the_cut_off_and_the_split_move_the_decisions(reader, url, demo):
    page = reader.open(f"{url}?tab=changes").page
    expect(page.locator("#changes h2")).to_contain_text("words changed")
    reader.drag("cut", 50)
    assert reader.value("cut") > 0.4
    cut = {"rule": "test", "threshold": reader.value("cut")}
    expect(page.locator("#changes h2")).to_contain_text(heading(explorer.score(demo, **cut)))
    reader.drag("split", 30)
    expect(page.locator("#changes h2")).to_contain_text(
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
    page.get_by_label("Remove graded.txt").click()
    expect(page.locator("#agreement")).to_be_empty()


@pytest.mark.slow
def test_training_runs_in_the_background_and_can_be_cancelled(own_demo, reader):
    page = reader.open(f"{own_demo}?tab=changes").page
    reader.choose("method", "Embeddings, Procrustes")
    page.click("text=Train embeddings")
    expect(page.locator("#activity progress")).to_be_visible()
    reader.search("power")
    assert "power_c1" in reader.nodes()
    page.click(".masthead >> text=What changed")
    page.click("#activity >> text=Cancel")
    expect(page.locator(".listing .failure")).to_contain_text("Cancelled")
    page.click("text=Embedding settings")
    page.get_by_label("Passes").first.fill("1")
    page.keyboard.press("Enter")
    page.click("text=Train embeddings")
    expect(page.locator("#changes h2")).to_contain_text("words changed", timeout=90_000)
    page.click(".tabs >> text=Network")
    page.click("text=Compare its embeddings")
    expect(page.locator("#embeddings li")).to_have_count(16)
    expect(page.locator("#embeddings .textpoint")).to_have_count(18)


@pytest.mark.slow
def test_a_slow_reply_does_not_cover_a_later_one(url, reader):
    page, held = reader.page, []
    page.route("**/ask/changes", lambda route: held.append(route), times=1)
    with page.expect_request("**/ask/changes"):
        reader.open(f"{url}?tab=changes")
    reader.choose("method", "Embeddings, CCA")
    held[0].continue_()
    expect(page.locator(".listing .failure")).to_contain_text("Train embeddings")
    expect(page.locator("#changes")).to_be_empty()


@pytest.mark.slow
def test_quick_moves_of_the_cut_off_end_on_the_last(url, reader, demo):
    page, cuts = reader.open(f"{url}?tab=changes").page, []
    expect(page.locator("#changes h2")).to_contain_text("words changed")
    page.on(
        "request", lambda sent: sent.url.endswith("/changes") and cuts.append(sent.post_data_json["query"])
    )
    page.focus("#cut [role=slider]")
    for _ in range(3):
        page.keyboard.press("PageUp")
    last = reader.settle().value("cut")
    expect(page.locator("#changes h2")).to_contain_text(
        heading(explorer.score(demo, rule="test", threshold=last))
    )
    # A page that went on asking would do so during this round trip.
    reader.rest().page.evaluate("fetch('assets/main.mjs')")
    assert reader.rest().value("cut") == last > 0.5 and cuts[-1] == f"cut={last}" and len(cuts) <= 3


@pytest.mark.slow
def test_settings_and_lists_outlast_a_reload_and_stay_with_their_corpus(url, reader, pair, home, tmp_path):
    page = reader.open(f"{url}?tab=changes").page
    page.click("text=Embedding settings")
    page.get_by_label("Passes").first.fill("2")
    page.keyboard.press("Enter")
    page.wait_for_url("**epochs=2**")
    page.fill("#targets", "energy\ntreaty\nwant")
    write(
        tmp_path,
        {"graded.txt": "energy\t0.9\ntreaty\t0.1\nwant\t0.7\n", "binary.txt": "energy\t1\ntreaty\t0\n"},
    )
    for count, name in enumerate(("graded.txt", "binary.txt"), 1):
        page.set_input_files("#gold input", tmp_path / name)
        expect(page.locator("#gold-files li")).to_have_count(count)
    page.reload()
    expect(page.locator("#changes h2")).to_contain_text("of 3 words")
    expect(page.locator("#agreement")).to_contain_text(re.compile("Spearman.*Decisions right"))
    expect(page.get_by_label("Passes").first).to_have_value("2")

    other = shutil.copytree(pair(topic_lines(1, "a"), topic_lines(2, "b")).folder, home / "corpora/other")
    reader.open(f"{url}corpus/other/?tab=changes")
    expect(page.locator("#changes h2")).to_contain_text("1 of 73 words")
    expect(page.locator("#targets")).to_have_value("")
    expect(page.locator("#gold-files li")).to_have_count(0)
    page.goto("about:blank")
    shutil.rmtree(other)


def test_a_row_opens_and_a_review_outlasts_a_reload(own_demo, reader):
    page = reader.open(f"{own_demo}?tab=changes&find=want").page
    reader.choose("looks_like", "A sense gained")
    cell(page, 0, "shift").click()
    expect(page.locator("#finding mark")).to_have_text([re.compile("want", re.I)] * 2)
    page.dblclick("#finding >> text=Confirm")
    expect(cell(page, 0, "review")).to_have_text("confirmed")
    page.click("#finding >> text=Dismiss")
    expect(cell(page, 0, "review")).to_have_text("dismissed")
    page.reload()
    expect(page.locator('#finding [aria-pressed="true"]')).to_have_text("Dismissed")
    page.click(".tabs >> text=Notebook")
    expect(page.locator("#entries h3")).to_have_text([re.compile("^Dismissed: “want” changed its company")])
