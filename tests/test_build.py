import datetime
import gzip

import pytest

import explorer
from explorer import Document, LexidriftError
from explorer.ingest import pairs, sentences, shards
from tests.naive import zipf_lines

PROSE = "The café's naïve owners spoke of the “rights” of the state. Mr. Smith did not\nagree with them – at all.\n"


def counts(corpus):
    return dict(zip(corpus.vocabulary.words, corpus.vocabulary.counts.tolist(), strict=True))


def context_words(corpus):
    return set(corpus.vocabulary.words.filter(corpus.vocabulary.is_context))


@pytest.fixture
def prose(tmp_path_factory):
    def build(text, **options):
        options = {"language": "en", "min_count": 1} | options
        return explorer.build([Document("text", text)], tmp_path_factory.mktemp("prose"), **options)

    return build


def test_prose_is_split_and_lemmatised_and_kept_as_written(prose):
    corpus = prose(PROSE)
    assert explorer.lines(corpus, "agree")["text"].to_list() == [
        "Mr. Smith did not\nagree with them – at all."
    ]
    assert {"owner", "speak", "right", "state"} <= context_words(corpus)
    assert {"owners", "spoke", "rights"} <= context_words(prose(PROSE, lemmatise=False))


def test_spellings_of_one_word_are_counted_together(prose):
    text = "Deﬁnition, definition, DEFINITION, defi-\nnition, defi\u00adnition. Café cafe\u0301"
    assert counts(prose(text)) == {"definition": 5, "café": 2}


def test_an_acronym_is_not_an_inflection_and_a_name_has_a_plural(prose):
    found = counts(prose("It aids us. The US has AIDS. Americans and an American."))
    assert (found["aid"], found["AIDS"], found["US"], found["we"], found["american"]) == (1, 1, 1, 1, 2)


def test_tokenised_text_is_kept_exactly(tmp_path):
    (tmp_path / "one.txt.gz").write_bytes(gzip.compress(b"Plane plane_nn  dico#2 ,\r\n\r\nplane_nn\tx.y \n"))
    (tmp_path / "two.txt").write_text("Plane")
    corpus = explorer.build([tmp_path / "one.txt.gz", tmp_path / "two.txt"], tmp_path / "c", tokenised=True)
    assert counts(corpus) == {"Plane": 2, "plane_nn": 2, "dico#2": 1, ",": 1, "x.y": 1}
    assert explorer.lines(corpus, "Plane")["period"].to_list() == ["one", "two"]
    assert explorer.info(corpus)["sentences"] == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends_change_nothing(prose, tmp_path, encoding):
    (tmp_path / "text.txt").write_bytes(PROSE.replace("\n", "\r\n").encode(encoding))
    assert prose(tmp_path / "text.txt").manifest.fingerprint == prose(PROSE).manifest.fingerprint


def test_the_default_stop_list_holds_function_words_only(demo):
    kept = context_words(demo)
    assert {"state", "right", "free", "world", "interest", "order", "system", "US"} <= kept
    assert not {"the", "of", "be", "i", "we", "shall", "000"} & kept


def test_stop_words_match_across_homonyms_but_not_across_nouns(pair):
    assert context_words(pair(["Et quis#2 dico#2 , 12"], language="la", stopwords=None)) == {"dico#2"}
    assert context_words(pair(["Die Würde würde ohne die"], language="de", stopwords=None)) == {"Würde"}


@pytest.mark.parametrize("saved", ["the\nwas\n", "\ufeff# mine\r\nThe, WAS;\r\n\r\n", '"the"\t"was"'])
def test_a_stop_list_as_people_save_it(prose, tmp_path, saved):
    (tmp_path / "stop.txt").write_text(saved, encoding="utf-8")
    assert context_words(prose("The cat was of age.", stopwords=tmp_path / "stop.txt")) == {
        "cat",
        "of",
        "age",
    }


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("It was the best of all that we had, and so it is to this day for them.", "en"),
        ("Er hatte das Haus nicht mehr, und sie war mit ihm in der Stadt, als es zu spät wurde.", "de"),
        ("Kaikki ihmiset syntyvät vapaina ja tasavertaisina arvoltaan ja oikeuksiltaan.", None),
    ],
)
def test_the_language_is_suggested(prose, text, language):
    assert prose(text, language=None).manifest.language == language


def test_text_without_punctuation_is_cut_and_loses_nothing(prose):
    corpus = prose("alpha beta gamma " * 20_000)
    assert counts(corpus) == dict.fromkeys(["alpha", "beta", "gamma"], 20_000)
    assert corpus.manifest.sentences >= 60_000 / 50 and corpus.manifest.cut_sentences > 0


def test_sentences_are_whole_across_the_splitters_windows(prose):
    corpus = prose("The good people\nof this land agree. " * 5_000)
    assert set(explorer.lines(corpus, "land")["text"]) == {"The good people\nof this land agree."}
    assert corpus.manifest.sentences == 5_000


def test_the_corpus_does_not_depend_on_the_sharding(pair, monkeypatch):
    periods = [zipf_lines(1, 200, 80), ["", *zipf_lines(2, 200, 80), *[""] * 400]]
    whole = pair(*periods, min_count=2)
    monkeypatch.setattr(shards, "SHARD_BYTES", 1)
    monkeypatch.setattr(sentences, "_BATCH_CHARACTERS", 150)
    monkeypatch.setattr(pairs, "_BLOCK_PAIRS", 100)
    sharded = pair(*periods, min_count=2)
    assert sharded.manifest.fingerprint == whole.manifest.fingerprint
    for name in (name for name in whole.manifest.files if name.endswith(".bin")):
        assert (sharded.index / name).read_bytes() == (whole.index / name).read_bytes(), name


def test_a_corpus_of_stop_words_alone_still_opens(prose):
    corpus = prose("It is the.", min_count=5)
    assert explorer.graph(corpus, "the").number_of_edges() == 0
    assert len(explorer.lines(corpus, "the")) == 1


def test_dates_and_metadata_reach_the_lines_in_order_of_time(tmp_path):
    documents = [
        Document("b", "war again", date=datetime.date(1914, 8, 4), metadata={"text": "mine"}),
        Document("a", "war war", year=-44, metadata={"author": "Cicero"}),
    ]
    table = explorer.lines(explorer.build(documents, tmp_path / "c"), "war")
    assert table.columns == ["period", "year", "date", "document", "text (metadata)", "author", "text"]
    assert table.rows() == [
        ("44 BC", -44, None, "a", None, "Cicero", "war war"),
        ("1914", 1914, "1914-08-04", "b", "mine", None, "war again"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.txt", b"", "holds no words"),
        ("picture.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a text file"),
        ("cut.txt.gz", gzip.compress(b"some words " * 999)[:-20], "damaged"),
        ("commas.txt", b"a," * 5_000, "words in a row"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_leaves_nothing_behind(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LexidriftError, match=f"{name}.*{message}"):
        explorer.build(tmp_path / name, tmp_path / "c")
    assert [path.name for path in tmp_path.iterdir()] == [name]
