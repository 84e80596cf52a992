"""A word through time."""

import pytest

import explorer
from explorer.corpus.periods import timeline
from tests import experiments
from tests.pages import Page


def test_a_history_counts_what_the_lines_show(demo):
    table = explorer.history(demo, "energy")
    for row, period in zip(table.to_dicts(), timeline(demo).slices, strict=True):
        assert row["sentences"] == len(explorer.lines(demo, "energy", within=period.description))
        assert row["per_million"] == pytest.approx(row["sentences"] / period.tokens * 1e6)
    scored = table.drop_nulls("score")
    assert (
        scored["score"][-4:].min() > scored["score"][:2].max() and 1945 <= table["turning_point"][0] <= 1975
    )


def test_planted_turning_points_are_found_within_one_slice(demo, tmp_path):
    corpus, planted = experiments.planted_turn(demo, tmp_path / "c", seed=7)
    found = {word: explorer.history(corpus, word)["turning_point"][0] for word in planted}
    # Half of a word's uses change, which is too few to stand out in some. None may get a wrong year.
    errors = [abs(found[word] - year) for word, (year, _) in planted.items() if found[word]]
    assert max(errors) <= 10 and len(errors) >= 2 * len(planted) / 3
    untouched = ["government", "country", "war", "law", "treaty", "people"]
    assert [explorer.history(corpus, word)["turning_point"][0] for word in untouched] == [None] * 6


def test_a_word_with_a_handful_of_uses_shows_no_change(pair):
    corpus = pair(["rare a"], ["rare b"], ["rare"])
    assert explorer.senses(corpus, "rare")["change"].to_list() == [None, None]
    assert explorer.history(corpus, "rare").select("score", "turning_point").rows() == [(None, None)] * 3


def test_a_shift_that_is_too_small_is_no_turning_point_in_any_output(demo):
    row = explorer.history(demo, "time").row(0, named=True)
    assert row["turning_point"] is None and "too small to call" in row["verdict"]
    assert row["verdict"] in Page.of_visitor(demo).text("history", "word=time")
