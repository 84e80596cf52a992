"""Files as publishers ship them. tests/samples.py has one of each format; these are their traps."""

import datetime
import json

import pytest
import xlsxwriter

import explorer
from explorer import LexidriftError
from explorer.corpus.periods import timeline
from explorer.evaluation.wordlists import parse_targets, parse_values
from explorer.ingest.inputs.fields import fields_in_names
from explorer.ingest.inputs.readers import nexis
from tests.ingest.test_build import counts
from tests.ingest.test_readers import build, years
from tests.programs import write


def tei(header="", body="king", beside=""):
    return f"<TEI><teiHeader>{header}</teiHeader>{beside}<text><body>{body}</body></text></TEI>"


def source(*parts):
    return f"<sourceDesc>{''.join(parts)}</sourceDesc>"


def bibl(kind, date):
    return f'<bibl type="{kind}"><date>{date}</date></bibl>'


@pytest.mark.parametrize(
    ("header", "beside", "year"),
    [
        (
            source(bibl("digitalSource", 2008), bibl("printSource", 1926), bibl("firstEdition", 1847)),
            "",
            1847,
        ),
        (source(bibl("digitalSource", 2008)), "", None),
        ("<fileDesc><publicationStmt><date>2015</date></publicationStmt></fileDesc>", "", None),
        (
            source(f'<bibl type="digitalSource"><date>2008</date>{bibl("originalSource", 1790)}</bibl>'),
            "",
            1790,
        ),
        (
            source(bibl("print", 2015)),
            '<standOff><listEvent><event type="print" when="1623"/><event type="written" notBefore="1606" notAfter="1607"/></listEvent></standOff>',
            1606,
        ),
        (source("<bibl><title>The Year <date>1688</date></title><date>1849</date></bibl>"), "", 1849),
        ('<origDate notBefore="1100" notAfter="1200"/>' + source(bibl("print", 1962)), "", None),
        (
            '<creation><date notBefore="1749" notAfter="1832"/></creation>' + source(bibl("print", 1808)),
            "",
            1808,
        ),
        ("<author>Anon (1812-1870)</author>" + source(bibl("printSource", 1965)), "", None),
    ],
)
def test_tei_is_dated_by_the_work(tmp_path, header, beside, year):
    files = {"a.xml": tei(header, beside=beside), "b.xml": tei(source(bibl("print", 1500)))}
    assert years(build(write(tmp_path / "in", files), tmp_path)) == [year, 1500]


@pytest.mark.parametrize(
    ("heading", "rows", "dates"),
    [
        ("download_date,printed", ["2022-12-29,1851", "2023-01-03,1911"], ["1851", "1911"]),
        (
            "user_created,created_at",
            ["2007-01-01,2012-05-06", "2008-01-01,2019-05-06"],
            ["2012-05-06", "2019-05-06"],
        ),
        ("year,month,date", ["1851,3,28", "1911,July,9"], ["1851-03-28", "1911-07-09"]),
        (
            "id,timestamp",
            ["1236600000,86400000000000", "1236600001,1336564800000", "1236600002,1236600000"],
            [None, "2012-05-09", "2009-03-09"],
        ),
        ("date", ["1851032814", "1911070909"], ["1851-03-28", "1911-07-09"]),
        ("year", ["1851", "-99", "999", "-1", "9999", "85", "1911"], ["1851", *[None] * 5, "1911"]),
        ("year", ["-45", "-99", "85", "-1", "382"], ["-45", "-99", "85", "-1", "382"]),
    ],
)
def test_a_table_is_dated_by_the_texts_own_column(tmp_path, heading, rows, dates):
    table = f"{heading},text\n" + "".join(f"{row},The king came.\n" for row in rows)
    corpus = build(write(tmp_path, {"t.csv": table}) / "t.csv", tmp_path)
    assert explorer.documents(corpus)["date"].to_list() == dates


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("year,text\n68,a\n05,b\n", "Write each year in full"),
        ("date,published,text\n2022-01-01,1850,a\n2022-01-02,1900,b\n", "“date” and “published” disagree"),
        ("accessed,text\n2021-01-01,a\n2022-01-02,b\n", "no date column(?s:.*)Add one"),
    ],
)
def test_a_doubtful_date_stops_the_build(tmp_path, table, message):
    with pytest.raises(LexidriftError, match=message):
        build(write(tmp_path, {"t.csv": table}) / "t.csv", tmp_path)


BOOK = "[eBook #{}]\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nking\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nlicence"


@pytest.mark.parametrize(
    ("files", "found"),
    [
        (
            dict.fromkeys(["BC 1902.txt", "Victoria 1910 BC.txt", "Vol 2 AD Smith 1875.txt"], "king"),
            [1902, 1910, 1875],
        ),
        (dict.fromkeys(["1750 BC.txt", "a 45 BC.txt", "b AD 60.txt"], "king"), [-1750, -45, 60]),
        (dict.fromkeys(["1661-8.txt", "No 1702.txt", "pg1342.txt"], "king"), [None] * 3),
        ({"1400.txt": BOOK.format(1400), "Emma_1580.txt": BOOK.format(1580)}, [None] * 2),
        ({"1851.txt": BOOK.format(1400), "1911.txt": BOOK.format(1580)}, [1851, 1911]),
    ],
)
def test_names_give_no_wrong_year(tmp_path, files, found):
    corpus = build(write(tmp_path / "in", files), tmp_path)
    assert (years(corpus), set(counts(corpus))) == (found, {"king"})


@pytest.mark.parametrize(
    ("name", "text", "language", "words"),
    [
        (
            "a.xml",
            tei(
                body='mer<gap extent="1 letter"><desc>•</desc></gap>hant a<gap extent="1 word"/>b she<g ref="char:EOLhyphen"/>\n<pb/>ep'
            ),
            "und",
            {"mer\ua78fhant", "a", "b", "sheep"},
        ),
        ("a.xml", tei(body='<s><w lemma="fallen|gefallen">gefallen</w></s>'), "de", {"fallen"}),
        ("a.txt", "Der Ko\u0364nig, der König.", "de", {"der", "König"}),
        ("a.txt", "IŞIK ışık İnsan insan", None, {"ışık", "insan"}),
        ("a.txt", "我们今天去市场。市场有鱼。", None, {"我们", "今天", "去", "市场", "有", "鱼"}),
        ("a.txt", "我们 今天去 市场 。", None, {"我们", "今天去", "市场"}),
        ("a.txt", "ฉันไปตลาดซื้อปลา", None, {"ฉัน", "ไป", "ตลาด", "ซื้อ", "ปลา"}),
        ("a.txt", "ང་ སློབ་གྲྭ་ ལ་ འགྲོ །", None, {"ང", "སློབ་གྲྭ", "ལ", "འགྲོ"}),
        (
            "a.vert",
            '<speech id="u1">\n<s>\nboats\tboats\tboat\tNOUN\nboat\tboat\tboat\tNOUN\nbought\tbought\tbuy\tVERB\n</s>',
            "en",
            {"boat", "buy"},
        ),
    ],
)
def test_words_stay_whole(tmp_path, name, text, language, words):
    assert set(counts(build(write(tmp_path, {name: text}) / name, tmp_path, language=language))) == words


def test_a_phrase_is_found_in_a_script_with_no_spaces(tmp_path):
    corpus = build(write(tmp_path, {"a.txt": "我们今天去市场。市场有鱼。"}) / "a.txt", tmp_path)
    assert explorer.lines(corpus, "去市场")["text"].to_list() == ["我们今天去市场。"]


def test_encodings_are_detected_named_and_reported(tmp_path):
    text = "Старый сторож зажёг фонарь, и рыбаки увидели свет над гаванью поздно вечером."
    (tmp_path / "a.txt").write_bytes(text.encode("cp866"))
    corpus = build(tmp_path / "a.txt", tmp_path)
    assert (corpus.text(0), explorer.report(corpus)["encodings"]) == (text, {"cp866": 1})
    assert build(tmp_path / "a.txt", tmp_path, encoding="latin-1").text(0) != text
    for encoding, message in {"utf-8": "not all in utf-8", "rot13": "not an encoding"}.items():
        with pytest.raises(LexidriftError, match=message):
            build(tmp_path / "a.txt", tmp_path, encoding=encoding)


def test_one_stray_byte_costs_one_character_and_is_reported(tmp_path):
    (tmp_path / "a.txt").write_bytes("La fermière et sa sœur".encode() + b"\x85")
    corpus = build(tmp_path / "a.txt", tmp_path, lemmatise=False)
    assert {"fermière", "sœur"} < counts(corpus).keys()
    assert "a.txt has 1 byte that utf-8 lacks" in explorer.report(corpus)["notices"][-1]


def test_a_quotation_mark_swallows_no_rows(tmp_path):
    table = 'year\ttext\n1850\t"He came.\n1860\tShe left.\n1870\tSo it ends."\n'
    assert years(build(write(tmp_path, {"t.tsv": table}) / "t.tsv", tmp_path)) == [1850, 1860, 1870]


def test_no_column_of_text_is_dropped_in_silence(tmp_path):
    rows = [
        {
            "year": 1850 + n,
            "title": f"Why was ferry {n} so late?",
            "body": "lamp" * n,
            "remark": f"An editor has this to say, {n}.",
        }
        for n in range(3)
    ]
    rows[1]["body"] = "lamp " * 9
    path = write(tmp_path, {"t.jsonl": "\n".join(map(json.dumps, rows))}) / "t.jsonl"
    corpus = build(path, tmp_path)
    assert (counts(corpus)["ferry"], years(corpus)) == (3, [1850, 1851, 1852])
    assert "“remark” holds text that was not counted" in explorer.report(corpus)["notices"][-1]
    assert counts(build(path, tmp_path, text_column="remark,body")).keys() & {"editor", "ferry"} == {"editor"}


def test_a_stray_cell_far_from_the_table_is_left_out(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["date", datetime.date(1950, 1, 2).isoformat(), 1960])
        sheet.write_column(0, 1, ["text", "one", "two"])
        sheet.write("XFD2", "x")
    corpus = build(tmp_path / "a.xlsx", tmp_path)
    assert (years(corpus), corpus.metadata.columns) == ([1950, 1960], [])
    assert "XFD2" in explorer.report(corpus)["notices"][-1]


def test_a_linked_folder_is_read_or_listed(tmp_path):
    write(tmp_path, {"in/1850.txt": "king", "far/1950.txt": "king"})
    for name, to in {"more": "far", "loop": "in", "gone": "nowhere"}.items():
        (tmp_path / "in" / name).symlink_to(tmp_path / to)
    corpus = build(tmp_path / "in", tmp_path)
    assert years(corpus) == [1850, 1950]
    assert [each["name"] for each in explorer.report(corpus)["skipped"]] == ["in/gone", "in/loop"]


def test_lists_with_an_id_or_a_stray_comma():
    assert parse_values("id,word,graded\n1,mill,0.5\n", "gold").rows() == [("mill", 0.5)]
    assert parse_targets("paper lantern\nharbour,\nsalt road") == ["paper lantern", "harbour", "salt road"]


@pytest.mark.parametrize(
    ("lemmas", "forms"), [("lemma", "token"), ("preprocessed_lemmas", "preprocessed_tokens")]
)
def test_lemmas_are_counted_and_their_forms_are_read(tmp_path, lemmas, forms):
    files = {
        f"{folder}/{year}.txt": text
        for year in (1850, 1950)
        for folder, text in {
            lemmas: "rex dico#2\nrex venio que video",
            forms: "Reges , dicunt .\nRex venit vidit",
        }.items()
    }
    corpus = build(write(tmp_path / "in", files), tmp_path)
    assert (counts(corpus), years(corpus)) == (
        {"rex": 4, "dico#2": 2, "venio": 2, "que": 2, "video": 2},
        [1850, 1950],
    )
    assert explorer.lines(corpus, "dico#2")["text"].to_list() == ["Reges , dicunt ."] * 2
    assert "Reges" in counts(build(tmp_path / "in", tmp_path, lemmatise=False))


@pytest.mark.parametrize(
    ("names", "shape", "last"),
    [
        (
            ["s/QAT_63_2008.txt", "s/South_Africa_1_1946.txt"],
            "country_session_year",
            {"country": "South_Africa", "session": "1", "year": "1946"},
        ),
        (["Session 63 - x/a.txt"], "* session - */*", {"session": "63"}),
        (["lat_0382_IT-1.txt", "lat_-0045_IT-47_2.txt"], "*_year_id", {"year": "-0045", "id": "IT-47_2"}),
    ],
)
def test_fields_are_made_from_names_by_example(names, shape, last):
    assert fields_in_names(names, shape)[-1] == last


def test_grouping_keeps_each_party_apart_and_the_dates(tmp_path):
    rows = "".join(
        f"{1850 + n},{party},The king came.\n" for n, party in enumerate(["Whig", "Tory", "Free"] * 2)
    )
    corpus = build(
        write(tmp_path, {"t.csv": f"year,party,text\n{rows}"}) / "t.csv", tmp_path, group_by="party"
    )
    assert (
        [each.label for each in timeline(corpus).periods()]
        == corpus.manifest.groups
        == ["Whig", "Tory", "Free"]
    )
    assert [each.label for each in timeline(corpus).periods(1853)] == ["1850–1852", "1853–1855"]
    assert {"king_c1", "king_c3"} < set(explorer.graph(corpus, "king"))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_nexis_export_may_have_any_line_ending(ending):
    blocks = ["1 of 1 DOCUMENTS", "Gazette", "March 4, 1994", "Rain", "LENGTH: 3 words", "It rained today."]
    [(fields, text)] = nexis.articles((ending * 2).join(blocks))
    assert (fields["date"], text) == ("March 4, 1994", "Rain\n\nIt rained today.")
