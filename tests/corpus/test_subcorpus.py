"""Filters, and that a subcorpus gives what a corpus of those documents alone would."""

import shlex
import shutil

import polars as pl
import pytest
from click.testing import CliRunner
from polars.testing import assert_frame_equal

import explorer
from explorer.cli import lexidrift
from explorer.corpus.periods import timeline
from tests.naive import zipf_lines
from tests.pages import Page

AUTHORS = ["Jerome", "Smith, John", "Ann; Lee", "Bede"]
DOCUMENTS = [
    explorer.Document(
        str(n),
        "\n".join(zipf_lines(n, 120, 60)),
        1900 + n,
        metadata={
            "author": AUTHORS[n % 4],
            "session": n,
            **({"land": ["FRA", "DEU", "ITA"][n % 3]} if n else {}),
        },
    )
    for n in range(24)
]
OPTIONS = {"tokenised": True, "min_count": 1, "stopwords": "none"}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return explorer.build(DOCUMENTS, tmp_path_factory.mktemp("fields") / "c", **OPTIONS)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("land=FRA,deu;1910..", lambda n: n >= 10 and n % 3 < 2),
        ("1910..; land=FRA", lambda n: n >= 10 and n % 3 == 0),
        ("author!=Jerome", lambda n: n % 4),
        ("land!=FRA, ITA", lambda n: n % 3 == 1 or not n),
        ("session=9..11,20..", lambda n: 9 <= n <= 11 or n >= 20),
        ("author=Smith, John", lambda n: n % 4 == 1),
        ('author="Smith, John",Bede', lambda n: n % 2),
        ("author=Ann; Lee;land=ITA;..1915", lambda n: n in (2, 14)),
        ("author=a..c|1900", lambda n: n % 4 > 1 or not n),
    ],
)
def test_a_filter_takes_the_documents_that_it_says(corpus, text, meant):
    period = timeline(corpus).described(text)
    assert period.documents.tolist() == [bool(meant(n)) for n in range(24)]
    assert timeline(corpus).described(period.description).documents.tolist() == period.documents.tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("land=FRA,ESP", "“ESP” as its land"),
        ("land=FRA;author!=Nobody", "“Nobody” as its author"),
        ("session=90..99", "“90..99” as its session"),
        ("unnamed", "The fields are"),
    ],
)
def test_a_value_that_no_document_has_is_named(corpus, text, message):
    with pytest.raises(explorer.LexidriftError, match=message):
        explorer.graph(corpus, "w1", within=text)


def test_a_subcorpus_gives_what_its_documents_alone_do(corpus, tmp_path):
    alone, within = (
        explorer.build(
            [each for each in DOCUMENTS[6:] if each.metadata["author"] != "Bede"], tmp_path / "c", **OPTIONS
        ),
        ["author!=Bede", "1906.."],
    )
    everything = {"min_ppmi": 0, "rank": 100, "links": 100, "min_pair_count": 1}
    narrow, own = (
        explorer.graph(corpus, "w3", within=within, **everything),
        explorer.graph(alone, "w3", **everything),
    )
    assert narrow.graph["periods"] == own.graph["periods"] and len(own.edges) > 100
    assert dict(narrow.nodes(data="sentences")) == dict(own.nodes(data="sentences"))
    assert {frozenset(ends): pytest.approx(ppmi) for *ends, ppmi in narrow.edges(data="ppmi")} == {
        frozenset(ends): ppmi for *ends, ppmi in own.edges(data="ppmi")
    }
    for call, given, columns in (
        (explorer.history, ["w3"], ["period", "sentences", "per_million"]),
        (explorer.frequencies, [["w3", "w1 w2"]], pl.all()),
        (explorer.lines, ["w3"], ["document", "text"]),
        (explorer.score, [["w3", "w9"]], ["word", "earlier_sentences", "later_sentences"]),
        (explorer.keywords, [], pl.all()),
    ):
        found, expected = call(corpus, *given, within=within), call(alone, *given)
        assert_frame_equal(found.select(columns), expected.select(columns), check_row_order=False)
    assert (
        explorer.senses(corpus, "w3", within=within)["sentences"].sum()
        == explorer.senses(alone, "w3")["sentences"].sum()
    )


def test_a_timeline_keeps_to_the_periods_compared(demo):
    early = explorer.history(demo, "energy", periods=["1790..1850", "1851..1900"])
    assert early["period"][-1] == "1900" and early["turning_point"][0] is None
    assert explorer.history(demo, "energy")["turning_point"][0] > 1950


def test_a_name_stands_for_its_filter_everywhere_and_the_command_repeats_the_view(corpus, tmp_path):
    corpus = explorer.open_corpus(shutil.copytree(corpus.folder, tmp_path / "c"))
    for text in ("land=ITA", "land=FRA,DEU"):
        printed = (
            CliRunner()
            .invoke(lexidrift, ["subcorpora", str(corpus.folder), "--set", "The West", text])
            .stdout
        )
    assert printed == "name\tfilter\nThe West\tland=FRA,DEU\n"
    assert_frame_equal(
        explorer.lines(corpus, "w3", within="the west"), explorer.lines(corpus, "w3", within="land=FRA,DEU")
    )
    page, address = Page.of_owner(corpus), "word=w3&subcorpus=The+West&trend=all"
    page.text("changes", address)
    for view in ("changes", "history", "senses", "differences", "lines", "vocabulary", "frequencies"):
        command = page.data("export", address, what=view, command=True)["command"]
        assert "--within=land=FRA,DEU" in command
        assert (
            CliRunner().invoke(lexidrift, shlex.split(command)[1:]).stdout_bytes
            == page.export(view, "csv", address).data
        )
    assert "is not a period" in Page.of_visitor(corpus).text(
        "lines", address
    )  # The owner's notebook is not theirs.
    assert "7 documents, " in page.data("scene", address)["periods"][1]["holds"]
    assert page.data("filters", typed="1900..;author!=Bede,smi") == [
        ['1900..;author!=Bede,"Smith, John"', "6 documents"]
    ]
    with pytest.raises(explorer.LexidriftError, match="needs a letter and no ="):
        explorer.name_subcorpus(corpus, "1900", "land=FRA")
