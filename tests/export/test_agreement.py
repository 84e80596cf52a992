"""The screen, the export, the notebook, the command and the call present one result."""

import csv
import io
import json
import re
import shlex
from urllib.parse import quote

import networkx as nx
import pytest
from click.testing import CliRunner

import explorer
from explorer.cli import lexidrift
from explorer.web.app import FEATURES
from tests.pages import Page, components

PARTIES = "&".join(f"period={quote(f'party={party};1945..')}" for party in ("Democratic", "Republican"))
CASES = [
    ("scene", "word=energy&rank=12&size=degree"),
    ("scene", f"word=freedom&word=liberty&rank=6&{PARTIES}"),
    ("changes", "find=ener&by=later_sentences"),
    ("changes", f"show=unchanged&find=tion&cut=0.1&by=word&ascending=1&{PARTIES}"),
    ("vocabulary", "trend=lost&terms=phrases&subcorpus=party%21%3DWhig%3B1830..1950&split=1900"),
    ("successors", "plot=vessel"),
    ("frequencies", f"plot=freedom&plot=secur*&{PARTIES}"),
    ("history", "word=liberty+%2B+freedom"),
    ("senses", "word=bank&senses=3"),
    ("senses", f"word=power&{PARTIES}"),
    ("differences", "word=liberty&word=freedom&rank=5"),
    ("differences", f"word=freedom&rank=5&{PARTIES}"),
    (
        "lines",
        "word=energy&beside=oil&within=party%3DRepublican&within=1977..&senses=2&sense=1&sense=2&sort=right",
    ),
]


@pytest.fixture(scope="module")
def page(demo):
    return Page.of_visitor(demo)


def printed(command):
    program, *arguments = shlex.split(command)
    result = CliRunner().invoke(lexidrift, arguments, catch_exceptions=False)
    assert program == "lexidrift" and result.exit_code == 0
    return result.stdout_bytes


def text_of(content):
    if isinstance(content, dict):
        return text_of(content["props"].get("children"))
    return "".join(map(text_of, content)) if isinstance(content, list) else str(content or "")


def on_screen(panel, reply):
    """Some cells of each row that the panel shows, in its order, under the export's headings."""
    parts = list(components(reply))
    if panel == "scene":
        sides = [f"{period['label']}: shared sentences" for period in reply["data"]["periods"]]
        return [
            {
                "Neighbour": row["word"],
                "Target": row["target"],
                sides[0]: row["earlier_count"],
                sides[1]: row["later_count"],
            }
            for row in reply["data"]["rows"]
        ]
    if panel == "changes":
        grid = reply["props"]["ranked"]
        shown = [
            column
            for column in grid["columnDefs"]
            if not isinstance(grid["rowData"][0][column["field"]], float)
        ]
        return [{column["headerName"]: row[column["field"]] for column in shown} for row in grid["rowData"]]
    if panel in ("vocabulary", "successors"):
        return [{"Word": each["children"]} for each in parts if each.get("className") == "word-link"]
    if panel == "frequencies":
        [lines] = (each["figure"]["data"] for each in parts if each["tag"] == "Graph")
        return [
            {"Word": line["name"], "Sentences per million words": rate}
            for line in lines
            for rate in line["y"]
        ]
    if panel == "history":
        [finding] = (each["children"] for each in parts if each.get("className") == "finding")
        bars = [each["figure"] for each in parts if each["tag"] == "Graph"][1]["data"][0]
        return [{"Sentences per million words": rate, "Finding": text_of(finding)} for rate in bars["y"]]
    if panel == "senses":
        [bars] = (each["figure"]["data"] for each in parts if each["tag"] == "Graph")
        cards = [
            {"Sense": bar["name"], "Period": text_of(figure["props"]["children"][0])}
            for bar, card in zip(
                bars, (each for each in parts if each.get("className") == "figures"), strict=True
            )
            for figure in card["children"]
        ]
        chart = [
            {"Sense": bar["name"], "Period": x, "Share": y}
            for bar in bars
            for x, y in zip(bar["x"], bar["y"], strict=True)
        ]
        return chart if len(chart) == len(cards) else [*cards, *chart]
    if panel == "differences":
        return [
            {"Link": text_of(column["children"][0]), "Neighbour": text_of(word["children"])}
            for column in parts
            if column["tag"] == "Section"
            for word in components(column["children"])
            if word.get("className") == "word-link"
        ]
    return [{"date": text_of(each["children"])[:10]} for each in parts if each.get("className") == "source"]


def test_every_panel_that_exports_is_held_to_this():
    """The last three are held to it beside the work that they export."""
    assert {panel.name for feature in FEATURES for panel in feature.panels if panel.result} == dict(
        CASES
    ).keys() | {"senses-shares", "tags", "documents"}


@pytest.mark.parametrize(("panel", "query"), CASES)
def test_all_agree(page, demo, panel, query):
    shown = on_screen(panel, json.loads(page.text(panel, query)))
    file = page.export(panel, "csv", query).data
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    assert len(rows) == len(shown) > 2
    for row, seen in zip(rows, shown, strict=True):
        assert {name: row[name] for name in seen} == {
            name: "" if cell is None else str(cell) for name, cell in seen.items()
        }

    command = page.data("export", query, what=panel, format="csv", command=True)["command"]
    assert printed(command) == file and rows[0]["made with"].endswith(command)

    _, verb, _, *arguments = shlex.split(command.removesuffix(" --format=csv"))
    options = lexidrift.commands[verb].make_context(verb, ["demo", *arguments]).params
    words = options.get("word") or options.get("words") or None
    keywords = {
        key: value
        for key, value in options.items()
        if key not in ("corpus", "word", "words", "kind", "targets", "answer")
    }
    called = getattr(explorer, verb)(demo, *[words] * (verb != "keywords"), **keywords)
    table = list(
        csv.reader(io.StringIO(printed(command.removesuffix(" --format=csv")).decode()), delimiter="\t")
    )
    assert (
        table[0] == called.columns
        and [row[0] for row in table[1:]] == called[:, 0].to_list()
        and len(called) == len(rows)
    )

    kept = page.data("keep-view", query, what=panel)["content"]
    assert kept["figure"] or len(kept["quotes"]) == min(len(rows), 10) or len(kept["table"]) == len(rows) + 1
    if PARTIES in query or "word=liberty&" in query:
        labels = [
            *rows[0],
            *(row.get(name, "") for row in rows for name in ("Linked", "Link", "Finding")),
            kept["figure"],
            page.export("scene", "gexf", query).text if PARTIES in query else "",
        ]
        assert not re.search(r"(?i)\b(earlier|later|lost|gained)(\b|_)", " ".join(labels))


@pytest.mark.parametrize("kind", ["svg", "gexf", "graphml"])
def test_the_command_of_a_figure_prints_that_kind_of_file(page, kind):
    query = "word=war&word=peace&arrangement=apart&rank=8"
    command = page.data("export", query, what="scene", format=kind, command=True)["command"]
    assert printed(command) == page.export("scene", kind, query).data


def test_after_a_slider_moves_communities_are_those_of_a_reload_and_keep_their_colours(page, demo):
    nodes = [
        each["data"] | each["position"]
        for each in page.data("scene", "word=power&rank=24")["elements"]
        if "position" in each
    ]
    memory = {node["id"]: node | {"shown": True} for node in nodes}
    exported = nx.parse_graphml(page.export("scene", "graphml", "word=power", memory=memory).data)
    assert dict(exported.nodes(data="community")) == dict(
        explorer.graph(demo, "power").nodes(data="community")
    )
    rows = page.data("scene", "word=power", memory=memory)["rows"]
    same = [row["colour"] == memory[row["word"]]["colour"] for row in rows if row["word"] in memory]
    assert sum(same) > 0.7 * len(same)


def test_with_two_targets_each_row_has_one_targets_counts(demo):
    table = explorer.neighbours(demo, ["liberty", "freedom"], rank=8)
    assert table["word"].is_duplicated().any()
    for row in table.to_dicts():
        periods = explorer.lines(demo, row["target"], beside=row["word"])["period"]
        assert [row["earlier_count"], row["later_count"]] == [
            (periods == label).sum() for label in ("1790–1901", "1902–2026")
        ]
