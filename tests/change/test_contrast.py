"""The default scorer's mathematics, and its behaviour on real text with a known answer."""

from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import explorer
from explorer.change.rules import passes
from explorer.change.scorers.contrast import LOTS, Sample, Spread, contrast, spread_of
from explorer.change.uses.coordinates import word_coordinates
from explorer.change.uses.counts import SIDE_DIMENSIONS, TOPIC, use_space
from explorer.change.uses.spectrum import leading_eigenpairs
from tests import experiments


def sample(sources):
    """One word's sample, from a list of uses for each source. The sides of a use are left empty."""
    uses = np.vstack(sources).astype(float)
    numbers = np.repeat(np.arange(len(sources)), [len(each) for each in sources])
    return Sample.of(np.pad(uses, ((0, 0), (0, 2 * SIDE_DIMENSIONS))), 0 * numbers, numbers, 1)


def test_uses_at_a_known_angle_have_the_distance_worked_on_paper():
    found = contrast(sample([[[1, 0]]] * 6), sample([[[0.6, 0.8]]] * 6), Spread())
    assert [*found.low, *found.estimate, *found.high] == pytest.approx([0.4] * 3, abs=1e-3)
    assert found.p < 1e-9


def test_a_half_new_sense_has_its_sampling_noise_taken_off():
    # The later mean is (½, ½). Two different uses agree in 4 of 12 pairs, so its squared length is ⅓, not ½.
    found = contrast(sample([[[1, 0]]] * 4), sample([[[1, 0]], [[0, 1]]] * 2), Spread(narrowness=0.5))
    assert found.estimate == pytest.approx([1 - 0.5 / np.sqrt(1 / 3)])


@given(st.integers(0, 9999))
def test_with_one_use_a_source_the_estimate_equals_explicit_pairs(seed):
    random = np.random.default_rng(seed)
    first, second = (random.normal(random.uniform(2, 5, 5), 1, (random.integers(4, LOTS), 5)) for _ in "ab")
    within = [np.mean([a @ b for a, b in permutations(each, 2)]) for each in (first, second)]
    across = np.mean([a @ b for a, b in product(first, second)])
    found = contrast(sample(first[:, None]), sample(second[:, None]), Spread())
    assert found.estimate[0] == pytest.approx(max(1 - across / np.sqrt(np.prod(within)), 0), abs=1e-9)
    assert found.low <= found.estimate <= found.high


@pytest.mark.parametrize(("sources", "uses"), [((4, 4), 30), ((2, 40), 10), ((60, 60), 2)])
def test_sources_with_habits_of_their_own_are_found_to_differ_no_more_often_than_stated(sources, uses):
    random, words, size = np.random.default_rng(1), 600, 2 * SIDE_DIMENSIONS + 5
    means, spreads, samples = random.normal(0, 0.25, (words, 1, 1, size)), random.uniform(0.3, 1.5, size), []
    for count in sources:
        habits = random.normal(0, 0.4, (words, count, 1, size))
        vectors = (means + habits + random.standard_normal((words, count, uses, size), np.float32)) * spreads
        owners, numbers, _ = np.indices(vectors.shape[:3]).reshape(3, -1)
        samples.append(Sample.of(vectors.reshape(-1, size), owners, numbers, words))
    spread = spread_of(*samples)
    assert spread.kinship == pytest.approx(0.16 / 1.16, abs=0.02)
    assert 0.01 <= (contrast(*samples, spread).p <= 0.05).mean() <= 0.08


def test_a_rarer_word_must_pass_a_stricter_test():
    p, sentences = np.array([4e-4, 1.3e-4, 1.2e-4, 3e-6, np.nan]), np.array([500, 60, 60, 10, 500])
    assert passes(p, sentences).tolist() == [True, False, True, True, False]


def test_leading_eigenpairs_match_a_dense_solver():
    random = np.random.default_rng(0)
    blocks = random.integers(8, size=900)
    links = np.triu(random.random((900, 900)) < np.where(blocks[:, None] == blocks, 0.5, 0.01), 1)
    dense = (links + links.T).astype(np.float32) / 60
    values, vectors = leading_eigenpairs(sparse.csr_array(dense), 8)
    exact_values, exact_vectors = np.linalg.eigh(dense)
    np.testing.assert_allclose(values, exact_values[::-1][:8], atol=1e-4)
    np.testing.assert_allclose(np.abs(vectors.T @ exact_vectors[:, ::-1][:, :8]), np.eye(8), atol=1e-2)


def test_a_use_vector_follows_its_formula(demo):
    word, coordinates = demo.vocabulary.require("power"), word_coordinates(demo)
    sentences = demo.postings[word][::40]
    for sentence, found in zip(
        sentences, use_space(demo).vectors(np.full(len(sentences), word), sentences), strict=True
    ):
        text = demo.vocabulary.form_words[demo.tokens[sentence]].tolist()
        total = sum(
            coordinates[other]
            * 1e-3
            / (1e-3 + demo.vocabulary.counts[other] / demo.manifest.tokens)
            / distance**0.75
            for place, other in enumerate(text)
            if other != word
            and other < len(coordinates)
            and (distance := abs(place - text.index(word))) <= 10
        )
        np.testing.assert_allclose(found[TOPIC], total / np.linalg.norm(total), atol=1e-5)


def test_shuffled_periods_show_next_to_no_change(demo, tmp_path):
    assert experiments.share_changed_by_chance(demo, tmp_path / "c", seed=7) <= 0.01


@pytest.mark.slow
def test_a_tenfold_fall_in_frequency_is_no_change(demo, tmp_path):
    changed = experiments.scores_after_tenfold_fall(demo, tmp_path / "c", seed=7)["changed"]
    assert changed.count() >= 30 and changed.sum() == 0


@pytest.mark.slow
def test_the_distance_follows_the_rate_of_a_planted_sense(demo, tmp_path):
    assert experiments.planted_senses(demo, tmp_path / "c", seed=7) >= 0.85


def test_one_talkative_document_is_no_change_but_many_documents_are(demo, tmp_path):
    documents, periods = experiments.shuffled_documents(demo, seed=7)
    later = np.flatnonzero(periods)
    about_tax = [sentence for document in documents for sentence in document if "tax" in sentence]
    for number, sentence in enumerate(about_tax[:1200]):
        # Each is moved, since a copy would be a reprint.
        new, document = ("vessel", later[0]) if number % 2 else ("river", later[number // 2 % len(later)])
        documents[document].append([new if word == "tax" else word for word in sentence])
        sentence[:] = ["the"]
    scores = explorer.score(
        experiments.rebuilt(demo, documents, periods, tmp_path / "c"), ["vessel", "river"]
    )
    assert scores["changed"].to_list() == [0, 1]


def test_the_top_of_the_ranking_has_changed_and_holds_no_names(demo):
    ranking = explorer.score(demo)
    scored = ranking.drop_nulls("score")
    assert scored["score"].is_sorted(descending=True)
    assert (scored["low"] <= scored["estimate"]).all() and (scored["estimate"] <= scored["high"]).all()
    assert scored["changed"].head(25).sum() == 25
    rows = {row["word"]: row for row in ranking.to_dicts()}
    assert rows["energy"]["changed"] == 1 and rows["mexico"]["reason"] == "a name"
    assert explorer.score(demo, ["energy"])["score"][0] == pytest.approx(rows["energy"]["score"], abs=1e-5)
