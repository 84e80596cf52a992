"""A word's senses."""

import polars as pl

import explorer
from explorer import Document
from tests import experiments
from tests.naive import topic_lines


def test_planted_senses_are_recovered_and_marked(pair, demo):
    purity, by_guessing = experiments.sense_purity(demo, seed=7)
    assert purity > 0.78 > 0.65 > by_guessing
    corpus = pair(topic_lines(1, "a"), topic_lines(2, "b"))
    table = explorer.senses(corpus, "moved", senses=2)
    assert {(name[0], change) for name, change in table.select("sense", "change").rows()} == {
        ("a", "lost"),
        ("b", "gained"),
    }
    for row in table.to_dicts():
        lines = explorer.lines(corpus, "moved", sense=row["number"], senses=2, sort="typical")
        assert (lines["period"] == row["period"]).sum() == row["sentences"] and row["share"] in (0, 1)


def test_a_sense_from_one_document_is_not_gained(tmp_path):
    documents = [
        Document(str(n), "\n".join(topic_lines(n, "ab"[n == 19], 300 + 900 * (n == 19))), year=1900 + n)
        for n in range(20)
    ]
    corpus = explorer.build(documents, tmp_path / "c", tokenised=True)
    table = explorer.senses(corpus, "moved", senses=2, split=1910)
    assert (
        table.filter(pl.col("sense").str.starts_with("b"))["share"][1] > 0.2
        and table["change"].null_count() == 4
    )
