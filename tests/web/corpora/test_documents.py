from playwright.sync_api import expect

import explorer
from tests.browser.driver import serving
from tests.ingest.test_revising import FILES
from tests.programs import write


def test_documents_are_searched_corrected_and_added_to(tmp_path, port, reader):
    corpus = explorer.build(write(tmp_path, FILES) / "in", tmp_path / "corpus", language="en")
    with serving(corpus.folder, port=port) as url:
        page = reader.open(f"{url}?tab=documents&find=qat+1820").page
        expect(page.locator("#documents h2")).to_have_text("1 of 4 documents")
        page.click("#documents td >> text=Edit")
        page.get_by_label("date", exact=True).fill("3/4/21")
        page.click("dialog >> text=Save")
        expect(page.locator("dialog")).to_contain_text("not a clear date")
        page.get_by_label("date", exact=True).fill("1799")
        page.get_by_label("A new field").fill("party")
        page.get_by_label("Its value").fill("<b>Whig")
        page.dblclick("dialog >> text=Save")
        expect(page.locator("#documents tbody")).to_contain_text("1799your correction56<b>Whig")

        dropped = page.evaluate_handle(
            "() => { const data = new DataTransfer(); data.items.add(new File(['The bank failed.'], 'QAT_1820.txt')); return data; }"
        )
        page.dispatch_event(".documents", "drop", {"dataTransfer": dropped})
        expect(page.locator("#message")).to_have_text("Added 1 document.")
        expect(page.locator("#documents h2")).to_have_text("2 of 5 documents")
        page.goto("about:blank")
