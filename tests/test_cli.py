import csv
import io
import json

import networkx as nx
import pytest

import explorer
from tests.programs import run


def test_build_then_info(tmp_path):
    (tmp_path / "a.txt").write_text("x y z\nx y\n")
    (tmp_path / "b.txt").write_text("x q\n")
    built = run(
        "build",
        tmp_path / "a.txt",
        tmp_path / "b.txt",
        "--out",
        tmp_path / "c",
        "--tokenised",
        "--min-count",
        2,
    )
    assert (built.returncode, built.stdout) == (0, "") and "100%" in built.stderr
    summary = json.loads(run("info", tmp_path / "c", "--json").stdout)
    assert [summary[key] for key in ("documents", "sentences", "tokens", "vocabulary")] == [2, 3, 7, 2]
    assert "first_year" not in summary


def test_the_demo_is_dated_and_credited(demo):
    summary = json.loads(run("info", "demo", "--json").stdout)
    assert summary["first_year"] == 1790 and summary["tokens"] > 1_900_000
    assert "American Presidency Project" in summary["credit"]


READERS = {
    "json": lambda text: nx.node_link_graph(json.loads(text), edges="edges"),
    "gexf": lambda text: nx.read_gexf(io.BytesIO(text.encode())),
    "graphml": nx.parse_graphml,
    "csv": lambda text: nx.Graph(
        (row["source"], row["target"], row) for row in csv.DictReader(io.StringIO(text))
    ),
}


@pytest.mark.parametrize("name", READERS)
def test_every_format_holds_the_graph_of_the_api(demo, name):
    expected = explorer.graph(demo, ["energy", "power"], split=1950, rank=9, min_ppmi=2)
    options = ["--split", 1950, "--rank", 9, "--min-ppmi", 2, "--format", name]
    graph = READERS[name](run("graph", "demo", "Energy", "powers", *options).stdout)
    assert graph.number_of_edges() == expected.number_of_edges() > 30
    for first, second, data in expected.edges(data=True):
        assert float(graph[first][second]["ppmi"]) == pytest.approx(data["ppmi"])
        assert int(graph[first][second]["count"]) == data["count"]


@pytest.mark.parametrize("method", ["louvain", "greedy", "labels"])
def test_communities_repeat_between_processes(demo, method):
    first, second = (
        run("graph", "demo", "power", "--communities", method, PYTHONHASHSEED=seed) for seed in "12"
    )
    assert first.stdout == second.stdout != ""


def test_lines_stay_text_in_a_spreadsheet_and_a_terminal(pair):
    corpus = pair(['=SUM(A1) é\t"x" \x1b[2J'], ["é"])
    printed = run("lines", corpus.folder, "é", PYTHONIOENCODING="ascii").stdout
    rows = list(csv.DictReader(io.StringIO(printed), delimiter="\t"))
    assert [row["text"] for row in rows] == ['\'=SUM(A1) é "x" \ufffd[2J', "é"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["graph", "demo", "enregy"], "Did you mean: energy"),
        (["graph", "demo", "war", "--split", "1700"], "from 1791 to"),
        (["graph", "demo", "war", "--order", "4"], "from 1 to 3"),
        (["info", "nowhere"], "does not exist"),
        (["build", "nothing.txt", "--out", "nowhere"], "nothing.txt does not exist"),
    ],
)
def test_a_mistake_is_one_message(demo, arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr and len(result.stderr.splitlines()) == 1
