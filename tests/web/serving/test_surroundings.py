"""The app among real programs: nginx, Firefox, a second window, and a crowd."""

import json
import re
import shutil
import socket
import subprocess
import urllib.request
from contextlib import ExitStack
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

import explorer
from tests.browser.driver import ROOT, SCREEN, Reader, serving
from tests.programs import posix_only

NGINX = shutil.which("nginx", path="/usr/sbin:/usr/bin:/opt/homebrew/bin")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KEEP_A_SENTENCE = """(async () => {
    const until = async (find) => { while (!find()) await new Promise((done) => setTimeout(done, 50)); return find(); };
    await until(() => window.cy?.getElementById("power_c2").length);
    (await until(() => document.querySelector(".glimpse .star"))).click();
    lexidrift.change({ tab: "notebook" });
    return (await until(() => document.querySelector("#entries mark"))).textContent;
})()"""


@pytest.fixture(scope="module")
def published(demo, pair):
    other = pair(["old bank river"] * 9, ["new bank loan"] * 9, name="Two banks")
    with serving("demo", other.folder, "--prefix", "/lexidrift") as address:
        yield urlparse(address)


@pytest.fixture(params=["", pytest.param("/", marks=pytest.mark.slow)], ids=["keeps the prefix", "strips it"])
def behind_nginx(published, tmp_path, request):
    """With the very settings that the manual gives."""
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[1]
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"""master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {scratch} server {{
            listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
            {location.replace("127.0.0.1:8050", published.netloc + request.param)} }} }}"""
    )
    nginx = [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "errors.log"]
    subprocess.run(nginx, check=True)
    yield f"https://127.0.0.1:{port}/lexidrift"
    subprocess.run([*nginx, "-s", "stop"], check=True)


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_a_site_works_behind_nginx_with_https_and_a_prefix(behind_nginx, browser):
    with browser.browser.new_page(viewport=SCREEN, ignore_https_errors=True) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        Reader(page).open(f"{behind_nginx}?word=power").unfold()
        expect(page.locator(".tabs >> text=Corpora")).to_have_count(0)
        page.click("text=Distance through the network")
        expect(page.locator("#resistance")).to_contain_text("degree part")
        page.click("text=Other corpora")
        page.click("text=Two banks")
        page.wait_for_function("window.cy?.getElementById('bank_c1').length")
        assert page.url.startswith(f"{behind_nginx}/corpus/two-banks/")
    assert all(url.startswith(behind_nginx) for url in asked)


@posix_only
def test_a_site_answers_beside_2000_idle_connections(published):
    import resource

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as idle:
        for _ in range(2_000):
            idle.enter_context(socket.create_connection((published.hostname, published.port), timeout=10))
        with urllib.request.urlopen(published.geturl(), timeout=10) as reply:
            assert b"Lexidrift" in reply.read()


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
def test_firefox_draws_a_network_and_keeps_a_sentence(published, tmp_path):
    """Over WebDriver BiDi, which Firefox speaks with no driver."""

    def ask(method, **params):
        link.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(link.recv(timeout=60))["result"]

    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox, ExitStack() as ending:
        ending.callback(firefox.terminate)
        address = next(line for line in firefox.stderr if "BiDi listening" in line).split()[-1]
        link = ending.enter_context(connect(f"{address}/session", proxy=None))
        ask("session.new", capabilities={})
        tab = {"context": ask("browsingContext.create", type="tab")["context"]}
        ask("browsingContext.navigate", url=f"{published.geturl()}?word=power", wait="complete", **tab)
        kept = ask("script.evaluate", expression=KEEP_A_SENTENCE, target=tab, awaitPromise=True)
    assert kept["result"]["value"].startswith("power")


def test_two_windows_tag_one_word_and_lose_nothing(own_demo, reader, browser, tmp_path):
    address, tagged = f"{own_demo}?word=race&tab=senses-tagging", set()
    with browser.browser.new_page(viewport=SCREEN) as second:
        windows = [reader.open(address).page, Reader(second).open(address).page]
        # Both begin on the same line. The second window goes on, and then the first tags from its stale list.
        for page in [*windows, second, second, windows[0]]:
            tagged.add(use := page.get_attribute(".uses li", "data-use"))
            page.keyboard.press("1")
            expect(page.locator(".uses li").first).not_to_have_attribute("data-use", use)
            Reader(page).rest()
    lines = explorer.lines(explorer.open_corpus(tmp_path / "demo-copy"), "race")
    by_reader = lines.filter(tagged_by="reader")
    assert len(tagged) >= 3 and set(by_reader["use"]) == tagged & set(lines["use"])
