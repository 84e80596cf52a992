"""How one word's change compares with that of words about as frequent."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.change.attestation import attest
from explorer.change.scorers.company import network_scores
from explorer.change.scorers.task import Task
from explorer.change.scoring import Scoring
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, singles

_PEERS = 150
_FEWEST_PEERS = 20


@dataclass(frozen=True)
class Standing:
    """Either a `reason` for having no score, or the default score and the share of peers that it beats."""

    reason: str | None
    score: float = 0
    low: float = 0
    high: float = 0
    beats: float | None = None


def standing(corpus: Corpus, periods: tuple[Period, Period], target: Target) -> Standing:
    scoring, words = Scoring(), [target]
    if reason := attest(corpus, words, periods, scoring.min_sentences).reasons[0]:
        return Standing(reason)
    own = network_scores(Task(corpus, periods, words, None, scoring)).row(0, named=True)
    if own["reason"]:
        return Standing(own["reason"])
    # Words are numbered by frequency. Nearby words share a band of peers, which is scored once.
    rank = target.word or np.count_nonzero(corpus.vocabulary.counts > len(target.sentences(corpus)))
    peers, scores = _band(corpus, periods, int(rank) // _PEERS)
    others = scores[(peers != target.word) & ~np.isnan(scores)]
    beats = float((others < own["score"]).mean()) if len(others) >= _FEWEST_PEERS else None
    return Standing(None, own["score"], own["low"], own["high"], beats)


@lru_cache(maxsize=1024)
def _band(corpus: Corpus, periods: tuple[Period, Period], band: int) -> tuple[np.ndarray, np.ndarray]:
    vocabulary, scoring = corpus.vocabulary, Scoring()
    words = np.flatnonzero(vocabulary.is_context & ~vocabulary.is_name)
    words = words[np.argsort(np.abs(words - (band + 0.5) * _PEERS), kind="stable")[: 4 * _PEERS]]
    peers = words[attest(corpus, singles(corpus, words), periods, scoring.min_sentences).enough][:_PEERS]
    return peers, network_scores(Task(corpus, periods, singles(corpus, peers), None, scoring))[
        "score"
    ].to_numpy()
