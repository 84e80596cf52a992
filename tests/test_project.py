"""The layers and the wheel."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from importlinter.cli import lint_imports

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
import explorer, explorer.resources, explorer.web.serving.site
client = explorer.web.serving.site.create_site([explorer.open_corpus()]).test_client()
assert "assets/1-theme.css" in client.get("/").text and "--earlier" in client.get("/assets/1-theme.css").text
print(explorer.resources.DATA / "stopwords" / "en.txt")
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True
    )
    assert printed.startswith(str(tmp_path)) and Path(printed.strip()).is_file()
