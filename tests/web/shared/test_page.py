"""What holds in every view."""

from urllib.parse import urlparse

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explorer.corpus.identities import sentence_identity
from tests.browser.driver import serving


def test_a_damaged_address_falls_back_with_a_message(reader, url):
    page = reader.open(f"{url}?word=zzzqx&rank=many&period=1700&period=%00&tab=%22]").page
    expect(page.locator("#refusal")).to_contain_text("“zzzqx” does not occur")
    expect(page.locator("#refusal")).to_contain_text("cannot be “many”")
    expect(page.locator("#refusal")).to_contain_text("No document is in the period")
    assert "energy_c1" in reader.settle().nodes()


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_no_view_has_a_serious_accessibility_finding(reader, url, demo, theme):
    reader.page.emulate_media(color_scheme=theme)
    page, findings = (
        reader.open(f"{url}?word=energy&chosen=oil&open={sentence_identity(demo, 50_000)}").page,
        [],
    )
    assert page.get_attribute("html", "data-theme") == theme
    views = {
        "network": "#evidence .quote",
        "history": ".halves .point",
        "senses": ".cards",
        "differences": ".thirds",
        "lines": ".document",
    }
    for tab, ready in (
        views | {"changes": "#ranked .ag-row", "notebook": "#entries > *", "corpora": "#library article"}
    ).items():
        page.evaluate("(tab) => lexidrift.change({ tab })", tab)
        page.wait_for_selector(ready)
        reader.rest()
        # Only colours differ between the themes.
        rules = {"runOnly": ["color-contrast"]} if theme == "dark" else {}
        violations = Axe().run(page, options={"resultTypes": ["violations"], **rules}).response["violations"]
        findings += [
            (tab, each["id"], each["nodes"][0]["html"][:150])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
    assert findings == []


@pytest.mark.slow
def test_a_mistyped_word_keeps_the_view_and_the_tab(reader, url):
    for tab, content in (("senses", ".cards"), ("changes", "#ranked .ag-row >> nth=0")):
        page = reader.open(f"{url}?split=1950&tab={tab}&word=power").page
        reader.search("enregy")
        expect(page.locator("#refusal")).to_be_in_viewport()
        expect(page.locator("#refusal")).to_contain_text(
            "“enregy” does not occur in this corpus. Did you mean"
        )
        expect(page.locator(content)).to_be_visible()
        assert page.url == f"{url}?split=1950&tab={tab}&word=power"


def test_every_panel_says_when_the_server_is_away_and_recovers_by_itself(reader, demo, port):
    reader.expects_outage = True
    with serving("demo", port=port) as address:
        page = reader.open(f"{address}?word=power").rest().page
    for tab, slot in {
        "senses": "#reading",
        "lines": "#reading",
        "changes": ".listing",
        "corpora": ".library",
    }.items():
        page.evaluate("(tab) => lexidrift.change({ tab })", tab)
        expect(page.locator(f"{slot} .open .failure")).to_contain_text("not answering")
        expect(page.locator(f"{slot} .open .failure button")).to_have_text("Try again")
    page.click(".masthead >> text=Network")
    page.click(".subtabs:visible >> text=Timeline")
    reader.search("war")
    expect(page.locator("#refusal")).to_contain_text("not answering")
    assert "power_c1" in reader.nodes()

    with serving("demo", port=urlparse(address).port):
        expect(page.locator("#history h2")).to_have_text("“war” through time")
        expect(page.locator("#refusal")).to_be_empty()
        page.click(".masthead >> text=Senses")
        expect(page.locator("#senses h2")).to_have_text("The senses of “war”")
        expect(page.locator("#reading .failure .note")).to_have_count(0)


def test_a_proxys_own_page_is_no_answer(reader, url):
    page = reader.open(f"{url}?word=power").page
    page.route("**/ask/scene", lambda route: route.fulfill(body="A proxy's own page"))
    reader.search("energy")
    assert "not answering" in page.inner_text("#refusal") and "power_c1" in reader.nodes()
    page.unroute("**/ask/scene")
    page.wait_for_url("**word=energy")
    assert "energy_c1" in reader.settle().nodes()
