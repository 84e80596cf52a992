"""Time the context scorer on a corpus that has not been read, beside transformers on PyTorch.

    python -m benchmarks.encoder CORPUS

The peer has the same model and the same passages, and makes one pass a use.
"""

import resource
import sys
import time

import numpy as np

import explorer
from explorer.change.encoder.passages import passages_of
from explorer.change.uses.draws import drawn, is_rankable, uses_a_word
from explorer.change.uses.encoded import SENTENCE
from explorer.corpus.arrays import evenly
from explorer.corpus.cache import load, stored_like
from explorer.corpus.periods import timeline
from explorer.corpus.targets import singles


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peer_rate(corpus):
    from training.reference import Reference

    words = np.flatnonzero(is_rankable(corpus) & corpus.vocabulary.is_context)
    passages = []
    for use in evenly(
        drawn(corpus, singles(corpus, words), timeline(corpus).slices, uses_a_word(corpus)), 200
    ):
        places = np.flatnonzero(
            corpus.vocabulary.form_words[corpus.tokens[use & SENTENCE]] == words[use >> 32]
        )
        passages += passages_of(corpus, np.array([use & SENTENCE]), places[:1], np.array([1]))
    reference = Reference()
    seconds = [
        timed(lambda: [reference.vector(each.text, *each.spans[0]) for each in passages]) for _ in range(2)
    ]
    return len(passages) / min(seconds)


def main(name):
    corpus = explorer.open_corpus(name)
    if stored_like(corpus, "reading-*-part-*"):
        sys.exit(f"{name} has been read. Delete reading-*.npz in {corpus.index / 'cache'}.")
    seconds = timed(lambda: explorer.score(corpus, method="context"))
    uses = sum(len(load(corpus, part)["keys"]) for part in stored_like(corpus, "reading-*-part-*"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(
        f"{uses:,} uses in {seconds:.0f} s, {uses / seconds:.0f} a second, within {peak:.1f} GB", flush=True
    )
    rate = peer_rate(corpus)
    print(f"PyTorch: {rate:.1f} uses a second. Ratio: {uses / seconds / rate:.1f}")
    line = timeline(corpus)
    for split in line.splits_around(line.ends()):
        for method in ("network", "context"):
            afresh = explorer.open_corpus(name)
            seconds = timed(lambda: explorer.score(afresh, method=method, split=split))  # noqa: B023
            print(f"Split at {split}, {method}: {seconds:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1])
