"""What Windows needs, as far as it can be checked elsewhere."""

import shlex
from pathlib import Path

import pytest

import explorer
from explorer import Document, LexidriftError
from explorer.corpus import staging, store
from explorer.wording import shell_line
from tests.programs import posix_only


@pytest.mark.parametrize(
    ("argument", "typed"),
    [
        (r"C:\corpora\un", r"C:\corpora\un"),
        ("war -peace", '"war -peace"'),
        ("a|b&c", '"a|b&c"'),
        ("l'eau", '"l\'eau"'),
        ('[word="x"]', '"[word=""x""]"'),
        ("%PATH%", '""^%"PATH"^%""'),
        ("C:\\My texts\\", '"C:\\My texts\\\\"'),
        ("", '""'),
    ],
)
def test_commands_are_quoted_for_their_shell(argument, typed):
    assert shell_line("graph", argument, windows=True) == f"graph {typed}"
    assert shlex.split(shell_line("graph", argument, windows=False)) == ["graph", argument]


@posix_only
def test_no_file_is_mapped_when_a_corpus_is_replaced(tmp_path, monkeypatch):
    def build(text):
        documents = [Document(str(year), f"{text} bank\n" * 9, year=year) for year in (1900, 2000)]
        return explorer.build(documents, tmp_path / "corpus", tokenised=True, min_count=1)

    def release(folder):
        held.append(str(old.index) in Path("/proc/self/maps").read_text())
        store.release(folder)
        held.append(str(old.index) in Path("/proc/self/maps").read_text())

    old, held = build("river"), []
    assert explorer.lines(old, "river").height == 18 and "bank_c1" in explorer.graph(old, "bank")
    monkeypatch.setattr(store, "MAPS_HOLD_FILES", True)
    monkeypatch.setattr(staging, "release", release)
    assert explorer.lines(build("loan"), "loan").height == 18
    assert held == [True, False]
    with pytest.raises(LexidriftError, match="Open it again"):
        old.text(0)
