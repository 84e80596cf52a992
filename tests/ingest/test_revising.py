"""A corpus that is added to or corrected is the corpus that a build would give."""

import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import explorer
from explorer import Document, LexidriftError
from explorer.change.uses.encoded import reading_of
from explorer.corpus.identities import locate, sentence_identity
from explorer.corpus.targets import resolve
from explorer.notebook.entries import quote_of, starred
from explorer.notebook.store import Notebook
from tests import samples
from tests.ingest.test_readers import years
from tests.naive import zipf_lines
from tests.pages import Page
from tests.programs import run, write

FILES = {
    f"in/{country}_{year - 1800}_{year}.txt": samples.prose(year)
    for country, year in zip(("QAT", "FRA") * 2, samples.TEXTS, strict=True)
}


def same(one, other):
    """Byte for byte, but for the tables, whose content the fingerprint covers."""
    arrays = [
        {
            name: total
            for name, total in each.manifest.checksums.items()
            if name.endswith(".bin") and "/" not in name
        }
        for each in (one, other)
    ]
    return (
        arrays[0] == arrays[1]
        and one.manifest.fingerprint == other.manifest.fingerprint
        and one.manifest.groups == other.manifest.groups
    )


@pytest.fixture
def corpus(tmp_path):
    return explorer.build(write(tmp_path, FILES) / "in", tmp_path / "corpus", language="en")


@pytest.mark.parametrize("seed", range(3))
def test_adding_and_leaving_out_equal_a_fresh_build(tmp_path, seed):
    random = np.random.default_rng(seed)
    texts = [Document(f"t{n}", "\n".join(zipf_lines(seed * 20 + n)[:30]), year=1900 + n) for n in range(12)]
    corpus = explorer.add(explorer.build(texts[:9], tmp_path / "grown", tokenised=True), texts[9:])
    for _ in range(3):
        out = random.random(12) < 0.4
        corpus = explorer.set_documents(
            corpus, pl.DataFrame({"document": [each.name for each in texts], "left_out": out})
        )
        kept = [each for each, is_out in zip(texts, out, strict=True) if not is_out]
        assert same(corpus, explorer.build(kept, tmp_path / "fresh", tokenised=True))
    assert same(corpus, explorer.build(texts, tmp_path / "grown", tokenised=True))


@pytest.mark.parametrize("name", ["plain", "wrapped_utf16_in_decade_folders", "three_columns", "coha_words"])
def test_added_files_are_read_as_the_first_were(tmp_path, name):
    folder = samples.WRITERS[name](tmp_path)
    last = max(folder.glob("[!.]*"))
    fresh = explorer.build(folder, tmp_path / "fresh", language="en")
    last = last.rename(tmp_path / last.name)
    assert same(explorer.add(explorer.build(folder, tmp_path / "grown", language="en"), last), fresh)


def test_added_rows_join_their_groups(tmp_path):
    write(
        tmp_path,
        {
            "a.csv": "party,text\nWhig,The king came.\nTory,The queen left.\n",
            "b.csv": "party,text\nWhig,A duke ran.\n",
        },
    )
    fresh = explorer.build([tmp_path / "a.csv", tmp_path / "b.csv"], tmp_path / "fresh", group_by="party")
    assert same(
        explorer.add(
            explorer.build(tmp_path / "a.csv", tmp_path / "grown", group_by="party"), tmp_path / "b.csv"
        ),
        fresh,
    )


def test_a_folder_that_is_added_again_brings_only_its_new_files(corpus, tmp_path):
    with pytest.raises(LexidriftError, match="has all of these"):
        explorer.add(corpus, tmp_path / "in")
    corpus = explorer.add(corpus, write(tmp_path, {"in/DEU_190_1990.txt": "The bank failed."}) / "in")
    assert (sorted(years(corpus)), len(explorer.report(corpus)["skipped"])) == ([*samples.TEXTS, 1990], 4)


def test_stars_stop_words_and_readings_outlast_a_change(corpus, tmp_path, small_model):
    corpus = explorer.set_stopwords(corpus, ["mud"])
    Notebook(corpus).add(starred(quote_of(corpus, 20, ())))
    identity, bank = sentence_identity(corpus, 20), resolve(corpus, "bank")
    before = reading_of(corpus, small_model).uses([bank], np.array([20])).vectors
    corpus = explorer.add(corpus, [Document("new", "Fish. " * 90, year=1990)])
    corpus = explorer.set_documents(corpus, pl.DataFrame({"file": ["FRA_40_1840"], "left_out": ["yes"]}))
    assert locate(corpus, identity) == 12 and len(Notebook(corpus).entries()) == 1
    assert "mud" in explorer.stopwords(corpus)
    reading, bank = reading_of(corpus, small_model), resolve(corpus, "bank")
    assert not len(reading.unread([bank], np.array([12])))
    assert np.array_equal(reading.uses([bank], np.array([12])).vectors, before)


def test_corrections_need_no_files_and_outlast_a_rebuild(corpus, tmp_path):
    table = (
        write(
            tmp_path,
            {"t.csv": "A title line\nFile;Date;Speaker\nQAT_20_1820.txt;4 July 1799;=A\nfra_40_1840;;B\n"},
        )
        / "t.csv"
    )
    (tmp_path / "in").rename(tmp_path / "moved")
    assert run("documents", corpus.folder, "--set", table).returncode == 0
    corpus = explorer.set_documents(explorer.open_corpus(corpus.folder), name_fields="country_session_*")
    listed = explorer.documents(corpus)
    assert listed.select("date", "Speaker", "country").rows() == [
        ("1840", "B", "FRA"),
        ("1970", None, "FRA"),
        ("1799-07-04", "=A", "QAT"),
        ("1950", None, "QAT"),
    ]
    assert explorer.lines(corpus, "bank", within="country=QAT")["year"].unique().sort().to_list() == [
        1799,
        1950,
    ]

    # One file is renamed, and another's text is mended.
    (tmp_path / "moved").rename(tmp_path / "in").joinpath("FRA_40_1840.txt").write_text("Mended.")
    (tmp_path / "in/QAT_20_1820.txt").rename(tmp_path / "in/QAT_21_1821.txt")
    rebuilt = explorer.build(tmp_path / "in", corpus.folder, language="en")
    assert (
        explorer.documents(rebuilt)
        .select("date", "Speaker", "country")
        .equals(listed.select("date", "Speaker", "country"))
    )

    printed = write(tmp_path, {"back.tsv": run("documents", corpus.folder).stdout}) / "back.tsv"
    assert (
        Page.of_owner(rebuilt).export("documents", "csv").text.strip()
        == run("documents", corpus.folder, "--format=csv").stdout.strip()
    )
    assert same(explorer.set_documents(rebuilt, printed), rebuilt)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"file": ["QAT_20_1820"], "date": ["3/4/68"]}, "not a clear date for in/QAT_20_1820.txt"),
        ({"file": ["QAT_20_1820", "other"], "party": ["a", "b"]}, "“other”, which is not in the corpus"),
        ({"file": ["nothing"]}, "No column"),
        ({"file": list(FILES), "left_out": [True] * 4}, "every document"),
    ],
)
def test_a_bad_table_changes_nothing(corpus, table, message):
    with pytest.raises(LexidriftError, match=message):
        explorer.set_documents(corpus, pl.DataFrame(table))
    after = explorer.open_corpus(corpus.folder)
    assert same(after, corpus) and explorer.documents(after).equals(explorer.documents(corpus))


def test_a_corpus_of_format_1_can_grow_and_be_corrected(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "stored/format-1.zip", tmp_path)
    old = explorer.open_corpus(tmp_path)
    first, size = old.documents.row(0, named=True), old.manifest.tokens
    corpus = explorer.add(old, [Document("new", "a0 b0", year=2000)])
    corpus = explorer.set_documents(corpus, pl.DataFrame({"document": [first["name"]], "left_out": [True]}))
    assert corpus.manifest.tokens == size + 2 - first["tokens"] and Notebook(corpus).entries()
