"""The manual says what the program does: its commands and examples run, and its links lead somewhere."""

import doctest
import re
import shlex
import urllib.request

import polars as pl
import pytest
from click.testing import CliRunner

import explorer
from explorer.cli import lexidrift
from tests.browser.driver import ROOT, running
from tests.naive import zipf_lines
from tests.samples import ROWS

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def shell_lines(page):
    blocks = re.findall(r"(?ms)^```sh$(.*?)^```", page.read_text("utf-8"))
    return re.findall(r"(?m)^(?:\.venv/bin/)?lexidrift (.*)", "".join(blocks))


@pytest.mark.parametrize("page", [*filter(shell_lines, PAGES)], ids=lambda page: page.name)
def test_the_commands_on_a_page_run(page, demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pl.DataFrame([row | {"Date": int(row["Date"]) + n} for row in ROWS for n in range(5)]).write_csv(
        "speeches.csv"
    )
    texts = [
        explorer.Document(str(year), "\n".join(zipf_lines(year, 1_500, 300)), year) for year in (1850, 1950)
    ]
    explorer.build(texts, "my-corpus", tokenised=True)
    (tmp_path / "targets.txt").write_text("energy\ntreaty\npower\nwar\n")
    (tmp_path / "truth").mkdir()
    (tmp_path / "truth" / "binary.txt").write_text("energy\t1\ntreaty\t0\npower\t1\nwar\t0\n")
    for line in shell_lines(page):
        command, _, output = line.partition(" > ")
        arguments = shlex.split(command)
        if arguments[0] == "serve":
            arguments = [tmp_path / each if each == "my-corpus" else each for each in arguments]
            with running("app.py", *arguments, "--no-browser", "--port", 0) as address:
                assert (
                    b"Lexidrift" in urllib.request.urlopen(re.sub("//[^:]+", "//127.0.0.1", address)).read()
                )
            continue
        result = CliRunner().invoke(lexidrift, arguments, catch_exceptions=False)
        assert result.exit_code == 0 and result.output, line
        (tmp_path / (output or "printed")).write_text(result.stdout, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_on_a_page_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]


@pytest.mark.parametrize("name", lexidrift.commands)
def test_every_option_is_documented(name):
    section = re.search(rf"(?ms)^## {name}$.*?(?=^## |\Z)", (ROOT / "docs/commands.md").read_text("utf-8"))[0]
    if name == "neighbours":  # Its section refers to that of graph.
        section = re.search(r"(?ms)^## graph$.*?^## ", (ROOT / "docs/commands.md").read_text("utf-8"))[0]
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
        doctest.testmod(explorer.api.networks),
    ):
        assert result.attempted and not result.failed
