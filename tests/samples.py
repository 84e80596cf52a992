"""One small corpus, written in every format that can be read. Each writer gives the input to build."""

import bz2
import csv
import datetime
import gzip
import json
import lzma
import random
import shutil
import textwrap
import zipfile
from html import escape

import docx
import polars as pl
import xlsxwriter
from fpdf import FPDF
from xopen import xopen

LEMMAS = {"banks": "bank", "rivers": "river", "loans": "loan", "boats": "boat", "was": "be"}
TOPICS = (["rivers", "boats", "mud", "fish", "café"], ["loans", "money", "debt", "interest", "café"])


def _sentence(generator, year):
    words = generator.sample(TOPICS[year > 1900], 3)
    return ["The", generator.choice(["bank", "banks"]), "was", *words[:2], "and", words[2]]


#: Each year's sentences, as lists of words.
TEXTS = {
    year: [_sentence(random.Random(year + n), year) for n in range(8)] for year in (1820, 1840, 1950, 1970)
}


def written(words):
    return f"{' '.join(words[:4])}, {' '.join(words[4:])}."


def prose(year):
    return " ".join(map(written, TEXTS[year]))


def tokens(words):
    """Form, lemma and tag, with punctuation."""
    forms = [*words[:4], ",", *words[4:], "."]
    return [(form, LEMMAS.get(form, form.lower()), "NOUN" if form.isalpha() else "PUNCT") for form in forms]


ROWS = [{"id": f"d{year}", "Date": str(year), "body": prose(year)} for year in TEXTS]
WRITERS = {}


def one_file(name):
    def register(write):
        WRITERS[write.__name__] = lambda folder: (write(folder / name), folder / name)[1]

    return register


def file_a_year(pattern):
    def register(write):
        def write_all(folder):
            for number, year in enumerate(TEXTS):
                path = folder / "texts" / pattern.format(year=year, letter="abcd"[number])
                path.parent.mkdir(parents=True, exist_ok=True)
                write(path, year)
            return folder / "texts"

        WRITERS[write.__name__] = write_all

    return register


@file_a_year("speech_{year}.txt")
def plain(path, year):
    path.write_text(prose(year), encoding="utf-8")
    (path.parent / ".DS_Store").write_bytes(b"\0\1")


@file_a_year("{year}s/{letter}.TXT")
def wrapped_utf16_in_decade_folders(path, year):
    path.write_text(
        textwrap.fill(prose(year).replace("é", "e\u0301"), 30).replace("interest", "inter-\nest"),
        "utf-16",
        newline="\r\n",
    )


@file_a_year("{letter}.txt")
def plain_with_header(path, year):
    path.write_text(f"Title: Banks\nDate: 4 July {year}\n\n{prose(year)}", encoding="cp1252")


for _suffix, _compress in {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}.items():

    def _write(path, year, compress=_compress):
        path.write_bytes(compress(prose(year).encode()))

    _write.__name__ = _suffix
    file_a_year("{year}.txt." + _suffix)(_write)

for _kind in ("zip", "tar", "gztar", "xztar"):
    WRITERS[_kind] = lambda folder, kind=_kind: shutil.make_archive(
        folder / "all-2024", kind, WRITERS["gz"](folder)
    )


@file_a_year("{letter}.txt")
def metadata_table(path, year):
    path.write_text(prose(year), encoding="utf-8")
    rows = "".join(
        f"{letter.upper()};c. {year};A long title of a speech\n"
        for letter, year in zip("abcd", TEXTS, strict=True)
    )
    (path.parent / "list.csv").write_text(f"Datei;Jahr;Titel\n{rows}")


@file_a_year("{year}.docx")
def word(path, year):
    document = docx.Document()
    for words in TEXTS[year][:-1]:
        paragraph = document.add_paragraph(written(words)[:6])
        paragraph.add_run(written(words)[6:]).bold = True
    document.add_table(1, 1).cell(0, 0).text = written(TEXTS[year][-1]).replace(" and ", "\nand ")
    document.save(path)


@file_a_year("{year}.pdf")
def pdf(path, year):
    document = FPDF()
    document.set_font("Times")
    for number, line in enumerate(
        textwrap.fill(prose(year), 40).replace("interest", "inter-\nest").split("\n")
    ):
        if number % 6 == 0:
            document.add_page()
        document.cell(text=line, new_x="LMARGIN", new_y="NEXT")
    document.output(path)


@file_a_year("{letter}.html")
def html(path, year):
    body = "".join(
        f"<p>{written(words).replace('bank', '<i>ba</i>nk').replace(' and', '<br>and')}"
        for words in TEXTS[year]
    )
    head = (
        f'<title>Not text</title><meta name="DC.date" content="{year}-01-02"><style>p {{color: red}}</style>'
    )
    path.write_text(f"{head}<body><nav>Home</nav><script>var x</script>{body.replace('é', '&eacute;')}")


def _tei(year, body):
    header = (
        "<fileDesc><titleStmt><title>Banks</title><author>Anon</author></titleStmt>"
        f'<publicationStmt><date>2019</date></publicationStmt><sourceDesc><bibl><date when="{year}"/></bibl></sourceDesc></fileDesc>'
    )
    text = f"<text><front><p>Preface</p></front><body>{body}</body></text>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader>{text}</TEI>'


@file_a_year("{letter}.xml")
def tei(path, year):
    marked = prose(year).replace("was", "<choice><sic>wos</sic><corr>was</corr></choice><note>Aside.</note>")
    path.write_text(
        _tei(year, "<p>{}</p>".format(marked.replace("bank", 'ba-\n<lb break="no"/>nk'))), encoding="utf-8"
    )


@one_file("all.xml")
def tei_corpus_with_lemmas(path):
    def sentence(words):
        return "".join(
            f'<w lemma="{lemma}" pos="{tag}">{form}</w>' if tag == "NOUN" else f"<pc>{form}</pc>"
            for form, lemma, tag in tokens(words)
        )

    # Every other text leaves its sentences unmarked.
    bodies = {
        year: "".join(f"<s>{sentence(words)}</s>" if year % 40 else sentence(words) for words in TEXTS[year])
        for year in TEXTS
    }
    path.write_text(
        f"<teiCorpus>{''.join(_tei(year, f'<p>{body}</p>') for year, body in bodies.items())}</teiCorpus>",
        "utf-8",
    )


def _delimited(path, rows, preamble="", encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(preamble)
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)


@one_file("all.csv")
def comma(path):
    _delimited(path, ROWS)


@one_file("all.csv")
def semicolons_with_a_title(path):
    rows = [row | {"Date": f"31.12.{row['Date']}", "body": row["body"].replace(". ", ".\n")} for row in ROWS]
    _delimited(path, [*rows, {}], "Speeches, as collected;;\n;;\n", "cp1252", delimiter=";")


@one_file("all.tsv")
def tabs_with_bare_quotes(path):
    path.write_text(
        "year\ttext\n" + "".join(f'{year}\t"{prose(year)}\n' for year in TEXTS), encoding="utf-8-sig"
    )


@one_file("all.xlsx")
def excel(path):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("About").write_column(0, 0, ["Notes", "These were collected from old newspapers."])
        sheet = book.add_worksheet("Data")
        sheet.write(0, 1, "My speeches")
        for number, row in enumerate([["year", "text"], *([year, prose(year)] for year in TEXTS)]):
            sheet.write_row(number + 2, 1, row)


@one_file("all.jsonl")
def json_lines(path):
    path.write_text("\n\n".join(json.dumps({"text": prose(year), "meta": {"year": year}}) for year in TEXTS))


@one_file("all.parquet")
def parquet(path):
    pl.DataFrame(ROWS).with_columns(pl.date(pl.col("Date").cast(int), 5, 6).alias("Date")).write_parquet(path)


@one_file("all.conllu")
def conllu(path):
    lines = []
    for year in TEXTS:
        lines += [f"# newdoc id = d{year}", f"# date = {year}"]
        for words in TEXTS[year]:
            lines += [f"# text = {written(words)}"]
            lines += ["\t".join([str(n), *token, *"______"]) for n, token in enumerate(tokens(words), 1)] + [
                ""
            ]
    path.write_text("\n".join(lines), encoding="utf-8")


@file_a_year("T{year}.txt")
def three_columns(path, year):
    blocks = (
        "\n".join(f"{form}\t{tag}\t{lemma}" for form, lemma, tag in tokens(words)) for words in TEXTS[year]
    )
    path.write_text("\n\n".join(blocks), encoding="utf-8")


@one_file("all.vrt")
def vertical_with_tags(path):
    lines = []
    for year in TEXTS:
        lines.append(f'<doc id="{year}" title="{escape("A & B")}" year="{year}">')
        for words in TEXTS[year]:
            lines += ["<s>", *map("\t".join, tokens(words)), "<g/>", "</s>"]
        lines.append("</doc>")
    path.write_text("\n".join(lines), encoding="utf-8")


@one_file("uses.csv")
def dwug(path):
    def row(year, words):
        forms, lemmas, _ = zip(*tokens(words), strict=True)
        contexts = {
            "context": written(words),
            "context_tokenized": " ".join(forms),
            "context_lemmatized": " ".join(lemmas),
        }
        return {
            "lemma": "bank",
            "date": year,
            "indexes_target_token": "4:8",
        } | contexts

    _delimited(path, [row(year, words) for year in TEXTS for words in TEXTS[year]], delimiter="\t")


def _zip(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)


def _lines(year):
    return textwrap.fill(prose(year), 36).split("\n")


@file_a_year("{letter}.docx")
def word_with_header(path, year):
    document = docx.Document()
    for paragraph in ("Title: Banks", f"Date: {year}", prose(year)):
        document.add_paragraph(paragraph)
    document.save(path)


@file_a_year("{letter}.pdf")
def pdf_with_header(path, year):
    document = FPDF()
    document.set_font("Times")
    document.add_page()
    document.multi_cell(150, text=f"Author: Nobody\nDate: {year}\n{prose(year)}")
    document.output(path)


@file_a_year("{year}.odt")
def odt(path, year):
    note = "<t:note><t:note-body><t:p>A footnote.</t:p></t:note-body></t:note>"
    body = "".join(
        f"<t:p>{written(words).replace('bank', '<t:span>ba</t:span>nk').replace(' was', f'{note}<t:s/>was')}</t:p>"
        for words in TEXTS[year]
    )
    _zip(path, {"content.xml": f'<content xmlns:t="urn:text">{body}</content>'})


@file_a_year("{year}.rtf")
def rtf(path, year):
    body = "\\par\n".join(map(written, TEXTS[year])).replace("é", "\\'e9").replace("bank", "{\\i ba}nk")
    path.write_text(f"{{\\rtf1\\ansi\\ansicpg1252{{\\fonttbl{{\\f0 Garamond;}}}}\\pard {body}}}")


@file_a_year("{year}.epub")
def epub(path, year):
    pages = {
        f"book/part {n}.xhtml": f"<html><head><title/></head><body><p>{written(words)}</p></body></html>"
        for n, words in enumerate(TEXTS[year])
    }
    items = "".join(f'<item id="i{n}" href="part%20{n}.xhtml"/>' for n in range(8))
    spine = "".join(f'<itemref idref="i{n}"/>' for n in range(8))
    container = '<container><rootfile full-path="book/b.opf"/></container>'
    _zip(
        path,
        pages
        | {
            "META-INF/container.xml": container,
            "book/b.opf": f"<package><date>2020</date>{items}{spine}</package>",
        },
    )


@file_a_year("page_{year}-03-04.xml")
def alto(path, year):
    broken = '<String CONTENT="ba" SUBS_TYPE="HypPart1" SUBS_CONTENT="bank"/><HYP/></TextLine><TextLine><String CONTENT="nk" SUBS_TYPE="HypPart2" SUBS_CONTENT="bank"/>'
    lines = "".join(
        "<TextLine>"
        + "".join(broken if word == "bank" else f'<String CONTENT="{word}"/>' for word in line.split())
        + "</TextLine>"
        for line in _lines(year)
    ).replace('"interest"/>', '"inter"/><HYP/></TextLine><TextLine><String CONTENT="est"/>')
    margin = '<TopMargin><TextBlock><TextLine><String CONTENT="Gazette"/></TextLine></TextBlock></TopMargin>'
    path.write_text(
        f'<?xml version="1.0" encoding="ISO-8859-1"?><alto xmlns="urn:alto">{margin}<TextBlock>{lines}</TextBlock></alto>',
        "latin-1",
    )


@file_a_year("{year}.xml")
def page_xml(path, year):
    def region(number, text, kind="paragraph"):
        own = f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"
        return f'<TextRegion id="r{number}" type="{kind}"><TextLine>{own}</TextLine>{own}</TextRegion>'

    regions = [
        region(n, written(words).replace("interest", "inter¬\nest")) for n, words in enumerate(TEXTS[year])
    ]
    order = "".join(f'<RegionRefIndexed index="{n}" regionRef="r{n}"/>' for n in range(8))
    path.write_text(
        f"<PcGts><Created>2020-01-01</Created>{order}{region(9, 'Gazette', 'header')}{''.join(regions[::-1])}</PcGts>",
        "utf-16",
    )


@file_a_year("{year}.hocr")
def hocr(path, year):
    lines = (
        "".join(f"<span class='ocrx_word' title='bbox 1'>{word}</span>" for word in line.split())
        for line in _lines(year)
    )
    path.write_text("".join(f"<span class='ocr_line'>{line}</span>" for line in lines), "utf-8")


@file_a_year("tale-{year}.txt")
def gutenberg(path, year):
    head = "Title: Banks\n\nRelease Date: May 4, 2009 [EBook #77]\n\n*** START OF THIS PROJECT GUTENBERG EBOOK A LONG\nTITLE ***\n\nProduced by volunteers\nonline\n\n"
    path.write_text(
        f"{head}{prose(year)}\n\nEnd of Project Gutenberg's Banks\n\nThe licence.",
        "utf-8-sig",
        newline="\r\n",
    )


@one_file("export2018-03-20.TXT")
def nexis(path):
    articles = (
        f"   {n} of 4 DOCUMENTS\n\n  Gazette\n\n  May 17, {year} Tuesday\n\nBYLINE: Staff\n\nLENGTH: 56 words\n\n{prose(year)}\n\nLOAD-DATE: May 1, 2003\n\n  Copyright {year} Gazette\n\n"
        for n, year in enumerate(TEXTS, 1)
    )
    path.write_text("Time Of Request: March 20, 2018\n\n" + "".join(articles), "utf-8")


@one_file("Files(4).docx")
def nexis_uni(path):
    document = docx.Document()
    document.add_paragraph("Date and Time: March 20, 2018")
    for year, (title, *rest) in TEXTS.items():
        head = (
            written(title),
            "Gazette",
            f"17 May {year}",
            f"Copyright {year} Gazette",
            "Section: NEWS",
            "Length: 56 words",
            "Body",
        )
        for paragraph in (
            *head,
            *map(written, rest),
            "Classification",
            "Language: ENGLISH",
            "Load-Date: May 1, 2003",
            "End of Document",
        ):
            document.add_paragraph(paragraph)
    document.save(path)


@file_a_year("fic_{year}_1987.txt")
def coha_words(path, year):
    rows = ["\t".join(token) for words in TEXTS[year] for token in tokens(words)]
    path.write_text(
        "\n".join(["@@1987\t\t", "<p>\t<p>\tnull", *rows[:3], *["@\t@\tii"] * 10, *rows[3:]]), "utf-8"
    )


@file_a_year("news_{year}_1234.txt")
def coha_text(path, year):
    path.write_text(f"@@1234\n\n<p> {prose(year).replace(' and', ' @ @ @ @ @ @ @ @ @ @ and', 1)}", "utf-8")


@file_a_year("ParlaMint-XX_{letter}.txt")
def parlamint(path, year):
    path.write_text(
        "".join(f"{path.stem}.u{n}\t[[Noise]] {written(words)}\n" for n, words in enumerate(TEXTS[year])),
        "utf-8",
    )
    rows = "".join(f"{path.stem}\t{path.stem}.u{n}\t{year}-03-08\tHouse\t1700\n" for n in range(8))
    path.with_name(f"{path.stem}-meta.tsv").write_text(f"Text_ID\tID\tDate\tBody\tSpeaker_birth\n{rows}")


@one_file("RC_2020-01.zst")
def reddit(path):
    def post(year, body):
        seconds = datetime.datetime(year, 6, 1, tzinfo=datetime.UTC).timestamp()
        return json.dumps(
            {
                "body": body,
                "created_utc": int(seconds),
                "author_created_utc": 10**9 + year,
                "retrieved_on": 1588420800,
            }
        )

    with xopen(path, "w", threads=0) as file:
        file.write("\n".join([*(post(year, prose(year)) for year in TEXTS), post(1820, "[removed]")]))
