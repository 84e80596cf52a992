import pytest

import explorer
from explorer import Document
from explorer.corpus.manifest import StopList
from explorer.ingest.text.stopwords import function_words
from tests.naive import zipf_lines
from tests.programs import run
from tests.stored.earlier import as_format_1

TEXT = "Let the US and John F. Kennedy give us mud. The river was 12 miles of mud."
MORE = f"{TEXT} Whereas Mr. Q. saw a zebra."


@pytest.fixture
def build(tmp_path):
    def built(text=TEXT, out="c", **options):
        return explorer.build([Document("t", text)], tmp_path / out, language="en", min_count=1, **options)

    return built


def stopped(corpus):
    return {word.rstrip(".") for word in corpus.vocabulary.words.filter(corpus.vocabulary.is_stop)} - {""}


@pytest.mark.parametrize("tokenised", [False, True])
@pytest.mark.parametrize("word", ["river", "of"])
def test_editing_the_default_by_one_word_changes_that_word_only(build, word, tokenised):
    usual = stopped(corpus := build(tokenised=tokenised))
    assert not {"US", "let"} & usual and {"f", "F"} & usual
    as_shipped, as_shown = function_words("en") ^ {word}, {*explorer.stopwords(corpus)} ^ {word}
    assert stopped(build(out="preview", stopwords=as_shipped, tokenised=tokenised)) == usual ^ {word}
    corpus = explorer.set_stopwords(corpus, as_shown)
    assert stopped(corpus) == usual ^ {word}
    assert stopped(explorer.set_stopwords(corpus, as_shipped)) == usual ^ {word}


def test_a_word_can_be_taken_off_in_one_case_only(build):
    usual = stopped(corpus := build(tokenised=True))
    assert stopped(explorer.set_stopwords(corpus, {*explorer.stopwords(corpus)} - {"the"})) == usual - {"the"}


def test_a_listed_form_means_the_lemma_that_the_text_gives_it(tmp_path):
    rows = [
        f"{n}\t{form}\t{lemma}" + "\t_" * 7 for n, form, lemma in [(1, "the", "the"), (2, "kine", "beast")]
    ]
    (tmp_path / "t.conllu").write_text("\n".join(rows) + "\n\n")
    corpus = explorer.build(tmp_path / "t.conllu", tmp_path / "c", language="en")
    assert stopped(explorer.set_stopwords(corpus, ["the", "kine"])) == {"the", "beast"}


def test_a_rebuild_keeps_edits_and_words_that_the_texts_lacked(build):
    usual, corpus = stopped(build(MORE, "plain")), build()
    corpus = explorer.set_stopwords(corpus, {*explorer.stopwords(corpus), "mud", "zebra"} - {"of"})
    assert explorer.stopwords(corpus)[-1] == "zebra"
    explorer.set_stopwords(corpus, [*explorer.stopwords(corpus), "miles"])
    assert stopped(build(MORE)) == usual ^ {"mud", "zebra", "of", "mile"}
    assert stopped(build(MORE, stopwords="default")) == usual == stopped(build(MORE))


@pytest.mark.parametrize(
    ("listed", "expected"), [(["mud", "zebra"], {"mud", "zebra", "12"}), ("none", set())]
)
def test_a_rebuild_keeps_a_list_of_ones_own(build, listed, expected):
    build(stopwords=listed)
    assert stopped(build(MORE)) == expected


def test_an_edit_can_be_undone_and_the_default_brought_back(build):
    usual = explorer.stopwords(corpus := build())
    corpus = explorer.set_stopwords(corpus, [*usual[1:], "Miles", "zebra"])
    corpus = explorer.set_stopwords(corpus, usual)
    assert explorer.stopwords(corpus) == usual
    assert not corpus.manifest.stop_list.added & {"Miles", "zebra"}
    explorer.set_stopwords(corpus, ["mud"])
    assert run("stopwords", corpus.folder, "--set", "default").stdout.split() == usual


@pytest.mark.parametrize("listed", ["default", "none", ["mud"], function_words("en") ^ {"mud", "of"}])
def test_the_list_of_format_1_survives_a_rebuild_that_mends_damage(build, listed):
    old = build(stopwords=listed)
    as_format_1(old.folder)
    (old.index / "postings.bin").unlink()
    assert stopped(new := build(MORE)) == stopped(build(MORE, "fresh", stopwords=listed))
    assert (new.manifest.stop_list == StopList()) == (listed == "default")


def test_a_list_of_format_1_that_cannot_be_read_is_reported(build):
    as_format_1((old := build(stopwords=["mud"])).folder)
    (old.index / "words.parquet").unlink()
    assert any("old stop list" in notice for notice in explorer.report(build())["notices"])


def test_only_the_caches_that_no_stop_list_affects_outlive_one(pair):
    corpus = pair(zipf_lines(1, 400), zipf_lines(2, 400))
    explorer.score(corpus, method="procrustes", dimensions=8, epochs=1)
    explorer.score(corpus)
    lasting = {path.name: path.read_bytes() for path in corpus.index.glob("cache/[sc][ko]*")}
    assert sorted(name.split("-")[0] for name in lasting) == ["coordinates", "skipgram", "skipgram"]
    for name in ("pair-sample-1", "slice-backgrounds-1"):
        (corpus.index / "cache" / f"{name}.npz").touch()
    edited = explorer.set_stopwords(corpus, [corpus.vocabulary[0]])
    assert {path.name: path.read_bytes() for path in edited.index.glob("cache/*")} == lasting
