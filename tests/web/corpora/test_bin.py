import shutil

import pytest
from playwright.sync_api import expect

import explorer
from explorer import Document
from explorer.corpus.library import Library
from explorer.ingest import demo as recipe
from tests.browser.driver import running
from tests.pages import Page
from tests.programs import run


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Its demo is a small stand-in."""
    monkeypatch.setenv("LEXIDRIFT_HOME", str(tmp_path))
    build(tmp_path / "corpora/demo", "The demo")
    return Library(tmp_path / "corpora", None)


def build(folder, name):
    documents = [Document(str(year), "river bank mud\n" * 9, year=year) for year in (1800, 1900)]
    return explorer.build(documents, folder, name=name, tokenised=True)


def test_another_corpus_stands_in_and_then_a_plain_page(library, tmp_path):
    build(library.folder / "letters", "<b>Letters</b>")
    page = Page.of_owner(explorer.open_corpus("demo"))
    assert page.data("delete-corpus", key="demo") == {"gone": True}
    assert "Letters" in page.client.get("/_dash-layout").text and list(library.folders()) == ["letters"]
    page = Page(page.client)
    assert "Bring back the demo" in page.text("library")
    page.data("delete-corpus", key="letters")
    front = page.client.get("/")
    assert front.status_code == 200 and "&lt;b&gt;Letters" in front.text and "Open the demo" in front.text
    assert "no corpus" in page.reply("library")["failure"] and library.folders() == {}
    letters, demo = library.bin.contents()
    page.client.post("/library/purge", data={"key": demo.key})
    assert page.client.post("/library/restore", data={"key": letters.key}).location == "/corpus/letters/"
    assert library.bin.contents() == []
    (library.folder / "letters").rename(tmp_path / "moved")
    assert "no corpus" in page.client.get("/").text and library.folders() == {}


@pytest.mark.parametrize("asked", ["call", "button", "form"])
def test_asking_for_the_demo_brings_its_notebook_back(library, asked):
    page = Page.of_owner(build(library.folder / "letters", "Letters"))
    (notebook := library.folder / "demo/notebook.sqlite").write_text("notes")
    library.delete("demo")
    assert recipe.is_demo_deleted()
    if asked == "call":
        explorer.info("demo")
    elif asked == "form":
        page.client.post("/library/demo")
    else:
        page.data("add-demo")
        assert "Bring back" not in page.text("library")
    assert notebook.read_text() == "notes" and library.bin.contents() == []


def test_a_demo_removed_for_good_stays_so_and_can_be_built_among_the_users_files(library):
    (mine := explorer.open_corpus("demo").folder / "mine.txt").write_text("mine")
    library.delete("demo")
    library.bin.purge(library.bin.contents()[0].key)
    assert "The demo was deleted" in run("serve", "--public", "--port", 0).stderr and library.folders() == {}
    assert explorer.info("demo")["first_year"] == 1790 and mine.read_text() == "mine"


@pytest.mark.slow
def test_the_bin_in_a_browser(library, reader):
    shutil.copytree(library.folder / "demo", library.folder / "copy")
    library.delete("demo")
    with running("app.py", "serve", "--no-browser", "--port", 0) as url:
        page = reader.open(f"{url}?tab=corpora").page
        expect(page.locator(".bin h3")).to_have_text(["The demo"])
        page.click(".bin >> text=Remove for good")
        expect(page.locator(".bin")).to_contain_text("cannot be undone")
        page.click(".bin >> text=Cancel")
        page.click(".bin >> text=Restore")
        expect(page.locator("#library h3 a")).to_have_count(2)
        page.goto("about:blank")
        for key in ("demo", "copy"):
            library.delete(key)
        page.goto(url)
        page.locator("summary").first.click()
        page.get_by_text("Yes, remove it").first.click()
        expect(page.locator(".bin h3")).to_have_count(1)
        page.click("text=Restore")
        expect(page.locator(".about strong")).to_have_text("The demo")
        page.goto("about:blank")
