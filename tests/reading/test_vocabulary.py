"""Keywords, what took a word's place, and merged spellings."""

import re
import shutil

import numpy as np
import pytest
from scipy import sparse, stats

import explorer
from explorer.reading.vocabulary.rates import Rates, compared
from tests import traps
from tests.experiments import random_words
from tests.naive import topic_lines


def rates(counts, tokens):
    counts = sparse.csr_array(np.atleast_2d(counts).astype(float))
    return Rates.of(counts, counts.power(2), np.array(tokens, float))


def test_rates_worked_on_paper_and_against_oracles():
    # Even use is as sure as independent uses, whose interval is Garwood's.
    low, high = rates([3, 3], [100, 100]).interval()
    assert (low[0], high[0]) == pytest.approx(stats.chi2.ppf([0.025, 0.975], [12, 14]) / 400)
    assert rates([0, 12], [100, 100]).variance[0] == pytest.approx(2 * (6**2 + 6**2))
    counts = np.array([9, 30, 2, 14, 41, 6, 25, 60, 33, 18, 52, 47])
    found = compared(rates(counts, [1000] * 6 + [0] * 6), rates(counts, [0] * 6 + [1000] * 6))
    dealt = stats.permutation_test(
        (counts[:6], counts[6:]), lambda a, b, axis: b.mean(axis) - a.mean(axis)
    ).null_distribution
    assert found["p"][0] == pytest.approx(
        2 * stats.norm.sf((counts[6:].mean() - counts[:6].mean()) / dealt.std())
    )
    assert found["log_ratio"][0] == pytest.approx(np.log2(235.5 / 102.5))


@pytest.fixture(scope="module")
def texts(demo):
    return traps.texts_of(demo)[::2]


def test_documents_dealt_at_random_have_next_to_no_keywords_even_with_reprints_and_a_talker(texts, tmp_path):
    texts = [texts[number] for number in np.random.default_rng(0).permutation(len(texts))]
    talk = " ".join(f"The zebra number {n} saw {n * 7} more of them near gate {n * 3}." for n in range(400))
    table = explorer.keywords(traps.built(texts[:90], [*texts[90:], *texts[-2:] * 20, talk], tmp_path / "c"))
    assert len(table) > 3000 and table["trend"].count() <= len(table) / 100
    assert table.filter(word="zebra").select("trend", "earlier_uses").rows() == [(None, 0)]


def test_a_planted_replacement_is_new_and_takes_over_its_contexts(demo, texts, tmp_path):
    words = {word: f"zz{word}" for word in random_words(demo, 300, 900, 8, 0)}
    forms = {
        form: words[word]
        for form, number in zip(demo.vocabulary.forms[:9000], demo.vocabulary.form_words, strict=False)
        if (word := demo.vocabulary[number]) in words
    }
    half, pattern = len(texts) // 2, re.compile(rf"\b({'|'.join(forms)})\b")
    # In order of time, so that many other words rise too.
    corpus = traps.built(
        texts[:half],
        [pattern.sub(lambda found: forms[found[0]], text) for text in texts[half:]],
        tmp_path / "c",
    )
    new = explorer.keywords(corpus, trend="new")["word"]
    found = [
        words[word] in explorer.keywords(corpus, replacing=word)["word"][:3]
        for word in words
        if words[word] in new
    ]
    assert len(new) > 100 and len(found) >= 5 and sum(found) >= len(found) - 1


def test_the_demo_has_new_and_lost_words_and_phrases_with_the_counts_of_their_lines(demo):
    rows = explorer.keywords(demo).rows_by_key("word", named=True, unique=True)
    assert [rows[word]["trend"] for word in ("nuclear", "health care", "treasury notes", "vessel")] == [
        "new",
        "new",
        "lost",
        "falling",
    ]
    for word in ("nuclear", "meeting", "health care", "rule of law"):
        lines, row = explorer.lines(demo, word, fold=True), rows[word]
        assert row["first_year"] == lines["year"].min() and row["low"] < row["log_ratio"] < row["high"]
        assert len(lines) <= row["earlier_uses"] + row["later_uses"] < 1.2 * len(lines)
    parties = explorer.keywords(demo, periods=["party=Whig", "party=Republican"], terms="words")
    assert parties["trend"].count() and not parties["phrase"].any()
    assert explorer.keywords(demo, voice="president")["trend"].count() < sum(
        bool(row["trend"]) for row in rows.values()
    )


def test_single_texts_are_tested_by_their_passages(pair):
    corpus = pair(topic_lines(1, "a"), [line.replace("a3", "novel") for line in topic_lines(2, "a")])
    found = explorer.keywords(corpus, trend="keywords")
    assert sorted(found.select("word", "trend", "first_year").filter(~found["phrase"]).rows()) == [
        ("a3", "lost", None),
        ("novel", "new", None),
    ]


def test_merged_spellings_equal_a_build_of_respelled_text_and_can_be_undone(tmp_path):
    def built(name, old):
        lines = [
            [
                line.replace("a1 ", f"{old if year < 1903 else 'cooperation'} ")
                for line in topic_lines(year, "a", 300)
            ]
            for year in range(1900, 1908)
        ]
        documents = [explorer.Document(str(n), "\n".join(own), 1900 + n) for n, own in enumerate(lines)]
        return explorer.build(documents, tmp_path / name, tokenised=True, stopwords="none")

    def arrays(corpus):
        return {
            name: (corpus.index / name).read_bytes()
            for name in corpus.manifest.files
            if name.startswith(("post", "bag", "pair"))
        }

    first, even = built("c", "co-operation"), built("even", "cooperation")
    before, fingerprint = arrays(first), first.manifest.fingerprint
    assert explorer.spellings(first, split=1903).rows() == [("co-operation", "cooperation", False)]
    merged = explorer.merge_spellings(first, "co-operation", "cooperation")
    assert arrays(merged) == arrays(even) != before
    assert (
        len(explorer.lines(merged, "co-operation"))
        == len(explorer.lines(even, "cooperation"))
        > len(explorer.lines(merged, "=co-operation"))
    )
    rebuilt = explorer.set_stopwords(built("c", "co-operation"), "none")
    assert arrays(rebuilt) == arrays(even)
    assert explorer.spellings(rebuilt).rows() == [("co-operation", "cooperation", True)]
    undone = explorer.merge_spellings(rebuilt, "co-operation", None)
    assert (arrays(undone), undone.manifest.fingerprint) == (before, fingerprint)
    with pytest.raises(explorer.LexidriftError, match="is not merged"):
        explorer.merge_spellings(undone, "co-operation", None)


def test_a_reading_outlasts_a_merger(topics, small_model, tmp_path):
    corpus, method = (
        explorer.open_corpus(shutil.copytree(topics.folder, tmp_path / "c")),
        {"method": "context", "model": small_model},
    )
    before = explorer.score(corpus, ["moved"], **method)
    merged = explorer.merge_spellings(corpus, "f1", "f2")
    parts = len([*merged.index.glob("cache/reading-*-part-*")])
    assert merged.vocabulary.require("moved") != corpus.vocabulary.require("moved")
    assert explorer.score(merged, ["moved"], **method)["estimate"][0] == pytest.approx(before["estimate"][0])
    assert len([*merged.index.glob("cache/reading-*-part-*")]) == parts > 0
