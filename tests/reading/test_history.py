"""A word through time."""

import numpy as np
import pytest

import explorer
from explorer.corpus.periods import timeline
from explorer.corpus.sources import counted_tokens
from explorer.reading.turning import Turn, find_turn
from tests import experiments


def test_a_history_counts_what_the_lines_show(demo):
    table = explorer.history(demo, "energy")
    for row, period in zip(table.to_dicts(), timeline(demo).slices, strict=True):
        assert row["sentences"] == len(explorer.lines(demo, "energy", within=period.description, fold=True))
        assert row["per_million"] == pytest.approx(row["sentences"] / counted_tokens(demo, period) * 1e6)
    scored = table.drop_nulls("score")
    assert (
        scored["score"][-4:].min() > scored["score"][:2].max() and 1945 <= table["turning_point"][0] <= 1975
    )


@pytest.mark.slow
def test_planted_turning_points_lie_in_their_intervals(demo, tmp_path):
    corpus, planted = experiments.planted_turn(demo, tmp_path / "c", seed=7)
    found = {word: explorer.history(corpus, word).row(0, named=True) for word in planted}
    # Half of a word's uses change, which is too few to stand out in some.
    dated = [(found[word], year) for word, (year, _) in planted.items() if found[word]["turning_point"]]
    assert len(dated) >= 2 * len(planted) / 3
    assert sum(not row["turning_low"] <= year <= row["turning_high"] for row, year in dated) <= 1
    untouched = ["government", "country", "war", "law", "treaty", "people"]
    assert [explorer.history(corpus, word)["turning_point"][0] for word in untouched] == [None] * 6


def test_a_word_with_a_handful_of_uses_shows_no_change(pair):
    corpus = pair(["rare a"], ["rare b"], ["rare"])
    assert explorer.senses(corpus, "rare")["change"].to_list() == [None, None]
    assert explorer.history(corpus, "rare").select("score", "turning_point").rows() == [(None, None)] * 3


@pytest.mark.parametrize("seed", range(3))
def test_a_step_is_a_turn_and_a_slope_is_a_drift(seed):
    random, times = np.random.default_rng(seed), np.arange(1900, 2000)
    noise, weights = random.normal(0, 0.15, (100, 20)), np.ones(100)
    step = find_turn(noise + np.outer(times >= 1937, np.eye(20)[0]), weights, times)
    assert step.is_sharp and step.first <= 1937 == step.year <= step.last < 1940
    assert not find_turn(noise + np.outer(times / 50, np.eye(20)[0]), weights, times).is_sharp


def test_a_turn_between_distant_texts_may_lie_anywhere_between_them():
    times = np.repeat([1800, 1810, 1820, 1900, 1910], 4)
    means = np.random.default_rng(0).normal(0, 0.01, (20, 3)) + (times > 1850)[:, None]
    assert find_turn(means, np.ones(20), times) == Turn(1900, 1821, 1900, True)
