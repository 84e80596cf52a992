"""A tablet."""

from playwright.sync_api import expect

from tests.browser.driver import Reader

CLASHES = """() => {
    const shown = [...document.querySelectorAll(".masthead :is(button:not(.suggested *), input), .suggested, .tools button, .subtabs button, .verdict")]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .map((each) => [each.id || each.textContent, each.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return shown.filter(([, a]) => a.right > innerWidth + 1 || shown.some(([, b]) => a !== b && meet(a, b))).map(([name]) => name);
}"""


def test_it_fits_from_768_pixels_and_works_by_touch(browser, url):
    with browser.browser.new_page(viewport={"width": 1024, "height": 768}, has_touch=True) as page:
        reader = Reader(page).open(url)
        for width in (1200, 1024, 990, 768):
            page.set_viewport_size({"width": width, "height": 900})
            reader.rest()
            assert page.evaluate(CLASHES) == [], width
            assert page.evaluate("document.documentElement.scrollWidth") == width
        page.tap(".tools >> text=Fit")
        page.wait_for_function("!cy.animated()")
        page.touchscreen.tap(*reader.settle().point("solar"))
        expect(page.locator("#evidence h2")).to_contain_text("solar")
        page.tap(".switch-settings")
        track = page.locator("#rank .dash-slider-root").bounding_box()
        page.touchscreen.tap(track["x"] + 0.8 * track["width"], track["y"] + track["height"] / 2)
        page.wait_for_url("**rank=**")
        assert reader.value("rank") > 60
