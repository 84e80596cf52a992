"""What holds in every view."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def test_a_damaged_address_falls_back_with_a_message(reader, url):
    page = reader.open(f"{url}?word=zzzqx&rank=many&period=1700&period=%00&tab=%22]").page
    expect(page.locator("#notes")).to_contain_text("“zzzqx” does not occur")
    expect(page.locator("#notes")).to_contain_text("cannot be “many”")
    expect(page.locator("#notes")).to_contain_text("No document is in the period")
    assert "energy_c1" in reader.settle().nodes()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_view_has_a_serious_accessibility_finding(reader, url, theme):
    reader.page.emulate_media(color_scheme=theme)
    page, findings = reader.open(f"{url}?word=energy&chosen=oil&open=50000").page, []
    assert page.get_attribute("html", "data-theme") == theme
    views = {
        "network": "#evidence .quote",
        "history": ".halves .point",
        "senses": ".cards",
        "differences": ".thirds",
        "lines": ".document",
    }
    for tab, ready in (
        views | {"changes": "#ranked .ag-row", "notebook": "#entries > *", "corpora": "#shelf article"}
    ).items():
        page.evaluate("(tab) => lexidrift.actions.change({ tab })", tab)
        page.wait_for_selector(ready)
        page.wait_for_timeout(300)
        violations = Axe().run(page).response["violations"]
        findings += [
            (tab, each["id"], each["nodes"][0]["html"][:150])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
    assert findings == []
