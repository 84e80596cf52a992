import shutil
import socket
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import installed_chromium
from tests.browser.driver import SCREEN, Reader, serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    """With a profile, since its cache of compiled scripts halves the time that a page takes to open."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch_persistent_context(
            tmp_path_factory.mktemp("profile"),
            executable_path=installed_chromium(),
            args=["--disable-gpu", "--disable-software-rasterizer"],
            viewport=SCREEN,
        )


@pytest.fixture(scope="session")
def url(demo):
    with serving("demo") as address:
        yield address


@pytest.fixture
def reader(browser):
    """A fresh page. Any script error, or any request that leaves this machine, fails the test."""
    page, faults, origins = browser.new_page(), [], set()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda sent: origins.add(urlparse(sent.url).netloc))
    yield (opened := Reader(page))
    # Before closing, which may cut requests short.
    seen = [fault for fault in faults if not (opened.expects_outage and "net::ERR_" in str(fault))]
    blank, *others = browser.pages
    for other in others:
        other.close()
    browser.set_offline(False)
    tools = browser.new_cdp_session(blank)
    for origin in filter(None, origins):
        assert origin.startswith("127.0.0.1:")
        tools.send(
            "Storage.clearDataForOrigin",
            {"origin": f"http://{origin}", "storageTypes": "local_storage,indexeddb"},
        )
    assert seen == []


@pytest.fixture(scope="session")
def port():
    """One for the servers that tests start, so that the browser's cache serves them all."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def own_demo(demo, tmp_path, port):
    """The address of a copy of the demo, for tests that write to it. Ask for it before `reader`, so it outlives the page."""
    with serving(shutil.copytree(demo.folder, tmp_path / "demo-copy"), port=port) as address:
        yield address
