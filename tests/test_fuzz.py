"""Whatever a parser is given, it answers with a result or a message for the user."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path, PurePath
from urllib.parse import urlencode
from xml.etree import ElementTree

import polars as pl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import explorer
from explorer import Document, LexidriftError
from explorer.corpus.targets import lemma_target
from explorer.evaluation.agreement import agreement
from explorer.evaluation.labels import label_sets
from explorer.evaluation.wordlists import parse_targets
from explorer.ingest.text.stopwords import parse_stop_list
from explorer.reading.concordance import highlighted
from explorer.web.serving.site import create_site
from explorer.web.shared.address import KEYS
from tests.naive import zipf_lines
from tests.pages import Page
from tests.samples import WRITERS

MARKS = [
    *"\t\n\r ,;|\"'<>&#=+-_./\\:{}[]()*%\0\x1c\x1e\x1f\x85\u2028\ufeff²٣é",
    *("\n\n", "..", "0", "-1", "1e999", "nan", "1850", "9" * 30, "45 BC", "1850s", "31/02/1900", "null"),
    *(
        "<s>",
        "@@1",
        "Body",
        "1 of 2 DOCUMENTS",
        "</s>",
        "<doc>",
        "</doc>",
        "<w/>",
        "</p>",
        "# newdoc",
        "1-2",
        "word",
        "score",
        "changed",
        "text",
        "date",
    ),
]
texts = st.lists(st.sampled_from(MARKS) | st.text(max_size=3), max_size=12).map("".join)
TEXT_SUFFIXES = {
    ".txt",
    ".csv",
    ".tsv",
    ".jsonl",
    ".xml",
    ".html",
    ".conllu",
    ".vrt",
    ".hocr",
    ".rtf",
    ".TXT",
    ".epub",
    ".odt",
}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """Each sample input, with those of its files that are text."""
    found = []
    for write in WRITERS.values():
        path = Path(write(tmp_path_factory.mktemp("sample")))
        files = sorted(file for file in path.parent.rglob("*") if file.suffix in TEXT_SUFFIXES)
        found += [(path, file) for file in files[:2]]
    return found


def build_and_read_back(inputs, **options):
    with tempfile.TemporaryDirectory() as out, suppress(LexidriftError):
        corpus = explorer.build(inputs, Path(out, "c"), **options)
        for sentence in range(len(corpus.tokens)):
            word = lemma_target(corpus, corpus.vocabulary.form_words[corpus.tokens[sentence][0]])
            pieces = highlighted(corpus, sentence, [word])
            assert "".join(text for text, _ in pieces) == corpus.text(sentence)
        assert explorer.report(corpus)["periods"]


@given(st.data())
def test_damaged_files_are_read_or_refused(samples, data):
    path, file = data.draw(st.sampled_from(samples))
    content = bytearray(file.read_bytes())
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, min(len(content), 700)))
        content[start : start + data.draw(st.sampled_from([0, 1, 4, 30, 10**6]))] = data.draw(texts).encode()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(path.parent, Path(folder, "copy")))
        (copy / file.relative_to(path.parent)).write_bytes(content)
        build_and_read_back(copy / path.name, language="en")


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=3), st.booleans())
def test_any_dates_and_texts_are_read_or_refused(rows, tokenised):
    with tempfile.TemporaryDirectory() as folder:
        pl.DataFrame(rows, ["date", "text"], orient="row").write_ndjson(path := Path(folder, "rows.jsonl"))
        build_and_read_back(path, tokenised=tokenised, text_column="text")


@given(st.lists(texts | st.sampled_from(["a\t1", "b\t0", "word\tscore", "c 0,5"]), max_size=5).map("\n".join))
def test_lists_of_words_are_read_or_refused(text):
    assert all(word == word.strip() != "" for word in parse_stop_list(text))
    with suppress(LexidriftError):
        assert all(parse_targets(text))
    with suppress(LexidriftError):
        labels = label_sets([(PurePath("gold.txt"), text)])
        assert len(agreement(labels, labels))


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    documents = [
        Document(f"d{n}", "\n".join(zipf_lines(n)), year=1900 + n, metadata={"party": "AB"[n % 2]})
        for n in range(12)
    ]
    corpus = explorer.build(documents, tmp_path_factory.mktemp("fuzz"), tokenised=True, stopwords=["w0"])
    return Page(create_site([corpus]).test_client())


words = st.sampled_from(["w0", "w1", "w2", "w24", "w1 w2", "w1 + w3", "w1, w2", '"w1"', "+", ",", " "])
periods = st.sampled_from(
    ["1900..1903", "1904..", "..1902", "1911", "party=A", "party=B;1905..", "1900|1902", "..", "|"]
)
numbers = st.sampled_from(["0", "1", "2", "3", "8", "99", "1905", "2.5", "1e9", "1e300", "99999999999"])
VALUES = {
    name: st.sampled_from(list(each.choices)) if each.choices else numbers for name, each in KEYS.items()
}
VALUES |= dict.fromkeys(["word", "of", "beside", "hide", "expand"], words) | dict.fromkeys(
    ["period", "within"], periods
)
VALUES |= dict.fromkeys(["sense", "senses", "page", "open"], numbers) | {
    "sort": st.sampled_from(["left", "right", "typical"])
}
parts = st.sampled_from([*VALUES, *["word", "period"] * 4]).flatmap(
    lambda name: st.tuples(st.just(name), st.one_of(VALUES[name], VALUES[name].map(str), texts))
)


signs = st.lists(
    st.sampled_from([*'[]{}()"=!*?~+-_|&;,.%\\ 05', "w1", "w2 ", "word=", "party", "A", "1903", "..", "[]"]),
    max_size=9,
).map("".join)


@given(signs, signs)
def test_any_query_and_any_filter_give_a_view_or_a_message(page, query, subcorpus):
    for address in (
        {"word": query},
        {"word": f"w1 {query}"},
        {"subcorpus": subcorpus},
        {"subcorpus": f"party{subcorpus}"},
    ):
        for panel in ("scene", "lines", "vocabulary"):
            assert page.reply(panel, urlencode(address)).keys() & {"failure", "content"}
    assert isinstance(page.data("filters", typed=subcorpus), list) and page.reply("suggestions", typed=query)


@given(
    st.lists(parts, max_size=7).map(urlencode),
    st.sampled_from(
        ["history", "senses", "senses-tagging", "senses-sample", "senses-shares", "differences", "lines"]
    ),
)
@example("min_links=1e300", "lines")
def test_any_address_gives_a_view_or_a_message(page, query, tab):
    # A page fails the test on any error but a refusal.
    for panel in (tab, "scene", "standing", "evidence", "structure"):
        assert page.reply(panel, f"{query}&chosen=w2&path=w1&path=w9").keys() & {"failure", "content"}
    assert page.export(tab, "csv", query).status_code == 200
    mended = urlencode(page.data("scene", query, mend=True)["address"], doseq=True)
    for kind in ("svg", "gexf"):
        assert len(ElementTree.fromstring(page.export("scene", kind, mended).data))
