"""What every scorer promises, the decision rules, and evaluation."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, spearmanr

import explorer
from explorer import LexidriftError
from explorer.change.decisions import gap_cut, mean_cut, q_values
from explorer.change.evaluation import spearman
from explorer.change.options import METHODS
from explorer.change.ranking import SCORERS
from explorer.change.wordlists import parse_targets, parse_values
from tests.naive import topic_lines
from tests.test_cli import run

SETTINGS = {"dimensions": 8, "epochs": 12, "min_ppmi": 0.1}
STABLE = ["a1", "b1", "c1", "d1", "e1"]


@pytest.fixture(scope="module")
def corpus(pair):
    bridge = ["a0 bridge", "b0 bridge"] * 9
    return pair(
        [*topic_lines(1, "a"), *bridge, *["gone a2"] * 20, "rare a3"], [*topic_lines(2, "b"), "rare f3"]
    )


@pytest.mark.parametrize("method", METHODS)
def test_every_scorer_finds_the_change_and_withholds_thin_evidence(corpus, method):
    table = explorer.score(corpus, ["moved", *STABLE, "gone", "rare", "unheard"], method=method, **SETTINGS)
    assert table["score"].arg_max() == 0
    assert table["changed"].to_list() == [1, 0, 0, 0, 0, 0, None, None, None]
    assert table["score"].null_count() == 3
    assert table["reason"].to_list() == [None] * 6 + [
        "not in period2",
        "in only 1 sentence of period1",
        "not in the corpus",
    ]
    whole = explorer.score(corpus, method=method, **SETTINGS)
    assert whole.filter(changed=1)["word"].to_list() == ["moved"] and len(whole) == corpus.manifest.vocabulary
    assert explorer.score(corpus, ["rare"], method=method, **SETTINGS)["changed"].to_list() == [None]
    assert SCORERS.keys() == METHODS.keys()


def test_a_word_from_few_documents_has_no_score(demo):
    first, second = explorer.score(demo, ["Treaties", "hussein"], split=2003, min_sentences=4).to_dicts()
    assert first["scored_as"] == "treaty" and first["score"] is not None
    assert second["score"] is None and "documents of" in second["reason"]


def test_rules_worked_on_paper(corpus):
    scores = np.array([0.1, 0.2, 0.45, 0.5, 1.0])
    assert (mean_cut(scores), gap_cut(scores)) == pytest.approx((0.45, 0.75))
    assert not (np.full(3, 0.7) > mean_cut(np.full(3, 0.7))).any()
    np.testing.assert_allclose(q_values(np.array([0.01, np.nan, 0.04, 0.03])), [0.03, np.nan, 0.04, 0.04])
    by_hand = explorer.score(corpus, ["moved", *STABLE], threshold=-1)
    assert by_hand["changed"].sum() == 6


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=30))
def test_spearman_equals_scipy_with_ties(pairs):
    first, second = np.array([*pairs, (0, 1), (1, 0)]).T
    assert spearman(first, second) == pytest.approx(spearmanr(first, second).statistic)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def measures(table):
    return {(row["set"], row["measure"]): row["value"] for row in table.to_dicts()}


def test_evaluation_worked_on_paper(tmp_path):
    write(
        tmp_path, {"graded.txt": "a\t1\nb\t2\nc\t3\nd\t4\ne\t5\n", "binary.txt": "a 0\nb 1\nc 1\nd 1\ne 0\n"}
    )
    columns = {
        "score": [0.1, 0.3, 0.2, 0.4, None],
        "changed": [0, 1, 0, 1, None],
        "frequency_shift": [-9, 3, 2, 1, 0],
    }
    table = explorer.evaluate(pl.DataFrame({"word": [*"abcde"]} | columns), tmp_path)
    assert dict(table.select("measure", "value").rows()) == pytest.approx(
        {
            "coverage": 0.8,
            "spearman": 1 - 6 * 2 / (4 * 15),
            "spearman_frequency_baseline": -1,
            "accuracy": 0.75,
            "accuracy_majority_baseline": 0.75,
            "accuracy_frequency_baseline": 0,
        }
    )
    assert table.filter(measure="accuracy").select("low", "high").row(0) == (0.25, 1)


def test_answers_in_the_shared_tasks_layouts_are_written_and_read_back(corpus, tmp_path):
    files = {
        "latin.txt": "moved\na1\nrare\n",
        "truth/task1/latin.txt": "moved\t1\na1\t0\nrare\t1\n",
        "truth/task2/latin.txt": "moved\t0.9\na1\t0.1\nrare\t0.1\n",
        "truth/task1/german.txt": "Haus\t1\n",
        "diacr/gold.txt": "moved 1\na1 0\nrare 0\n",
    }
    arguments = [
        "--targets",
        write(tmp_path, files) / "latin.txt",
        "--answer",
        tmp_path / "answer",
        "--format",
        "diacr-ita",
    ]
    scored = run("score", corpus.folder, *arguments)
    assert scored.stdout == files["diacr/gold.txt"] and "answered as unchanged: 1" in scored.stderr
    assert (tmp_path / "answer/task1/latin.txt").read_text() == "moved\t1\na1\t0\nrare\t0\n"
    found = measures(explorer.evaluate(tmp_path / "answer", tmp_path / "truth"))
    assert (found["latin", "spearman"], found["latin", "accuracy"]) == pytest.approx((1, 2 / 3))
    write(tmp_path, {"scores.tsv": run("score", corpus.folder).stdout})
    printed = run("evaluate", tmp_path / "scores.tsv", tmp_path / "diacr").stdout
    assert "coverage\t0.667" in printed and "accuracy\t1.000" in printed


@pytest.mark.parametrize(
    "text",
    [
        "word\ndico#2\n-ne\n",
        "\ufeffword \r\n\r\ndico#2\r\n'-ne",
        "word, dico#2, -ne",
        "word dico#2 -ne",
        "# my list\nword 1\ndico#2 0\n-ne 1\n",
        'id;Lemma\n1;"word"\n2;dico#2\n;\n3;-ne\n',
    ],
)
def test_target_lists_as_people_save_them(text):
    assert parse_targets(text) == ["word", "dico#2", "-ne"]


@pytest.mark.parametrize(
    "text",
    [
        "word\t0.5\nnan\t1\n",
        "word 0,5\nnan 1",
        "Graded change, 2020\n\nword;0,5\nnan;1\n;\n",
        'Word,Gold\r\n"word",0.5\r\nnan,TRUE\r\n',
        "sep=;\nword;5e-1;\nnan;1;\n",
    ],
)
def test_label_files_as_people_save_them(text):
    assert parse_values(text, "gold.txt").rows() == [("word", 0.5), ("nan", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\t1\nb\tmuch\n", "line 2"),
        ("a\t1\nb\n", "line 2"),
        ("a\tn/a\nb\t1\n", "line 1"),
        ("a\tNaN\nb\t1\n", "line 1"),
        ("a\t1\na\t0\n", "second, different"),
        ("\n", "no words"),
    ],
)
def test_an_ambiguous_label_file_is_refused_with_its_line(text, message):
    with pytest.raises(LexidriftError, match=f"gold.txt.*{message}"):
        parse_values(text, "gold.txt")


@given(st.lists(st.floats(0, 1), min_size=1))
def test_q_values_equal_scipys(p):
    np.testing.assert_allclose(q_values(np.array([np.nan, *p]))[1:], false_discovery_control(p), atol=1e-300)
