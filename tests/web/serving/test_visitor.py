"""A published site in the browser."""

import pytest
from playwright.sync_api import expect

from explorer.corpus.targets import resolve
from explorer.notebook.format1_senses import clusterings_of
from tests.browser.driver import SCREEN, Reader, serving


@pytest.fixture(scope="module")
def published(demo, pair):
    other = pair(["old bank river"] * 9, ["new bank loan"] * 9, name="Two banks")
    with serving("demo", other.folder, "--prefix", "/class/words") as address:
        yield address.rstrip("/")


def test_a_visitors_notebook_stays_in_their_browser(published, reader, browser, demo):
    reader.page.add_init_script("navigator.storage.persist = async () => false")
    page, sent = reader.open(f"{published}?word=energy").page, []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    page.click("text=Keep this view")
    expect(page.locator("#message")).to_contain_text("kept in the notebook")
    reader.open(f"{published}/?word=energy&tab=senses")
    page.locator(".star").first.click()
    page.locator(".cards >> text=Edit").first.click()
    page.locator("dialog input").first.fill("<b>fuel</b>")
    page.click("dialog .primary")
    expect(page.locator(".cards h3").first).to_contain_text("<b>fuel</b>")
    page.click(".tabs >> text=Notebook")
    page.locator("#entries textarea").last.fill("my own thought")
    expect(page.locator("#entries .saving").last).to_have_text("Saved")
    expect(page.locator("#fragile")).to_contain_text("may clear the notebook")
    reader.open(f"{published}/corpus/state-of-the-union-addresses?tab=notebook")
    expect(page.locator("#entries textarea").last).to_have_value("my own thought")
    page.locator("#entries >> text=Delete").last.click()
    expect(page.locator("#entries article")).to_have_count(1)
    page.click("#bin summary")
    page.click("text=Restore")
    expect(page.locator("#entries article")).to_have_count(2)
    assert (
        not any("my own thought" in body for body in sent) and not (demo.folder / "notebook.sqlite").exists()
    )
    with page.expect_download() as download:
        page.click("text=Export the report")
    assert all(part in download.value.path().read_text() for part in ("my own thought", "<mark>", "<img"))
    with browser.browser.new_page(viewport=SCREEN) as other:
        Reader(other).open(f"{published}/?tab=notebook")
        expect(other.locator("#entries")).to_contain_text("Nothing here yet")


def test_a_visitors_notebook_opens_offline(published, reader):
    page, reader.expects_outage = reader.open(f"{published}/?word=energy&tab=lines").page, True
    page.locator(".star").first.click()
    expect(page.locator("#message")).to_contain_text("Kept in the notebook")
    page.context.set_offline(True)
    page.click(".tabs >> text=Notebook")
    expect(page.locator("#entries blockquote")).to_contain_text("energy")


def test_a_visitors_notebook_of_format_1_opens_whole(published, reader, demo):
    page, sentence = (
        reader.open(f"{published}/corpus/two-banks/").page,
        int(demo.postings[demo.vocabulary.find("energy")][0]),
    )
    star = {
        "sentence": sentence,
        "words": ["energy"],
        "pieces": [[demo.text(sentence), None]],
        "citation": "1790",
    }
    page.evaluate(
        """([name, content, found]) => new Promise((done) => {
            localStorage.setItem(name, JSON.stringify([["energy", found, "my sense"]]));
            const opening = indexedDB.open(name, 1);
            opening.onupgradeneeded = () => opening.result
                .createObjectStore("entries", { keyPath: "id", autoIncrement: true })
                .add({ kind: "sentence", content, note: "my note", revision: 1, deleted: false });
            opening.onsuccess = () => done(opening.result.close());
        })""",
        [
            "lexidrift /class/words/state-of-the-union-addresses",
            star | {"fingerprint": demo.manifest.fingerprint},
            clusterings_of(demo, resolve(demo, "energy"))[0][0][0],
        ],
    )
    reader.open(f"{published}/?word=energy&tab=senses")
    expect(page.locator(".cards h3", has_text="my sense")).to_have_count(1)
    page.click(".tabs >> text=Notebook")
    expect(page.locator("#entries textarea")).to_have_value("my note")
    page.click("#entries .source")
    expect(page.locator(".document .here")).to_have_text(demo.text(sentence))
