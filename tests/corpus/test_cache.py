"""The cache of an open corpus."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import explorer
from explorer.corpus import cache


def test_the_longest_unused_goes_first_and_a_view_weighs_what_it_keeps(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 250_000)
    kept = cache.Cache()
    for key in "abac":
        kept.get(key, lambda: {"rows": [np.zeros(100_000, np.uint8)[:1]]})
    assert [kept.peek(key) is not None for key in "abc"] == [True, False, True]
    assert 200_000 < kept.bytes < 202_000


def test_threads_that_want_one_value_share_the_work():
    kept, calls, everyone = cache.Cache(), [], threading.Barrier(4)

    def ask(_):
        everyone.wait()
        return kept.get("key", lambda: calls.append(np.linalg.eigh(np.eye(300))) or len(calls))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(4))) == [1] * 4


def use(corpus):
    graph = explorer.graph(corpus, ["public debt", "war"], arrangement="apart", ranking="llr")
    tables = [call(corpus, "navy") for call in (explorer.history, explorer.senses, explorer.lines)]
    return list(graph.edges(data=True)), [
        table.rows() for table in (*tables, explorer.score(corpus, ["navy"]))
    ]


def test_a_corpus_that_is_let_go_is_unmapped_at_once(demo):
    corpus = explorer.open_corpus(demo.folder)
    use(corpus)
    mapped = weakref.ref(corpus.postings.values.base)
    gc.disable()
    try:
        del corpus
        assert mapped() is None
    finally:
        gc.enable()


def test_a_small_cache_stays_small_and_changes_no_result(demo, monkeypatch):
    expected = use(demo)
    monkeypatch.setattr(cache, "MOST_BYTES", 8_000_000)
    corpus = explorer.open_corpus(demo.folder)
    assert use(corpus) == expected and corpus.cache.bytes <= 8_000_000 < demo.cache.bytes
