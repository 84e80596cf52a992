import datetime
import gzip

import pytest

import explorer
from explorer import Document
from explorer.ingest.index import pairs, shards
from explorer.ingest.text import sentences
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


@pytest.mark.parametrize(
    "saved",
    ["the\nwas\n", "the | not of\nwas | nor age\n", "\ufeff# mine\r\nThe, WAS;\r\n\r\n", '"the"\t"was"'],
)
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
        (
            "Todos os seres humanos nascem livres e iguais em dignidade e em direitos. Dotados de razão e de consciência, "
            "devem agir uns para com os outros, porque a lei não se faz por um só, nem contra o que é nosso, como nos disse.",
            None,
        ),
        (
            "Alle mennesker er født frie og lige i værdighed og rettigheder. De er udstyret med fornuft, og de bør handle "
            "som han har sagt, men det kan ikke være den lov, at vi skal leve under en konge med sin hær.",
            None,
        ),
        (
            "Tous les êtres humains naissent libres et égaux en dignité. Ils sont doués de raison, et ce que la loi ne dit pas.",
            "fr",
        ),
        (
            "Todos los seres humanos nacen libres e iguales en dignidad y, como están dotados de razón, no se les da por la ley.",
            "es",
        ),
        (
            "Tutti gli esseri umani nascono liberi ed eguali in dignità e diritti. Essi sono dotati di ragione che non si perde.",
            "it",
        ),
        (
            "Alle mensen worden vrij en gelijk in waardigheid geboren. Zij zijn begiftigd met verstand, dat is niet van de wet.",
            "nl",
        ),
        (
            "Alla människor är födda fria och lika i värde. De har förnuft och bör handla som det står av en lag för att leva.",
            "sv",
        ),
        (
            "Все люди рождаются свободными и равными в своих правах. Они не должны жить так, как это было у нас при нём.",
            "ru",
        ),
        (
            "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, et qui ab his non ad se cum ea veniunt.",
            "la",
        ),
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
    lines = explorer.lines(corpus, "land")
    assert set(lines["text"]) == {"The good people\nof this land agree."} and lines["use"].n_unique() == 5_000
    assert corpus.manifest.sentences == 5_000


def test_the_corpus_does_not_depend_on_the_sharding(pair, monkeypatch):
    periods = [zipf_lines(1, 200, 80), ["", *zipf_lines(2, 200, 80), *[""] * 400]]
    whole = pair(*periods, min_count=2)
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 1)
    monkeypatch.setattr(sentences, "_PIECE_CHARACTERS", 150)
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
    table = explorer.lines(explorer.build(documents, tmp_path / "c"), "war").drop("sense", "tagged_by", "use")
    assert table.columns == ["period", "year", "date", "document", "text (metadata)", "author", "text"]
    assert table.rows() == [
        ("44 BC", -44, None, "a", None, "Cicero", "war war"),
        ("1914", 1914, "1914-08-04", "b", "mine", None, "war again"),
    ]


@pytest.mark.parametrize(
    "sentences_written",
    [
        ['He said: "We fight.', 'We win."', "(They did not.", "Nobody did.)", '"Why?" he asked.'],
        ["a) Tax is high.", "Trade is low.\nb) War is near.", "Peace is far."],
        ["An “open quote runs on.", "It never ends.", "Nor does “this” help."],
    ],
)
def test_quotations_and_lists_are_split_like_other_text(prose, sentences_written):
    corpus = prose(" ".join(sentences_written).replace("low.\n", "low. \n"))
    expected = [part for sentence in sentences_written for part in sentence.split("\n")]
    assert [corpus.text(number) for number in range(corpus.manifest.sentences)] == expected


def test_numbered_paragraphs_are_split_too(prose):
    corpus = prose(
        "1.\tTax is high. Trade is low.\n2.\tWar is near. Peace is far.\n3.\tAll is lost. Go home."
    )
    assert explorer.lines(corpus, "trade")["text"].to_list() == ["Trade is low."]


def test_a_word_broken_at_a_line_end_is_spelled_as_the_corpus_spells_it(prose):
    found = counts(
        prose("self-rule self-\nrule govern-\nment Secretary-\nGeneral Congreſs con¬\ngress", lemmatise=False)
    )
    assert found == {"self-rule": 2, "government": 1, "secretary-general": 1, "congress": 2}


@pytest.mark.parametrize(
    "text", ["यह किताब अच्छी है", "هٰذَا كِتَابٌ جَيِّدٌ جدا", "שָׁלוֹם לך עולם יפה", "我们 喜欢 读 书"]
)
def test_other_scripts_keep_their_words_whole(prose, text):
    assert context_words(prose(text, language=None)) == set(text.split())


def test_a_built_corpus_takes_another_stop_list(prose):
    edited = explorer.set_stopwords(
        corpus := prose(PROSE), [*explorer.stopwords(corpus), "Rights", "unheard"]
    )
    built = prose(PROSE, stopwords=[*explorer.stopwords(corpus), "right"])
    assert edited.manifest.fingerprint == built.manifest.fingerprint != corpus.manifest.fingerprint
    for name in (name for name in built.manifest.files if name.endswith(".bin")):
        assert (edited.index / name).read_bytes() == (built.index / name).read_bytes(), name


def test_a_prefix_is_joined_across_a_stray_space_but_a_dash_is_not(prose):
    corpus = prose("Non- Aligned and non-aligned states- pre- and post-war.", lemmatise=False)
    assert corpus.vocabulary.words.to_list() == ["and", "non-aligned", "post-war", "pre", "states"]


def test_tokenised_text_is_split_at_any_run_of_spaces_and_tabs(pair):
    corpus = pair(["  a \t b\t\tc   d\u00a0e ", " \t ", ""], ["a"])
    assert corpus.vocabulary.words.to_list() == ["a", "b", "c", "d\u00a0e"]
    assert (corpus.manifest.sentences, corpus.manifest.tokens) == (2, 5)
