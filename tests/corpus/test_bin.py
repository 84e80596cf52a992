import shutil

import pytest

import explorer
from explorer import Document, LexidriftError
from explorer.corpus.library import Library
from tests.programs import write

OURS = {"notebook.sqlite": "notes", "notebook.sqlite-journal": "half", "notebook.1": "SQLite format 3\0"}
THEIRS = {"thesis.txt": "mine", "notebook.docx": "mine too", "index-of-names/a.txt": "Abel"}


def build(folder, text="some words", **options):
    return explorer.build([Document("t", text)], folder, tokenised=True, min_count=1, **options)


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def library(tmp_path):
    write(build(tmp_path / "c", name="Letters").folder, OURS)
    return Library(tmp_path, None)


def test_only_our_files_are_deleted_and_they_come_back_whole(library):
    before = files(folder := write(library.find("c"), THEIRS))
    library.delete("c")
    assert files(folder).keys() == THEIRS.keys() and library.folders() == {}
    (deleted,) = library.bin.contents()
    assert deleted.name == "Letters" and library.bin.restore(deleted.key) == folder
    assert files(folder) == before and library.bin.contents() == []


def test_a_corpus_comes_back_beside_one_that_took_its_folder(library):
    before = files(folder := library.find("c"))
    library.delete("c")
    other = files(build(folder, "other words").folder)
    restored = library.bin.restore(library.bin.contents()[0].key)
    assert (files(restored), files(folder)) == (before, other) and restored in library.folders().values()


def test_removing_for_good_leaves_only_the_users_files(library):
    write(library.find("c"), THEIRS)
    library.delete("c")
    library.bin.purge(key := library.bin.contents()[0].key)
    assert files(library.folder).keys() - {".bin/.lock"} == {f"c/{name}" for name in THEIRS}
    for missing in (key, "../c"):
        with pytest.raises(LexidriftError, match="no longer in the bin"):
            library.bin.purge(missing)


@pytest.mark.parametrize("failure", [PermissionError, KeyboardInterrupt])
def test_a_deletion_that_is_cut_short_loses_nothing(library, monkeypatch, failure):
    before, move = files(folder := library.find("c")), shutil.move

    def failing(source, target):
        if source.name == "notebook.sqlite":
            raise failure
        move(source, target)

    with monkeypatch.context() as patch, pytest.raises((LexidriftError, KeyboardInterrupt)):
        patch.setattr(shutil, "move", failing)
        library.delete("c")
    for deleted in library.bin.contents():
        library.bin.restore(deleted.key)
    assert files(folder) == before


def test_a_corpus_is_not_deleted_under_a_build(library):
    def delete(stage, done):
        if stage == "Saving":
            with pytest.raises(LexidriftError, match="Another build"):
                library.delete("c")

    assert build(library.find("c"), "new words", progress=delete).text(0) == "new words"
