import json
import os
import random
import shutil

import pytest

import explorer
from explorer import Document, LexidriftError
from explorer.corpus.damage import checksums, coherence
from tests.naive import zipf_lines
from tests.pages import Page
from tests.programs import run
from tests.stored.earlier import as_format_1

HARMS = {
    "zeroed": lambda data: bytes(len(data)),
    "half zeroed": lambda data: data[: len(data) // 2].ljust(len(data), b"\0"),
    "middle zeroed": lambda data: data[: (third := len(data) // 3)] + bytes(third) + data[2 * third :],
    "overwritten": lambda data: random.Random(1).randbytes(len(data)),
}


@pytest.fixture
def corpus(tmp_path):
    documents = [Document(str(n), "\n".join(zipf_lines(n, 400)), year=1900 + n) for n in range(4)]
    return explorer.build(documents, tmp_path / "c", tokenised=True, min_count=1)


def overwrite(path, harm=HARMS["zeroed"]):
    data = harm(path.read_bytes())
    with path.open("r+b") as file:
        file.write(data)


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("version", [1, 2])
def test_damage_of_the_same_size_is_named(corpus, tmp_path, harm, version):
    if version == 1:
        as_format_1(corpus.folder)
    for name in explorer.open_corpus(corpus.folder).manifest.files:
        copy = shutil.copytree(corpus.folder, tmp_path / name)
        overwrite(copy / corpus.manifest.index / name, HARMS[harm])
        with pytest.raises(LexidriftError, match=rf"is damaged: (\S+ or )?{name}"):
            explorer.report(explorer.open_corpus(copy))


def test_one_bit_is_found_even_under_the_old_time_of_modification(corpus):
    before = (path := corpus.index / "postings.bin").stat()
    overwrite(path, lambda data: bytes([data[0] ^ 1]) + data[1:])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    done = run("lines", corpus.folder, corpus.vocabulary[0])
    assert done.stdout == "" and "is damaged: postings.bin" in done.stderr and "Traceback" not in done.stderr


def test_files_are_read_once_after_a_copy_and_never_after_a_build(corpus, tmp_path, monkeypatch):
    read, checksum = [], checksums._checksum
    monkeypatch.setattr(checksums, "_checksum", lambda path, at: read.append(path.name) or checksum(path, at))
    explorer.open_corpus(corpus.folder)
    assert read == []
    copy = shutil.copytree(corpus.folder, tmp_path / "copy")
    assert explorer.info(copy) == explorer.info(explorer.open_corpus(copy))
    assert sorted(read) == sorted(corpus.manifest.files)


@pytest.mark.parametrize("version", [1, 2])
def test_the_app_names_damage_that_is_done_while_it_runs(corpus, version):
    if version == 1:
        as_format_1(corpus.folder)
    page, query = Page.of_owner(explorer.open_corpus(corpus.folder)), f"word={corpus.vocabulary[0]}"
    assert "failure" not in page.reply("lines", query)
    overwrite(corpus.index / "postings.bin")
    assert "is damaged: postings.bin" in page.reply("lines", query)["failure"]
    assert "is damaged: postings.bin" in page.client.get("/").text


def test_a_large_corpus_of_format_1_is_sampled_and_never_written_to(corpus, monkeypatch):
    monkeypatch.setattr(coherence, "MOST_BYTES", 1000)
    monkeypatch.setattr(coherence, "_SAMPLE_BYTES", 512)
    as_format_1(corpus.folder)
    before = {path: path.stat().st_mtime_ns for path in corpus.folder.rglob("*")}
    explorer.open_corpus(corpus.folder)
    assert {path: path.stat().st_mtime_ns for path in corpus.folder.rglob("*")} == before
    assert json.loads((corpus.folder / "corpus.json").read_text())["version"] == 1
    overwrite(corpus.index / "postings.bin", HARMS["middle zeroed"])
    with pytest.raises(LexidriftError, match=r"is damaged: postings\.bin"):
        explorer.open_corpus(corpus.folder)


def test_a_new_stop_list_does_not_vouch_for_damage(corpus):
    overwrite(corpus.index / "text.bin")
    with pytest.raises(LexidriftError, match=r"is damaged: text\.bin"):
        explorer.set_stopwords(corpus, ["a"])
