import gzip
import shutil

import pytest
import xlsxwriter
from fpdf import FPDF

import explorer
from explorer import Document, LexidriftError
from explorer.corpus.targets import resolve
from explorer.ingest.inputs.dates import dates_in_names, read_dates
from explorer.ingest.inputs.readers import plain
from explorer.reading.concordance import highlighted
from tests import samples
from tests.ingest.test_bad_input import zipped
from tests.ingest.test_build import context_words, counts
from tests.programs import write


def build(inputs, tmp_path, **options):
    return explorer.build(inputs, tmp_path / "corpus", **{"min_count": 1} | options)


def years(corpus):
    return corpus.documents["year"].to_list()


def edges(corpus):
    return {
        frozenset(ends): data for *ends, data in explorer.graph(corpus, "bank", min_ppmi=0).edges(data=True)
    }


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    documents = [Document(str(year), samples.prose(year), year=year) for year in samples.TEXTS]
    return build(documents, tmp_path_factory.mktemp("expected"), language="en")


@pytest.mark.parametrize("name", samples.WRITERS)
def test_every_format_gives_the_same_counts_and_graph(expected, tmp_path, name):
    corpus = build(samples.WRITERS[name](tmp_path), tmp_path, language="en")
    assert counts(corpus) == counts(expected)
    assert (corpus.manifest.sentences, sorted(set(years(corpus)))) == (32, list(samples.TEXTS))
    assert edges(corpus) == edges(expected) and len(edges(corpus)) > 8
    assert explorer.report(corpus)["skipped"] == []
    bank = resolve(corpus, "bank")
    assert all(
        [word for _, word in highlighted(corpus, sentence, [bank])].count(0) == 1 for sentence in range(32)
    )


CONLLU = """# text = Vado del Papa.
1\tVado\tandare\tVERB\t_\t_\t_\t_\t_\t_
2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_
2\tdi\tdi\tADP\t_\t_\t_\t_\t_\t_
3\til\til\tDET\t_\t_\t_\t_\t_\t_
3.1\tvado\tandare\tVERB\t_\t_\t_\t_\t_\t_
4\tPapa\t_\tPROPN\t_\t_\t_\t_\t_\t_
5\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_
"""


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, {"andare", "papa"}),
        ({"lemmatise": False}, {"vado", "papa"}),
        ({"pos": True}, {"andare_VERB", "papa_PROPN"}),
        ({"lemmatise": False, "pos": True}, {"vado_VERB", "papa_PROPN"}),
    ],
)
def test_the_four_variants_of_annotated_text(tmp_path, options, words):
    corpus = build(write(tmp_path, {"a.conllu": CONLLU}) / "a.conllu", tmp_path, language="it", **options)
    assert (context_words(corpus), corpus.manifest.tokens) == (words, 4)
    assert explorer.lines(corpus, "Vado")["text"].to_list() == ["Vado del Papa."]


@pytest.mark.parametrize(("lemmatise", "word"), [(True, "plane_nn"), (False, "Planes")])
def test_a_semeval_folder_as_distributed(tmp_path, lemmatise, word):
    folder = write(
        tmp_path / "semeval2020_ulscd_eng", {"targets.txt": "plane_nn\n", "truth/binary.txt": "plane_nn\t1\n"}
    )
    for number in (2, 1):
        for kind, text in {"lemma": b"plane_nn fly\n", "token": b"Planes flew\n"}.items():
            (folder / f"corpus{number}" / kind).mkdir(parents=True)
            (folder / f"corpus{number}" / kind / f"ccoha{number}.txt.gz").write_bytes(gzip.compress(text))
    corpus = build(shutil.make_archive(folder, "zip", tmp_path, folder.name), tmp_path, lemmatise=lemmatise)
    assert (corpus.manifest.groups, corpus.manifest.tokens, counts(corpus)[word]) == (
        ["corpus1", "corpus2"],
        4,
        2,
    )


def test_a_cell_may_hold_a_book_and_other_columns_become_metadata(tmp_path):
    book = "A long story ends. " * 60_000
    write(tmp_path, {"a.csv": f'year,author,novel\n1850,"Eliot, G.","{book}"\n1950,Anon,It ends soon.\n'})
    lines = explorer.lines(build(tmp_path / "a.csv", tmp_path, language="en"), "end")
    assert (len(lines), lines["author"][0], lines["document"][-1]) == (60_001, "Eliot, G.", "a.csv, line 3")


@pytest.mark.parametrize(
    ("value", "year", "date"),
    [
        *[
            (value, 1850, None)
            for value in ("1850", "1850.0", "1850s", "c. 1850", "[1850?]", "May 1850", "1850-51", "１８５０")
        ],
        *[
            (value, 1850, "1850-07-14")
            for value in ("1850-07-14T10:00:00+02:00", "14/07/1850", "July 14th, 1850", "18500714")
        ],
        *[(value, -45, None) for value in ("-45", "−45", "45 BC", "45 B.C.E.", "45 v. Chr.", "-0045-03-15")],
        ("AD 79", 79, None),
        ("14 juillet 1789", 1789, None),
        ("01/02/1850", 1850, None),
        *[
            (value, None, None)
            for value in (
                "01/02/03",
                "n.d.",
                "1800-1899",
                "45123",
                "185?",
                "50s",
                "0",
                "19th century",
                "1st c. BC",
                "",
            )
        ],
    ],
)
def test_dates_as_people_write_them(value, year, date):
    when = read_dates([value])[value]
    assert (when and when.year, when and when.date and when.date.isoformat()) == (year, date)


def test_a_column_shows_whether_its_days_come_first():
    assert str(read_dates(["01/02/1850", "25/12/1850"])["01/02/1850"].date) == "1850-02-01"
    assert str(read_dates(["01/02/1850", "12/25/1850"])["01/02/1850"].date) == "1850-01-02"


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["x/Session 63 - 2008/QAT_63_2008.txt", "x/1850/a.txt", "x/cicero_45BC.txt"], [2008, 1850, -45]),
        (["export 2024/a_1850.txt", "export 2024/b.txt"], [1850, None]),
        (["doc_0999.txt", "doc_1000.txt", "doc_1001.txt"], [None] * 3),
        (["1850_0999.txt", "1851_1000.txt"], [1850, 1851]),
        (["coha_1810-1860.txt", "abc1.txt"], [None, None]),
    ],
)
def test_dates_in_names(names, found):
    assert [when and when.year for when in dates_in_names(names)] == found


def test_undated_rows_and_duplicates_are_kept_and_listed(tmp_path):
    write(tmp_path, {"a_1999.csv": "date,text\n1850,one two\n,three\nsoon,four\n1950,one two\n1960,\n"})
    report = explorer.report(corpus := build(tmp_path / "a_1999.csv", tmp_path))
    assert years(corpus) == [1850, None, None, 1950]
    assert [entry["reason"] for entry in report["undated"]] == ["no date", "“soon” is not a clear date"]
    assert report["duplicates"] == [
        {"name": "a_1999.csv, line 5", "reason": "the same words as a_1999.csv, line 2"}
    ]
    assert [entry["name"] for entry in report["skipped"]] == ["a_1999.csv, line 6"]
    assert report["periods"][0] == {"period": "1850", "documents": 1, "tokens": 2}
    assert "too small to trust" in report["notices"][0]


def test_undated_material_is_grouped_by_folder_or_column(tmp_path):
    files = {
        "in/part10/a.txt": "c",
        "in/part2/orwell-1984.txt": "a",
        "in/part2/b.txt": "b",
        "in/README.txt": "about",
    }
    write(tmp_path, files | {"t.csv": "party,text\nWhig,a b\nTory,c d\nWhig,e f\n"})
    assert build(tmp_path / "in", tmp_path).manifest.groups == ["part2", "part10"]
    corpus = build(tmp_path / "t.csv", tmp_path, group_by="Party", reverse=True)
    assert [(row["period"], row["documents"]) for row in explorer.report(corpus)["periods"]] == [
        ("Tory", 1),
        ("Whig", 2),
    ]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("id,words,body\n1,1500,a b\n2,1900,c d\n", {}, "no date column. Its columns are: id, words"),
        (
            "sent,received,text\n1850-01-01,1850-02-02,a\n1950-01-01,1950-02-02,b\n",
            {},
            "Several columns hold dates",
        ),
        ("date,text\n01/02/03,a\n04/05/06,b\n", {}, "line 2 has “01/02/03”"),
        ("year,text\n1850,a\n1950,b, c\n1960,d\n", {}, "line 3, has 3 cells"),
        ('year,text\n1850,"a\n1950,b\n1960,"c"\n', {}, "line 2, has a quotation mark"),
        ("date,text\n1850-01-02,a\n18333,b\n25640,c\n", {}, "line 3 has “18333”"),
        ("year,n\n1850,1\n1950,2\n", {}, "no text column"),
        ("year,text\n1850,a\n", {"text_column": "speech"}, "no column “speech”. Its columns are: year, text"),
    ],
)
def test_an_ambiguous_table_gets_a_message_that_names_the_cause(tmp_path, table, options, message):
    with pytest.raises(LexidriftError, match=message):
        build(write(tmp_path, {"a.csv": table}) / "a.csv", tmp_path, **options)


def test_a_year_in_merged_cells_dates_each_of_their_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 1, ["text", "one", "two", "three"])
        sheet.write_column(0, 0, ["year", "", "", 1950])
        sheet.merge_range(1, 0, 2, 0, 1850)
    assert years(build(tmp_path / "a.xlsx", tmp_path)) == [1850, 1850, 1950]


def _tei_by(author, year):
    bibl = f'<author>{author}, <date type="birth">1812</date></author><date>{year}</date>'
    return f"<TEI><teiHeader><sourceDesc><bibl>{bibl}</bibl></sourceDesc></teiHeader><text><body>king</body></text></TEI>"


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"a.xml": _tei_by("Dickens", 1850), "b.xml": _tei_by("Dickens", 1950)}, {}),
        (
            {
                "001.txt": "king",
                "002.txt": "king",
                "list.csv": "id,year,title\n1,1850,To the king\n2,1950,From the king",
            },
            {},
        ),
        ({"a.txt": "king", "b.txt": "king", "list.csv": "scan,year\na.pdf,1850\nb.pdf,1950"}, {}),
        ({"1850.html": '<p>king<sup><a href="#n1">1</a></sup>', "1950.html": "<p>king<sup>[2]</sup>"}, {}),
        ({"export.txt": "Year\tText\n1850\tking\n1950\tking\n"}, {}),
        ({"bare.csv": "1850,king . . .\n1950,king . . .\n"}, {}),
        (
            {
                "a.conllu": "".join(
                    f"# newdoc id = a_{year}\n1\tking\tking\tNOUN\n\n" for year in (1850, 1950)
                )
            },
            {},
        ),
        ({"1850/letter_1201.txt": "king", "1950/letter_1202.txt": "king"}, {"date_column": "folder-name"}),
    ],
)
def test_ordinary_layouts_give_the_right_years_and_words(tmp_path, files, options):
    corpus = build(write(tmp_path / "in", files), tmp_path, **options)
    assert (years(corpus), counts(corpus)) == ([1850, 1950], {"king": 2})


def test_sources_of_dates_that_disagree_are_not_settled_in_silence(tmp_path):
    with pytest.raises(LexidriftError, match="could be from 1201 or 1850"):
        build(write(tmp_path / "a", {"1850/letter_1201.txt": "x", "1950/letter_1202.txt": "y"}), tmp_path)
    pages = {f"{year}.html": f'<meta name="date" content="{year + 100}"><p>x' for year in (1850, 1910)}
    assert (
        "could be from 1950 or 1850"
        in explorer.report(build(write(tmp_path / "b", pages), tmp_path))["notices"][-1]
    )


def test_a_list_that_names_no_file_is_not_taken_for_the_texts(tmp_path):
    files = {
        "before/a.txt": "king",
        "after/b.txt": "king",
        "list.csv": "id,year,title\nx,1850,A letter to the king",
    }
    corpus = build(write(tmp_path / "in", files), tmp_path)
    assert (counts(corpus), corpus.manifest.groups) == ({"king": 2}, ["before", "after"])
    assert "no column holds their names" in explorer.report(corpus)["notices"][-1]


def test_the_semeval_trial_layout(tmp_path):
    for name in ("corpus1", "corpus2"):
        (tmp_path / "english" / name).mkdir(parents=True)
        (tmp_path / "english" / name / f"{name}.txt.gz").write_bytes(gzip.compress(b"Kings and queens"))
    for inputs in (tmp_path / "english", sorted((tmp_path / "english").iterdir())):
        assert counts(build(inputs, tmp_path))["Kings"] == 2


def test_a_pdfs_running_heads_are_not_its_text(tmp_path):
    document = FPDF()
    document.set_font("Times")
    for number, body in enumerate(["good govern-", "ment is", "rare"], 1):
        document.add_page()
        document.multi_cell(100, text=f"THE TIMES {number}\n{body}\n- {number} -")
    document.output(tmp_path / "a.pdf")
    assert set(counts(build(tmp_path / "a.pdf", tmp_path))) == {"good", "government", "is", "rare"}


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def words_by_sentence(corpus):
    spell, form_words = corpus.vocabulary.spell, corpus.vocabulary.form_words
    return [" ".join(spell(form_words[corpus.tokens[number]])) for number in range(len(corpus.tokens))]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "plus.conllu",
            "# global.columns = ID FORM UPOS HEAD DEPREL\n1\tcats\tNOUN\t2\tx\n2\tslept\tVERB\t0\tx\n",
            ["cat_NOUN sleep_VERB"],
        ),
        ("late.vrt", "cats\tNOUN\tNNS\tcat\nslept\tVERB\tVBD\tsleep\n", ["cat_NOUN sleep_VERB"]),
        ("tags.vrt", "cats\tNOUN\tNNS\nslept\tVERB\tVBD\n", ["cat_NOUN sleep_VERB"]),
        ("lempos.vert", "cats\tNNS\tcat-n\nslept\tVBD\tsleep-v\n", ["cat_NNS sleep_VBD"]),
        (
            "korp.vrt",
            "<!-- #vrt positional-attributes: word ref lemma msd pos -->\n<sentence>\ncats\t1\tcat\tPl\tN\n</sentence>\n<sentence>\ndogs\t1\tdog\tPl\tN\n</sentence>\n",
            ["cat_N", "dog_N"],
        ),
    ],
)
def test_the_columns_of_vertical_files(tmp_path, name, text, expected):
    assert (
        words_by_sentence(build(saved(tmp_path / name, text), tmp_path, language="en", pos=True)) == expected
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.vrt",
            '<doc year="1850" by="A">\n<text>\nx\tN\tx\n</text>\n<text year="1860">\ny\tN\ty\n</text>\n</doc>\n<text year="1870">\nz\tN\tz\n',
        ),
        (
            "a.conllu",
            "# newdoc\n# by = A\n# year = 1850\n1\tx\tx\tN\n\n# year = 1860\n1\ty\ty\tN\n\n# newdoc\n# year = 1870\n1\tz\tz\tN\n",
        ),
    ],
)
def test_texts_within_a_document_share_its_fields(tmp_path, name, text):
    corpus = build(saved(tmp_path / name, text), tmp_path)
    assert years(corpus) == [1850, 1860, 1870] and corpus.metadata["by"].to_list() == ["A", "A", None]


def test_nested_tei_with_ranges_gaps_and_contractions(tmp_path):
    def work(date, body):
        return f"<TEI><teiHeader>{date and f'<creation><date {date}/></creation>'}</teiHeader>{body}</TEI>"

    texts = [
        ('notBefore="0800" notAfter="1499"', "<stage>Enter</stage><stage>Exit</stage><p>lost<gap/>found</p>"),
        ('from="1850" to="1852"', '<s><w>del<w lemma="de"/><w lemma="el"/></w> <w lemma="mar">mar</w></s>'),
        ("", "<p>plain</p>"),
    ]
    inner = "".join(work(date, f"<text><body>{body}</body></text>") for date, body in texts)
    corpus = build(saved(tmp_path / "a.xml", work('when="1700"', inner)), tmp_path)
    assert words_by_sentence(corpus) == ["enter", "exit", "lost found", "de el mar", "plain"]
    assert years(corpus) == [None, 1850, 1700] and corpus.text(3) == "del mar"


def test_headings_with_years_and_nested_values(tmp_path):
    table = saved(
        tmp_path / "a.csv", f"year,text,2020,{'why ' * 30}\n1850,old words,1,x\n1900,new words,2,y\n"
    )
    assert years(build(table, tmp_path)) == [1850, 1900]
    nested = saved(tmp_path / "a.jsonl", '{"year": 1850, "text": [{"line": "one\\nmore"}]}')
    assert words_by_sentence(build(nested, tmp_path)) == ["one more"]


def test_archives_keep_unflagged_names_and_hard_links(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"MXXller 1850.txt": "words"}).replace(b"XX", "ü".encode()))
    assert build(tmp_path / "a.zip", tmp_path).documents["name"][0] == "a.zip/Müller 1850.txt"
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "1900.txt").hardlink_to(saved(tmp_path / "texts" / "1800.txt", "words"))
    assert years(build(shutil.make_archive(tmp_path / "b", "tar", tmp_path / "texts"), tmp_path)) == [
        1800,
        1900,
    ]


def test_a_long_file_has_its_header_too(tmp_path, monkeypatch):
    monkeypatch.setattr(plain, "_WHOLE_BYTES", 10)
    monkeypatch.setattr(plain, "_BLOCK", 16)
    corpus = build(saved(tmp_path / "a.txt", "Date: 1850\n\nfirst second third"), tmp_path)
    assert years(corpus) == [1850] and words_by_sentence(corpus) == ["first second third"]
