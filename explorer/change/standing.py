"""How one word's change compares with that of words about as frequent."""

from dataclasses import dataclass

import numpy as np

from explorer.change.attestation import attest
from explorer.change.scorers.company import company_scores
from explorer.change.scorers.task import Task
from explorer.change.scoring import Scoring
from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, singles

_PEERS = 150
_FEWEST_PEERS = 20


@dataclass(frozen=True)
class Standing:
    #: What follows the word in a sentence.
    verdict: str
    #: The default score and the ends of its interval, if there is enough evidence for one.
    figures: tuple[float, float, float] | None = None


def standing(corpus: Corpus, periods: tuple[Period, Period], target: Target) -> Standing:
    scoring, words = Scoring(), [target]
    if not (reason := attest(corpus, words, periods, scoring.min_sentences).reasons[0]):
        own = company_scores(Task(corpus, periods, words, None, scoring)).row(0, named=True)
        reason = own["reason"]
    if reason:
        return Standing(f"has too little evidence for a score: {reason}.")
    # Words are numbered by frequency. Nearby words share a band of peers, which is scored once.
    rank = target.word or np.count_nonzero(corpus.vocabulary.counts > len(target.sentences(corpus)))
    peers, scores = _band(corpus, periods, int(rank) // _PEERS)
    others = scores[(peers != target.word) & ~np.isnan(scores)]
    # Parties do not change into each other.
    verb, noun, sides = (
        ("differs", "difference", "groups") if periods[0].is_group else ("changed", "change", "periods")
    )
    if own["low"] <= 0:
        verdict = f"shows no clear {noun}."
    elif len(others) < _FEWEST_PEERS:
        verdict = f"is used differently in the two {sides}."
    else:
        beats = float((others < own["score"]).mean())
        share = min(max(beats, 1 - beats), 0.99)
        verdict = f"{verb} {'more' if beats >= 0.5 else 'less'} than {share:.0%} of words this frequent."
    return Standing(verdict, (own["score"], own["low"], own["high"]))


@remembered
def _band(corpus: Corpus, periods: tuple[Period, Period], band: int) -> tuple[np.ndarray, np.ndarray]:
    vocabulary, scoring = corpus.vocabulary, Scoring()
    words = np.flatnonzero(vocabulary.is_context & ~vocabulary.is_name)
    words = words[np.argsort(np.abs(words - (band + 0.5) * _PEERS), kind="stable")[: 4 * _PEERS]]
    peers = words[attest(corpus, singles(corpus, words), periods, scoring.min_sentences).enough][:_PEERS]
    return peers, company_scores(Task(corpus, periods, singles(corpus, peers), None, scoring))[
        "score"
    ].to_numpy()
