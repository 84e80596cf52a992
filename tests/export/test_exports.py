"""What leaves the app as a file."""

import csv
import io
from xml.etree import ElementTree

import networkx as nx
import polars as pl
from python_calamine import CalamineWorkbook

import explorer
from explorer import Document
from explorer.corpus.identities import sentence_identity
from explorer.export.tables import xlsx_file
from tests.pages import Page, arguments_of

NASTY = [
    "=cmd|calc <script>x</script> bank",
    "{=A1} bank <script>x</script>",
    "@a bank =cmd|calc",
    *(f"c{n} d{n}" for n in range(20)),
]


def build(folder, lines):
    texts = [
        Document("<i>.txt", "\n".join(lines), year=year, metadata={"=who": "+1"}) for year in (1800, 1900)
    ]
    return explorer.build(texts, folder, name='<b>"x"', tokenised=True, min_count=1, stopwords="none")


def export(corpus, query, what, kind, **more):
    return Page.of_visitor(corpus).export(what, kind, query, **more)


def test_stars_and_views_survive_a_rebuild_and_stay_text_in_the_report(tmp_path):
    page = Page.of_owner(build(tmp_path / "c", NASTY))
    star = page.data("keep-sentence", **arguments_of(page.reply("lines", "word=bank"), "star")[1])
    for entry in (star, page.data("keep-view", "word=bank&min_ppmi=0", what="scene")):
        page.data("notebook-add", **entry)
    page.data(
        "notebook-write", id=star["id"], revision=0, note="<img src=x> {{ 1 + 1 }}", writer="tab", keystroke=1
    )

    rebuilt = build(tmp_path / "c", ["new", "lines", *NASTY])
    star, view = page.data("notebook-entries")
    assert page.data("places", identities=[star["content"]["identity"]]) == [sentence_identity(rebuilt, 3)]
    assert "<script>x</script>" in ElementTree.fromstring(view["content"]["figure"]).itertext()
    report = page.post("notebook-page", entries=[star, view]).text
    assert "&lt;img src=x&gt; {{ 1 + 1 }}" in report and view["content"]["fingerprint"] in report
    assert not any(markup in report for markup in ("<script", "<b>", "<i>", "http:", "https:", str(tmp_path)))


def test_tables_keep_text_as_text_and_say_where_they_came_from(tmp_path):
    corpus = build(tmp_path / "c", NASTY)
    heading, *rows = csv.reader(
        io.StringIO(export(corpus, "word=bank", "lines", "csv").data.decode("utf-8-sig"))
    )
    assert not any(cell[:1] in "=+-@" for row in (heading, *rows) for cell in row if cell)
    book = CalamineWorkbook.from_filelike(io.BytesIO(export(corpus, "word=bank", "lines", "xlsx").data))
    table, source = (
        book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    )
    assert [row[-4] for row in table[1:4]] == NASTY[:3] and table[0][-5] == "=who"
    assert corpus.manifest.fingerprint in source[0][0] == rows[0][-1].replace("=csv", "=xlsx")


def test_gephi_files_carry_the_places_and_colours_on_screen(demo):
    memory = {"solar": {"x": 123.0, "y": 45.0, "side": "later", "colour": "#44aa99", "shown": True}}
    gexf, graphml = (
        export(demo, "word=energy&rank=12", "scene", kind, memory=memory).data for kind in ("gexf", "graphml")
    )
    viz = nx.read_gexf(io.BytesIO(gexf)).nodes["solar"]["viz"]
    assert (viz["position"]["x"], viz["position"]["y"], viz["color"]["g"]) == (123, -45, 0xAA)
    node = nx.parse_graphml(graphml).nodes["solar"]
    assert (node["x"], node["y"], node["r"], node["g"], node["b"]) == (123, -45, 0x44, 0xAA, 0x99)
    assert all(
        demo.manifest.fingerprint.encode() in data and b"--rank=12" in data for data in (gexf, graphml)
    )


def test_a_cell_too_long_for_excel_spares_its_row(demo):
    content = xlsx_file(pl.DataFrame({"a": ["x" * 40_000], "b": ["next"]}), "Source")
    rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(content))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert rows[1] == ["x" * 32_767, "next"]
