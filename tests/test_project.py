"""The layers, the wheel, and the docs."""

import doctest
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from importlinter.cli import lint_imports

import explorer
from explorer.cli import lexidrift
from tests.browser.driver import ROOT


def test_the_layer_contract_holds():
    assert lint_imports(str(ROOT / "pyproject.toml"), no_cache=True) == 0


def test_app_py_exposes_a_wsgi_server(demo):
    from app import server

    assert b"<title>Lexidrift</title>" in server.test_client().get("/").data


def test_a_wheel_serves_the_styled_app_outside_the_checkout(demo, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = """
import explorer, explorer.resources, explorer.web.site
client = explorer.web.site.create_site([explorer.open_corpus()]).test_client()
assert "assets/styles/1-theme.css" in client.get("/").text and "--earlier" in client.get("/assets/styles/1-theme.css").text
print(explorer.resources.DATA / "stopwords" / "en.txt")
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True
    )
    assert printed.startswith(str(tmp_path)) and Path(printed.strip()).is_file()


@pytest.mark.parametrize("name", lexidrift.commands)
def test_every_option_is_documented(name):
    section = re.search(rf"(?ms)^## {name}$.*?(?=^## |\Z)", (ROOT / "docs/commands.md").read_text("utf-8"))[0]
    options = [
        flag for parameter in lexidrift.commands[name].params for flag in parameter.opts if flag[0] == "-"
    ]
    assert [flag for flag in options if not re.search(rf"`{flag}[` ]", section)] == []


def test_the_api_page_covers_the_api_and_its_examples_run(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs/api.md"
    assert [name for name in explorer.__all__ if f"`{name}" not in page.read_text("utf-8")] == []
    for result in (
        doctest.testfile(str(page), module_relative=False, encoding="utf-8"),
        doctest.testmod(explorer.api),
    ):
        assert result.attempted and not result.failed
