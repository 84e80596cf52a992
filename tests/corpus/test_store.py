import json
import shutil
from pathlib import Path

import pytest

import explorer
from explorer import Document, LexidriftError
from explorer.corpus.staging import amend
from explorer.notebook.store import Notebook


def build(folder, text, **options):
    return explorer.build([Document("text", text)], folder, tokenised=True, min_count=1, **options)


def test_a_rebuild_replaces_the_index_and_keeps_other_files(tmp_path):
    old = build(tmp_path / "c", "old words")
    (tmp_path / "c" / "notes.txt").write_text("mine")
    new = build(tmp_path / "c", "new words here")
    assert {path.name for path in (tmp_path / "c").iterdir()} == {
        "corpus.json",
        "notes.txt",
        new.manifest.index,
    }
    assert (old.text(0), new.text(0)) == ("old words", "new words here")


@pytest.mark.parametrize("stage", ["Splitting sentences", "Counting pairs", "Saving"])
def test_an_interrupted_rebuild_leaves_the_old_corpus(tmp_path, stage):
    def interrupt(now, done):
        if now == stage:
            raise KeyboardInterrupt

    build(tmp_path / "c", "old words")
    with pytest.raises(KeyboardInterrupt):
        build(tmp_path / "c", "new words", progress=interrupt)
    assert explorer.open_corpus(tmp_path / "c").text(0) == "old words"
    assert [path.name for path in (tmp_path / ".c.building").iterdir()] == ["shards"]
    assert build(tmp_path / "c", "other words").text(0) == "other words"
    assert [path.name for path in tmp_path.iterdir()] == ["c"]


def test_two_builds_cannot_write_one_folder(tmp_path):
    def intrude(stage, done):
        if stage == "Saving":
            with pytest.raises(LexidriftError, match="Another build"):
                build(tmp_path / "c", "second")

    assert build(tmp_path / "c", "first one", progress=intrude).text(0) == "first one"


@pytest.mark.parametrize("name", ["thesis.txt", "corpus.json"])
def test_a_folder_that_is_not_a_corpus_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(LexidriftError, match="not a corpus"):
        build(tmp_path, "some words")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "{}")]


def test_any_truncated_file_is_noticed_and_a_rebuild_mends_it(tmp_path):
    whole = build(tmp_path / "whole", "some words")
    for number, path in enumerate(
        [*map(whole.index.joinpath, whole.manifest.files), whole.folder / "corpus.json"]
    ):
        copy = shutil.copytree(whole.folder, tmp_path / str(number))
        (copy / path.relative_to(whole.folder)).write_bytes(path.read_bytes()[:1])
        with pytest.raises(LexidriftError, match=f"damaged: {path.name}"):
            explorer.open_corpus(copy)
    assert build(copy, "some words").text(0) == "some words"


def test_a_corpus_keeps_its_identity_and_shares_it_with_no_other(tmp_path):
    first, twin = build(tmp_path / "c", "some words"), build(tmp_path / "twin", "some words")
    assert first.manifest.identity != twin.manifest.identity
    assert first.manifest.fingerprint == twin.manifest.fingerprint and "identity" not in explorer.info(first)
    amend(first.folder, name="Renamed")
    edited = explorer.set_stopwords(explorer.open_corpus(first.folder), ["some"])
    (edited.index / "tokens.bin").unlink()
    assert build(first.folder, "other words").manifest.identity == first.manifest.identity


def test_the_identity_of_format_1_needs_no_write_and_outlives_its_index(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "stored/format-1.zip", tmp_path / "c")
    assert explorer.open_corpus(tmp_path / "c").manifest.identity == "f5c5bd9c2d62"
    assert build(tmp_path / "c", "other words").manifest.identity == "f5c5bd9c2d62"


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    manifest = build(tmp_path / "c", "some words").folder / "corpus.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    with pytest.raises(LexidriftError, match="Upgrade"):
        explorer.open_corpus(tmp_path / "c")


def test_a_corpus_and_notebook_stored_in_format_1_open_whole(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "stored/format-1.zip", tmp_path)
    corpus, notebook = explorer.open_corpus(tmp_path), Notebook(explorer.open_corpus(tmp_path))
    assert explorer.lines(corpus, "monk").select("year", "place", "text").rows() == [
        (1750, "York", "The cell of the monk was cold.")
    ]
    assert set(explorer.graph(corpus, "cell", min_ppmi=0)["cell_c2"]) == {"divide", "nucleus"}
    assert [(entry.kind, entry.note) for entry in notebook.entries()] == [
        ("sentence", "A room."),
        ("view", ""),
    ]
    assert "room" in explorer.senses(corpus, "cell")["sense"] and explorer.report(corpus)["skipped"] == []
