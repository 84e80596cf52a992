"""Agreement with gold labels."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

import explorer
from explorer.evaluation.agreement import spearman
from tests.programs import run, write


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=30))
def test_each_resample_gets_its_own_spearman_with_ties(pairs):
    first, second = np.array([*pairs, (0, 1), (1, 0)]).T
    expected = spearmanr(first, second).statistic
    rows = spearman(np.array([first, 0 * first, -first]), np.array([second] * 3))
    np.testing.assert_allclose(rows, [expected, np.nan, -expected], atol=1e-12)
    assert np.isnan(spearman(0 * first, second))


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
            "balanced_accuracy": (1 + 2 / 3) / 2,
            "accuracy_majority_baseline": 0.75,
            "accuracy_frequency_baseline": 0,
        }
    )
    assert table.filter(measure="accuracy").select("low", "high").row(0) == (0.25, 1)


def test_answers_in_the_shared_tasks_layouts_are_written_and_read_back(topics, tmp_path):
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
    scored = run("score", topics.folder, *arguments)
    assert scored.stdout == files["diacr/gold.txt"] and "answered as unchanged: 1" in scored.stderr
    assert (tmp_path / "answer/task1/latin.txt").read_text() == "moved\t1\na1\t0\nrare\t0\n"
    found = measures(explorer.evaluate(tmp_path / "answer", tmp_path / "truth"))
    assert (found["latin", "spearman"], found["latin", "accuracy"]) == pytest.approx((1, 2 / 3))
    write(tmp_path, {"scores.tsv": run("score", topics.folder).stdout})
    printed = run("evaluate", tmp_path / "scores.tsv", tmp_path / "diacr").stdout
    assert "coverage\t0.667" in printed and "accuracy\t1.000" in printed
