"""What every scorer promises, the decision rules, and evaluation."""

import numpy as np
import pytest
from scipy.stats import false_discovery_control

import explorer
from explorer.change.rules import gap_cut, mean_cut, q_values
from explorer.change.scorers import SCORERS

SETTINGS = {"dimensions": 8, "epochs": 12, "min_ppmi": 0.1}
STABLE = ["a1", "b1", "c1", "d1", "e1"]


@pytest.mark.parametrize(
    "method", [name for name in SCORERS if name != "context"]
)  # test_context.py has that one.
def test_every_scorer_finds_the_change_and_withholds_thin_evidence(topics, method):
    table = explorer.score(topics, ["moved", *STABLE, "gone", "rare", "unheard"], method=method, **SETTINGS)
    assert table["score"].arg_max() == 0
    assert table["changed"].to_list() == [1, 0, 0, 0, 0, 0, None, None, None]
    assert table["score"].null_count() == 3
    assert table["reason"].to_list() == [None] * 6 + [
        "not in period2",
        "in only 1 sentence of period1",
        "not in the corpus",
    ]
    whole = explorer.score(topics, method=method, **SETTINGS)
    assert whole.filter(changed=1)["word"].to_list() == ["moved"] and len(whole) == topics.manifest.vocabulary
    assert explorer.score(topics, ["rare"], method=method, **SETTINGS)["changed"].to_list() == [None]


def test_a_word_from_few_documents_has_no_score(demo):
    first, second = explorer.score(demo, ["Treaties", "hussein"], split=2003, min_sentences=4).to_dicts()
    assert first["scored_as"] == "treaty" and first["score"] is not None
    assert second["score"] is None and "documents of" in second["reason"]


def test_rules_worked_on_paper(topics):
    scores = np.array([0.1, 0.2, 0.45, 0.5, 1.0])
    assert (mean_cut(scores), gap_cut(scores)) == pytest.approx((0.45, 0.75))
    assert not (np.full(3, 0.7) > mean_cut(np.full(3, 0.7))).any()
    np.testing.assert_allclose(q_values(np.array([0.01, np.nan, 0.04, 0.03])), [0.03, np.nan, 0.04, 0.04])
    by_hand = explorer.score(topics, ["moved", *STABLE], threshold=-1)
    assert by_hand["changed"].sum() == 6


@pytest.mark.parametrize("count", [1, 2, 200])
def test_q_values_are_those_of_scipy(count):
    p = np.random.default_rng(count).random(count).round(2) ** 3
    np.testing.assert_allclose(
        q_values(np.append(p, np.nan)), [*np.ravel(false_discovery_control(p)), np.nan]
    )


def test_a_query_that_cannot_be_read_is_not_called_absent(topics):
    broken, absent = explorer.score(topics, ['[pos="NOUN"]', "nowhere"])["reason"]
    assert absent == "not in the corpus" and "not in the corpus" not in broken
