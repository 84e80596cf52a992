import shutil
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from tests.browser.driver import SCREEN, Reader, chromium, serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def url(demo):
    with serving("demo") as address:
        yield address


@pytest.fixture
def reader(browser):
    """A fresh page. Any script error, or any request that leaves this machine, fails the test."""
    page, faults = browser.new_page(viewport=SCREEN), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda sent: urlparse(sent.url).hostname in ("127.0.0.1", None) or faults.append(sent.url)
    )
    yield (opened := Reader(page))
    # Before closing, which may cut requests short.
    seen = [fault for fault in faults if not (opened.expects_outage and "net::ERR_" in str(fault))]
    page.close()
    assert seen == []


@pytest.fixture
def own_demo(demo, tmp_path):
    """The address of a copy of the demo, for tests that write to it. Ask for it before `reader`, so it outlives the page."""
    with serving(shutil.copytree(demo.folder, tmp_path / "demo-copy")) as address:
        yield address
