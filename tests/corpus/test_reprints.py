"""Finding the passages that are printed more than once."""

import random
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pytest

import explorer
from benchmarks.reprints import CASES, NOTICE, misread
from explorer.corpus.repeats import search, sketches
from explorer.corpus.reprints import folded, once, printings, reprint_count
from tests.naive import TEXTS, prose, topic_lines, zipf_lines
from tests.stored.earlier import as_format_1


def built(folder, *texts, **options):
    documents = [explorer.Document(str(n), text, year=1900 + n) for n, text in enumerate(texts)]
    return explorer.build(documents, folder / "corpus", language="en", **options)


def repeats(corpus):
    return printings(corpus) != np.arange(corpus.manifest.sentences)


def alike(one, other):
    """The rule for sentences that stand alone, for those that have no pair of words twice."""

    def shared(own, theirs):
        pairs = set(pairwise(theirs))
        return len({at + side for at, pair in enumerate(pairwise(own)) if pair in pairs for side in (0, 1)})

    longer = max(len(one), len(other))
    return min(len(one), len(other)) >= 8 and min(shared(one, other), shared(other, one)) >= 0.8 * longer


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_comparing_all_pairs(seed, tmp_path):
    generator, words = random.Random(seed), [f"w{n}" for n in range(2000)]
    originals = [generator.sample(words, generator.randint(3, 40)) for _ in range(60)]
    lines = [
        [
            generator.choice(words) if generator.random() < noise else word
            for word in generator.choice(originals)
        ]
        for noise in generator.choices([0, 0.03, 0.5], k=300)
    ]
    # A document each, so that none is in a run.
    firsts = printings(built(tmp_path, *map(" ".join, lines), tokenised=True))
    groups = list(range(len(lines)))
    for later, line in enumerate(lines):
        for earlier in (earlier for earlier in range(later) if alike(line, lines[earlier])):
            low, high = sorted((groups[earlier], groups[later]))
            groups = [low if group == high else group for group in groups]
    assert [groups[first] for first in firsts] == groups
    # Min-hashes miss some pairs that are only just alike.
    assert len(lines) - len(set(firsts)) >= 0.9 * (len(lines) - len(set(groups))) > 90


@pytest.mark.parametrize("case", [case for case in CASES if not case.startswith("10%")])
def test_spoiled_printings_are_found_with_their_short_sentences(case, tmp_path):
    generator, speech = random.Random(1), prose(1)
    corpus = built(tmp_path, prose(2), *(CASES[case](speech, generator) for _ in range(20)), prose(3))
    owners, short = corpus.sentence_documents, np.diff(corpus.tokens.starts) < 8
    later = (owners > 1) & (owners <= 20)
    assert repeats(corpus)[later].mean() > 0.97 and repeats(corpus)[later & short].mean() > 0.9
    assert not repeats(corpus)[~later].any()


def test_each_printing_is_of_its_own_sentence(tmp_path):
    generator = random.Random(1)
    corpus = built(tmp_path, *(misread(prose(1), 0.02, generator) for _ in range(10)))
    firsts = printings(corpus).reshape(10, -1)
    assert (firsts % firsts.shape[1] == firsts[0]).all()


@pytest.mark.parametrize("notice", [NOTICE, "All rights reserved. Printed in England. Not for sale abroad."])
def test_a_notice_is_one_passage_whatever_name_and_number_it_has(notice, tmp_path):
    names = ["Ann Lee", "Bo Tran", "Carla de Souza", "Dee"] * 3
    texts = [f"{prose(n, 10)}\n\n{notice.format(name=name, number=n)}" for n, name in enumerate(names)]
    found = repeats(built(tmp_path, *texts)).reshape(len(texts), -1)
    assert found[1:, 10:].mean() > 0.95 and not found[:, :10].any()


def test_formulas_and_short_sentences_that_stand_alone_are_not_reprints(tmp_path):
    ends = ["wheat is dear", "the fleet has sailed", "nobody came", "our envoy was recalled"]
    texts = [
        f"{prose(n, 3)} Thank you very much. {prose(n + 9, 3)} I have the honour to inform you that {end} {n}."
        for n, end in enumerate(ends)
    ]
    assert not repeats(built(tmp_path, *texts)).any()


def test_text_of_few_words_has_no_reprints(pair, topics):
    for corpus in (topics, pair(*TEXTS), pair(zipf_lines(1, 3000), topic_lines(3, "a"))):
        assert repeats(corpus).mean() < 0.001


def test_little_of_the_demo_is_reprinted(demo):
    assert 0.005 < repeats(demo).mean() < 0.015


@pytest.mark.parametrize("text", ["Go.", "Go. ... ! Go.", "? Go on. " * 30])
def test_text_with_hardly_a_word(text, tmp_path):
    assert not repeats(built(tmp_path, text, text)).any()


def test_one_sentence_printed_very_often_takes_one_comparison_each(pair, monkeypatch):
    rows, overlap = [], search.overlap
    monkeypatch.setattr(search, "overlap", lambda own, other: rows.append(len(own)) or overlap(own, other))
    corpus = pair(["a b c d e f g h i j"] * 100_000, ["k l"])
    assert Counter(printings(corpus).tolist()) == {0: 100_000, 100_000: 1} and sum(rows) < 101_000


def test_the_result_does_not_depend_on_how_the_work_is_cut_up(tmp_path, monkeypatch):
    generator = random.Random(1)
    corpus = built(tmp_path, *(CASES["2%, other line wraps"](prose(1, 30), generator) for _ in range(6)))
    monkeypatch.setattr(sketches, "_RUN_TOKENS", 70)
    monkeypatch.setattr(sketches, "_RUN_KEYS", 7)
    monkeypatch.setattr(search, "RUN_WORDS", 90)
    monkeypatch.setattr(search, "_RUN_SENTENCES", 5)
    again = search.find_printings(lambda: corpus.tokens, corpus.vocabulary.forms, corpus.sentence_documents)
    assert again.tolist() == printings(corpus).tolist()


def test_once_keeps_the_first_printing_among_those_given(tmp_path):
    corpus, generator = built(tmp_path, *[prose(1, 10), prose(2, 10)] * 3, prose(3, 10)), random.Random(0)
    for size in range(70):
        given, passages = np.array(sorted(generator.sample(range(70), size)), np.int32), defaultdict(list)
        for sentence in given.tolist():
            passages[sentence % 20 if sentence < 60 else sentence].append(sentence)
        kept, counts = folded(corpus, given)
        assert once(corpus, given).tolist() == kept.tolist() == [each[0] for each in passages.values()]
        assert counts.tolist() == [len(each) for each in passages.values()]
        assert reprint_count(corpus, given) == size - len(passages)


def test_printings_outlast_a_new_stop_list_and_are_worked_out_for_format_1(tmp_path):
    corpus = built(tmp_path, prose(1), prose(2), prose(1))
    expected, report = printings(corpus).tolist(), explorer.report(corpus)["repeats"]
    corpus = explorer.set_stopwords(corpus, "none")
    assert corpus.stored_printings.tolist() == expected and "printings.bin" in corpus.manifest.checksums
    as_format_1(corpus.folder)
    old = explorer.open_corpus(corpus.folder)
    assert printings(old).tolist() == expected and explorer.report(old)["repeats"] == report != []
    assert (old.index / "cache" / "printings.npz").exists()
    assert printings(explorer.set_stopwords(old, "default")).tolist() == expected
