"""The default scorer's mathematics, and its behaviour on real text with a known answer."""

from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import explorer
from explorer.change.scorers.contrast import FLOOR, Sample, contrast
from explorer.change.uses.coordinates import word_coordinates
from explorer.change.uses.counts import use_space
from explorer.change.uses.spectrum import leading_eigenpairs
from tests import experiments


def sample(means, weights, owners=None):
    weights = np.array(weights, float)
    return Sample(
        np.array(means, float) * weights[:, None],
        weights,
        np.zeros(len(weights), int) if owners is None else owners,
    )


def similarity(pairs):
    pairs = list(pairs)
    return np.average([a @ b for (a, _), (b, _) in pairs], weights=[v * w for (_, v), (_, w) in pairs])


def naive_estimate(tighter, other):
    within = similarity(permutations(tighter, 2))
    return (within - similarity(product(tighter, other))) / (max(within, 0) + FLOOR)


def test_a_new_sense_in_a_quarter_of_the_uses_scores_a_quarter():
    old, new = [1, 0], [0, 1]
    found = contrast(sample([old] * 4, [1] * 4), sample([old, old, old, new], [1] * 4), 1)
    assert found.estimate == pytest.approx([0.25 / (1 + FLOOR)])
    assert found.error == pytest.approx([0.25 / (1 + FLOOR)])  # The standard error of the mean of 0, 0, 0, 1.
    assert found.freedom == [3]


@given(st.integers(0, 9999))
def test_estimate_and_error_equal_explicit_pairs_and_an_explicit_jackknife(seed):
    random = np.random.default_rng(seed)
    sizes = random.integers(4, 9, (2, 3))
    sources = [
        [[(random.normal(0.5, 1, 5), random.uniform(1, 3)) for _ in range(n)] for n in row] for row in sizes
    ]
    samples = [
        sample(
            *zip(*(source for word in period for source in word), strict=True), np.repeat(np.arange(3), row)
        )
        for period, row in zip(sources, sizes, strict=True)
    ]
    found = contrast(*samples, 3)
    for word, both in enumerate(zip(*sources, strict=True)):
        other, tighter = sorted(both, key=lambda period: similarity(permutations(period, 2)))
        replicates = (
            [naive_estimate(tighter[:i] + tighter[i + 1 :], other) for i in range(len(tighter))],
            [naive_estimate(tighter, other[:i] + other[i + 1 :]) for i in range(len(other))],
        )
        assert found.estimate[word] == pytest.approx(naive_estimate(tighter, other))
        assert found.error[word] ** 2 == pytest.approx(
            sum(np.var(each) * (len(each) - 1) for each in replicates)
        )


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
        total = total @ use_space(demo).whitening
        np.testing.assert_allclose(found, total / np.linalg.norm(total), atol=1e-5)


def test_shuffled_periods_show_next_to_no_change(demo, tmp_path):
    assert experiments.share_changed_by_chance(demo, tmp_path / "c", seed=7) <= 0.01


def test_a_tenfold_fall_in_frequency_is_no_change(demo, tmp_path):
    changed = experiments.scores_after_tenfold_fall(demo, tmp_path / "c", seed=7)["changed"]
    assert changed.count() >= 30 and changed.sum() == 0


def test_planted_senses_are_ranked_by_their_rate(demo, tmp_path):
    assert experiments.planted_senses(demo, tmp_path / "c", seed=7) >= 0.85


def test_one_talkative_document_is_no_change_but_many_documents_are(demo, tmp_path):
    documents, periods = experiments.shuffled_documents(demo, seed=7)
    later = np.flatnonzero(periods)
    about_tax = [sentence for document in documents for sentence in document if "tax" in sentence]
    for number, sentence in enumerate(about_tax[:600]):
        documents[later[0]].append(["vessel" if word == "tax" else word for word in sentence])
        documents[later[-number % len(later)]].append(
            ["river" if word == "tax" else word for word in sentence]
        )
    scores = explorer.score(
        experiments.rebuilt(demo, documents, periods, tmp_path / "c"), ["vessel", "river"]
    )
    assert scores["changed"].to_list() == [0, 1]


def test_the_top_of_the_ranking_is_well_attested_and_holds_no_names(demo):
    ranking = explorer.score(demo)
    scored = ranking.drop_nulls("score")
    assert scored["score"].is_sorted(descending=True)
    assert (scored["low"] < scored["score"]).all() and (scored["score"] < scored["high"]).all()
    assert scored.head(50).select("earlier_sentences", "later_sentences").min_horizontal().min() >= 20
    rows = {row["word"]: row for row in ranking.to_dicts()}
    assert rows["energy"]["changed"] == 1 and rows["mexico"]["reason"] == "a name"
    assert explorer.score(demo, ["energy"])["score"][0] == pytest.approx(rows["energy"]["score"], abs=1e-5)
