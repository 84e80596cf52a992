import re

from playwright.sync_api import expect


def test_from_a_named_subcorpus_to_a_keyword_its_lines_and_a_merger(own_demo, reader):
    page = reader.open(f"{own_demo}?tab=vocabulary").page
    page.click("text=Periods, groups, subcorpora…")
    page.get_by_label("In every view, keep to").fill("party!=Whig;1850..")
    page.get_by_label("Keep it as").fill("Modern parties")
    page.click("dialog .primary")
    expect(page.locator("#vocabulary h2")).to_contain_text(re.compile("rose or fell from 185"))
    page.get_by_label("Show").last.select_option("lost")
    expect(page.locator("#vocabulary tbody td").first).to_have_text("lost")
    word = page.locator("#vocabulary .word-link").first
    word.click()
    expect(page.locator("#successors h3")).to_contain_text(f"“{word.text_content()}”")
    page.locator("#frequencies .point").first.click(force=True)
    expect(page.locator("#lines h2")).to_contain_text(f"with “{word.text_content()}”")
    page.goto(f"{own_demo}?tab=vocabulary&plot=hayti&plot=haiti")
    page.locator("#spellings li .link").first.dblclick()
    expect(page.locator("#spellings")).to_contain_text(re.compile("ha.ti counts as ha.ti"))
    page.click(".tabs >> text=Notebook")
    expect(page.locator("#entries h3")).to_have_text("Subcorpus: Modern parties")
