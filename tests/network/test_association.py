import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.network.distribution import score_distribution
from explorer.network.separate import associations
from tests.naive import naive_network, zipf_lines

SEEDS = st.integers(0, 10_000)


def all_pairs(corpus, targets):
    network = associations(corpus, targets, None)
    found = {}
    for node in range(len(network.weights)):
        if not network.is_replaced[node]:
            others, counts = network.row(node)
            for other, score, count in zip(others, network.ppmi(node, others, counts), counts, strict=True):
                found[network.name(node), network.name(other)] = (score, count)
    return found


def assert_same(found, expected):
    assert found.keys() == expected.keys()
    np.testing.assert_allclose([found[pair] for pair in expected], list(expected.values()), atol=1e-9)


def test_values_worked_on_paper(pair):
    # c(bank_c1, river) = 2 and c(bank_c2, loan) = 1, so r is 2, 2, 1, 1 and Z = 2·2^0.75 + 2.
    corpus = pair(["bank river river", "river bank"], ["bank loan"])
    graph = explorer.graph(corpus, "bank", min_ppmi=0)
    normaliser = 2 * 2**0.75 + 2
    assert list(graph.edges(data="count")) == [("bank_c1", "river", 2), ("bank_c2", "loan", 1)]
    assert graph["bank_c1"]["river"]["ppmi"] == pytest.approx(math.log2(normaliser / 2**0.75))
    assert graph["bank_c2"]["loan"]["ppmi"] == pytest.approx(2.4232, abs=1e-4)


@given(
    SEEDS, st.sets(st.integers(0, 24), min_size=1, max_size=3), st.sets(st.integers(0, 5)), st.integers(1, 12)
)
def test_equals_rewriting_the_text_and_counting_again(pair, seed, ranks, stopped, min_count):
    targets, stop = [f"w{rank}" for rank in ranks], [f"w{rank}" for rank in stopped]
    periods = [[*zipf_lines(seed), " ".join(targets)], zipf_lines(seed + 1)]
    corpus = pair(*periods, stopwords=stop, min_count=min_count)
    assert_same(all_pairs(corpus, targets), naive_network(periods, targets, stop=stop, min_count=min_count))


def test_undated_documents_count_as_context_but_in_no_period(tmp_path):
    texts = [zipf_lines(seed) for seed in range(3)]
    documents = [
        explorer.Document(str(year), "\n".join(lines), year=year)
        for year, lines in zip((1800, 1900, None), texts, strict=True)
    ]
    corpus = explorer.build(documents, tmp_path / "c", tokenised=True, min_count=1, stopwords=["w0"])
    targets = ["w0", "w1", "w4"]
    expected = naive_network(texts[:2], targets, stop=["w0"], outside=texts[2])
    assert_same(
        all_pairs(corpus, targets),
        {ends: value for ends, value in expected.items() if not {*ends} & {*targets}},
    )


def test_the_90th_percentile_is_that_of_all_pairs(pair):
    periods = [zipf_lines(1), zipf_lines(2)]
    scores = [score for score, _ in naive_network(periods, []).values()]
    distribution = score_distribution(pair(*periods))
    assert distribution.percentile_90 == pytest.approx(np.percentile(scores, 90))
    assert distribution.pairs.sum() == sum(score > 0 for score in scores) / 2
