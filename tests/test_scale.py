"""What only large corpora use, made to happen on small ones: shards, clusters, pruning and sampling."""

import os
import signal
import subprocess
import sys
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer import Document, LexidriftError
from explorer.change import attestation as evidence
from explorer.corpus import arrays, targets
from explorer.corpus.periods import timeline
from explorer.corpus.queries.matching import Run, Slot, matches_of
from explorer.ingest import build
from explorer.ingest.index import cluster, pairs, shards
from explorer.ingest.index import postings as index
from explorer.ingest.text import sentences
from explorer.network import association, whole
from explorer.network.ego import ego_graph
from explorer.network.notes import notes_on
from explorer.network.top import strongest, top_of_each_row
from explorer.network.view import View
from explorer.reading.senses import uses
from tests.naive import zipf_lines

OPTIONS = {"tokenised": True, "stopwords": ["w1"], "min_count": 2}


@pytest.fixture
def documents(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 2_000)
    monkeypatch.setattr(pairs, "_BLOCK_PAIRS", 3_000)
    monkeypatch.setattr(index, "_MERGED_POSTINGS", 700)
    return [Document(str(n), "\n".join(zipf_lines(n, 100, 400)), year=1900 + n * 7 % 12) for n in range(12)]


def contents(corpus):
    files = {path.name: path.read_bytes() for path in corpus.index.glob("*.bin")}
    return corpus.manifest.fingerprint, files


def stored_pairs(corpus):
    spell = corpus.vocabulary
    return {
        (spell[word], spell[other]): count
        for word in range(corpus.manifest.vocabulary)
        for other, count in zip(corpus.pair_words[word], corpus.pair_counts[word].tolist(), strict=True)
    }


@pytest.mark.parametrize("dense", [0, 1e9])
def test_dense_and_sparse_rows_equal_a_plain_count(documents, tmp_path, monkeypatch, dense):
    monkeypatch.setattr(pairs, "_DENSE", dense)
    monkeypatch.setattr(arrays, "_RUN_VALUES", 200)
    lines = [line.split() for document in documents for line in document.text.split("\n")]
    kept = {word for word, count in Counter(np.concatenate(lines)).items() if count >= 2} - {"w1"}
    expected = Counter(pair for line in lines for pair in permutations(kept & set(line), 2))
    assert stored_pairs(explorer.build(documents, tmp_path / "c", **OPTIONS)) == expected


def test_pruning_is_stated_and_changes_no_count_or_score(documents, tmp_path, monkeypatch):
    full = explorer.build(documents, tmp_path / "full", **OPTIONS)
    monkeypatch.setattr(pairs, "PRUNED_ABOVE", 100)
    pruned = explorer.build(documents, tmp_path / "pruned", **OPTIONS)
    assert stored_pairs(pruned) == {pair: count for pair, count in stored_pairs(full).items() if count > 1}
    for settings in ({"min_pair_count": 2, "order": 2}, {"min_pair_count": 1, "links": 0}):
        before, after = (explorer.graph(each, "w20", min_ppmi=0, **settings) for each in (full, pruned))
        assert list(before.edges(data=True)) == list(after.edges(data=True)) != []
    assert (
        "needs 2 shared sentences"
        in notes_on(pruned, ego_graph(pruned, View(words=("w20",), min_pair_count=1)))[-1].text
    )
    assert "only one sentence are not stored" in " ".join(explorer.report(pruned)["notices"])
    with pytest.raises(LexidriftError, match="minimum pair count to 2"):
        explorer.score(pruned, ["w2"], method="resistance")
    assert explorer.set_stopwords(pruned, ["w2"]).pair_counts.values.min() == 2


def test_a_killed_build_goes_on_from_its_finished_shards(documents, tmp_path, monkeypatch):
    (texts := tmp_path / "texts").mkdir()
    for document in documents:
        (texts / f"{document.name}.txt").write_text(document.text)
    script = """import os, sys, explorer
from explorer.ingest.index import shards
shards.SHARD_CHARACTERS = 2_000
explorer.build(*sys.argv[1:], tokenised=True, progress=lambda stage, _: stage == "Counting pairs" and os._exit(9))"""
    assert subprocess.run([sys.executable, "-c", script, texts, tmp_path / "c"], check=False).returncode == 9
    finished = sorted((tmp_path / ".c.building" / "shards").iterdir())
    with pytest.raises(LexidriftError, match="not a language code"):  # A slip must not cost the shards.
        explorer.build(texts, tmp_path / "c", language="english")
    os.truncate(finished[0] / "tokens.bin", 8)
    (texts / "11.txt").write_text(documents[11].text.replace("w3 ", "w4 "))
    expected = contents(explorer.build(texts, tmp_path / "fresh", tokenised=True))
    redone, tokenise = [], shards.tokenise
    monkeypatch.setattr(
        shards, "tokenise", lambda table, pattern: redone.append(1) or tokenise(table, pattern)
    )
    assert contents(explorer.build(texts, tmp_path / "c", tokenised=True)) == expected
    # The damaged shard, and the one whose text has changed.
    assert len(redone) == 2 < len(finished) - 3
    assert not (tmp_path / ".c.building").exists()


@pytest.mark.slow
def test_a_cluster_builds_the_same_corpus_even_when_it_loses_workers(documents, tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    expected = contents(explorer.build(documents, tmp_path / "alone", **OPTIONS))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options, local_directory=tmp_path) as workers, Client(workers) as client:
        monkeypatch.setattr(
            shards, "tokenise", None
        )  # Only the workers, which are other processes, still can.
        shared = {"scheduler": workers.scheduler_address, **OPTIONS}
        assert contents(explorer.build(documents, tmp_path / "calm", **shared)) == expected
        victims = dict(
            zip(("Splitting sentences", "Counting pairs"), client.run(os.getpid).values(), strict=True)
        )

        def kill(stage, done):
            if stage in victims and done > 0.25:
                os.kill(victims.pop(stage), getattr(signal, "SIGKILL", signal.SIGTERM))

        assert contents(explorer.build(documents, tmp_path / "storm", progress=kill, **shared)) == expected
        assert not victims
        with (
            pytest.raises(LexidriftError, match="cannot see"),
            cluster.workers(workers.scheduler_address, tmp_path / "no"),
        ):
            pass
        with pytest.raises(LexidriftError, match="words in a row"):
            explorer.build(
                [Document("x", "a," * 2000)], tmp_path / "bad", scheduler=workers.scheduler_address
            )
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 0.2)
    with pytest.raises(LexidriftError, match="No Dask scheduler answers"):
        explorer.build(documents, tmp_path / "late", **shared)


def test_a_text_past_the_limit_is_refused(documents, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "MAX_TOKENS", 1_000)
    with pytest.raises(LexidriftError, match="over 1,000 tokens"):
        explorer.build(documents, tmp_path / "c", **OPTIONS)
    assert not list(tmp_path.iterdir())


def test_pieces_of_prose_end_where_sentences_do(tmp_path, monkeypatch):
    monkeypatch.setattr(sentences, "_PIECE_CHARACTERS", 1_000)
    corpus = explorer.build(
        [Document("a", "Mr. Smith said “We\nagree.” " * 500)], tmp_path / "c", language="en"
    )
    assert explorer.lines(corpus, "agree")["text"].to_list() == ["Mr. Smith said “We\nagree.”"] * 500


def test_the_short_cuts_for_frequent_words_change_nothing(documents, tmp_path, monkeypatch):
    corpus = explorer.build(documents, tmp_path / "c", **OPTIONS)
    for description in ("1900", "1903..1907", "1901..", "1900|1911"):
        period = timeline(corpus).described(description)
        for word in (0, 5, 200):
            held = corpus.postings[word]
            assert (
                period.select(corpus, held).tolist()
                == held[period.documents[corpus.sentence_documents[held]]].tolist()
            )
    for periods in (["..1905", "1906.."], ["1900", "1901.."]):
        monkeypatch.setattr(evidence, "_LONG", 10**9)
        expected = explorer.score(corpus, periods=periods)
        monkeypatch.setattr(evidence, "_LONG", 0)
        assert explorer.score(corpus, periods=periods).equals(expected)


def test_sampled_senses_say_so_and_agree_with_their_lines(demo, monkeypatch):
    monkeypatch.setattr(uses, "MOST_SENTENCES", 300)
    demo = explorer.open_corpus(demo.folder)  # With a cache of its own.
    table, every = explorer.senses(demo, "navy", senses=2), len(explorer.lines(demo, "navy"))
    assert set(table["counted_in"]) == {f"a random sample of 300 of its {every:,} sentences"}
    assert len(explorer.lines(demo, "navy", sense=[1, 2], senses=2)) == 300
    for row in table.to_dicts():
        within = row["period"].replace("–", "..")
        lines = explorer.lines(demo, "navy", sense=row["number"], senses=2, within=within, fold=True)
        assert len(lines) == row["sentences"]


@given(st.lists(st.integers(0, 4)), st.integers(1, 8))
def test_the_strongest_are_the_head_of_a_stable_sort(values, most):
    expected = sorted(range(len(values)), key=lambda place: -values[place])[:most]
    assert strongest(np.array(values, float), most).tolist() == expected


@given(st.lists(st.lists(st.integers(0, 3), max_size=20), min_size=1, max_size=8), st.integers(1, 6))
def test_the_top_of_each_row_is_the_head_of_its_stable_sort(rows, rank):
    heads = [sorted(range(len(row)), key=lambda place: -row[place])[:rank] for row in rows]
    expected = [place in head for row, head in zip(rows, heads, strict=True) for place in range(len(row))]
    starts = np.cumsum([0, *map(len, rows)])
    assert top_of_each_row(np.concatenate(rows, dtype=float), starts, rank).tolist() == expected


@given(
    st.lists(st.text("ab", min_size=1, max_size=6), min_size=1, max_size=6),
    st.text("ab", min_size=1, max_size=4),
)
def test_a_phrase_is_found_only_inside_a_sentence(lines, phrase):
    starts = np.cumsum([0, *map(len, lines)])
    expected = [
        start + place
        for start, line in zip(starts, lines, strict=False)
        for place in range(len(line))
        if line.startswith(phrase, place)
    ]
    run, pattern = (
        Run(np.array(list("".join(lines).encode())), starts, np.arange(256), np.arange(len(lines))),
        [Slot(np.array([each])) for each in phrase.encode()],
    )
    assert matches_of(run, [tuple(pattern)], ()).starts.tolist() == expected


def test_threads_and_blocks_change_no_network(documents, tmp_path, monkeypatch):
    def results(corpus):
        graph = explorer.graph(corpus, ["w0 w2", "w3"], min_ppmi=0)
        scores = [
            explorer.score(corpus, ["w2", "w9"], method="path", **more)["score"].to_list()
            for more in ({}, {"min_ppmi": 0, "rank": 5})
        ]
        return list(graph.edges(data=True)), scores

    expected = results(corpus := explorer.build(documents, tmp_path / "c", **OPTIONS))
    monkeypatch.setattr(whole, "_BLOCK_PAIRS", 300)
    monkeypatch.setattr(targets, "_SEARCHED_AT_ONCE", 20)
    monkeypatch.setattr(association, "_MANY_SENTENCES", 0)
    monkeypatch.setattr(association, "_LONG_ROW", 0)
    monkeypatch.setattr(arrays, "_LARGE_BYTES", 0)
    assert results(explorer.open_corpus(corpus.folder)) == expected
    assert expected[0] and None not in expected[1][1]


@given(st.lists(st.lists(st.integers(0, 9), max_size=4), min_size=1, max_size=6), st.data())
def test_rows_are_taken_in_any_order(rows, data):
    chosen = data.draw(st.lists(st.integers(0, len(rows) - 1), max_size=5))
    ragged = arrays.Ragged(np.concatenate(rows).astype(np.int32), np.cumsum([0, *map(len, rows)]))
    taken = ragged.take(np.array(chosen, np.int32))
    assert [taken[row].tolist() for row in range(len(taken))] == [rows[row] for row in chosen]
