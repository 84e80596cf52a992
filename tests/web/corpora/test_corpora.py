import json
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import explorer
from explorer.ingest import limits
from tests import samples
from tests.naive import zipf_lines
from tests.pages import Page
from tests.programs import write


def choose(page, what, files):
    with page.expect_file_chooser() as chooser:
        page.click(f"text=Choose {what}")
    chooser.value.set_files(files)


def pick(page, menu, label):
    page.click(f"#field-{menu} button")
    page.get_by_role("option", name=label).click()


def test_a_spreadsheet_from_drop_to_network_to_deletion(reader, url, tmp_path):
    rows = "".join(f'{year},{year + 5},"{samples.prose(year)}"\n' for year in samples.TEXTS)
    page = reader.open(f"{url}?tab=corpora").page
    dropped = page.evaluate_handle(
        "(text) => { const data = new DataTransfer(); data.items.add(new File([text], 'speeches.csv')); return data; }",
        f"given,heard,words\n{rows}",
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    expect(page.locator("#preview-summary")).to_contain_text("no date column")
    expect(page.locator("#preview-summary")).not_to_contain_text("--date")
    expect(page.locator("#field-text_column")).to_contain_text("Guess: words")
    pick(page, "periods", "Dates in “given”")
    pick(page, "language", "English")
    expect(page.locator("#preview-timeline .point")).to_have_count(4)
    expect(page.locator(".counted s").first).to_have_text("the")
    page.click("summary:has-text('Stop list')")
    page.locator(".choices textarea").fill("the be and mud")
    page.locator("#field-name input").fill("<b>Banks</b>")
    page.wait_for_function("sessionStorage.draft.includes('Banks')")
    page.reload()
    expect(page.locator("#field-periods")).to_contain_text("given")
    page.click("text=Build the corpus")
    expect(page.locator("#outcome h3")).to_have_text("<b>Banks</b> is ready")
    expect(page.locator("#library")).to_contain_text("<b>Banks</b>")
    expect(page.locator("#outcome tbody tr").first).to_have_text("1820–18402112")
    expect(page.locator("#outcome")).to_contain_text("too small to trust")

    reader.open(url + page.get_attribute("text=Open it", "href")[1:]).search("banks")
    assert {"bank_c1", "river", "loan"} <= reader.nodes().keys() and "mud" not in reader.nodes()
    page.click(".tabs >> text=Corpora")
    card = page.locator("#library .open-now")
    card.get_by_text("Stop list").click()
    page.fill("#library-entry", "the be and river")
    card.get_by_text("Save and count again").click()
    expect(card).to_contain_text("The stop list is saved")
    card.get_by_text("Rename").click()
    page.fill("#library-entry", "Rivers")
    card.get_by_text("Save", exact=True).click()
    expect(card.locator("a").first).to_have_text("Rivers")
    with page.expect_navigation(url=lambda now: "tab=" not in now or "tab=network" in now):
        page.click(".tabs >> text=Network")
    reader.open(page.url).search("bank")
    assert "mud" in reader.nodes() and "river" not in reader.nodes()

    page.click(".tabs >> text=Corpora")
    card.get_by_text("Delete").click()
    card.get_by_text("Cancel").click()
    card.get_by_text("Delete", exact=True).click()
    card.get_by_text("Yes, delete it").click()
    page.wait_for_url(f"{url}?tab=corpora*")
    expect(page.locator("#library h3 a")).to_have_text(["State of the Union addresses"])
    expect(page.locator(".bin h3")).to_have_text(["Rivers"])
    page.click(".bin >> text=Remove for good")
    page.click("text=Yes, remove it")
    expect(page.locator(".bin")).to_have_count(0)


@pytest.mark.slow
def test_a_folder_previews_its_problems_and_its_build_outlives_a_reload_or_is_cancelled(
    reader, url, tmp_path, home
):
    text = "\n".join(zipf_lines(1, 20_000, 3_000)) * 25
    folder = write(
        tmp_path / "letters",
        {"1850.txt": text, "1950.txt": f"x {text}", "1900.txt": "", "lost.txt": "no year"},
    )
    page = reader.open(f"{url}?tab=corpora").page
    choose(page, "a folder", folder)
    page.click("text=Already tokenised")
    expect(page.locator("#preview")).to_contain_text("letters/1900.txt holds no words")
    expect(page.locator("#preview")).to_contain_text("letters/lost.txt: no date")
    expect(page.locator("#draft")).to_have_class("ready")
    page.wait_for_function("sessionStorage.draft.includes('tokenised')")
    page.click("text=Build the corpus")
    page.click("#activity >> text=Cancel")
    expect(page.locator("#outcome")).to_contain_text("Cancelled")
    assert list(home.glob("corpora/*letters*")) == []
    page.click("text=Build the corpus")
    expect(page.locator("#outcome")).to_contain_text("Building")
    page.reload()
    expect(page.locator("#outcome h3")).to_have_text("letters is ready", timeout=60_000)
    (built,) = home.glob("corpora/letters-*")
    assert (
        explorer.info(built)["fingerprint"]
        == explorer.build(folder, tmp_path / "c", tokenised=True).manifest.fingerprint
    )
    assert list(home.glob("uploads/*/*")) == []


def test_uploads_are_limited_and_their_names_are_only_labels(demo, home, monkeypatch):
    page = Page.of_owner(demo)
    draft = page.data("new-draft")

    def upload(name):
        question = json.dumps({"draft": draft, "name": name, **page.opened_on})
        return page.client.post("/ask/upload", query_string={"question": question}, data=b"words").json

    assert "failure" not in upload("../../escaped.txt") and list(home.rglob("escaped.txt")) == []
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 8)
    assert "An upload can be up to" in upload("b.txt")["failure"]
    assert len(list(home.glob(f"uploads/{draft}/*"))) == 1
    page.data("discard-draft", draft=draft)
    assert list(home.glob("uploads/*/*")) == []


def test_another_site_cannot_write(url):
    with urllib.request.urlopen(
        urllib.request.Request(f"{url}ask/new-draft?question={{}}", method="POST")
    ) as reply:
        assert "cannot be read" in json.load(reply)["failure"]
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(
            urllib.request.Request(
                f"{url}ask/new-draft?question={{}}",
                method="POST",
                headers={"Origin": "http://elsewhere.example"},
            )
        )
