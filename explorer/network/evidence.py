"""The counts, scores and sentences behind a node or a link."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.corpus.concordance import by_date, sentences_with
from explorer.network.association import Associations


@dataclass(frozen=True)
class Evidence:
    """One word, or a pair. `sentences` has an array a period, oldest first.

    A pair with a target in it has a pPMI for each period, any other pair has one for the whole corpus.
    """

    words: tuple[int, ...]
    sentences: list[np.ndarray]
    period_ppmi: list[float] | None = None
    pooled_ppmi: float | None = None


def evidence_for(network: Associations, words: Sequence[int]) -> list[Evidence]:
    """A pair or a target stands for itself. A lone neighbour stands for its links to the targets."""
    if len(words) == 1 and words[0] not in network.words:
        links = [_evidence(network, (target, words[0])) for target in network.words]
        if attested := [link for link in links if any(map(len, link.sentences))]:
            return attested
    return [_evidence(network, tuple(words))]


def _evidence(network: Associations, words: tuple[int, ...]) -> Evidence:
    corpus = network.corpus
    shared = sentences_with(corpus, words)
    sentences = [by_date(corpus, period.select(corpus, shared)) for period in network.periods]
    nodes = [[network.node(word, period) for word in words] for period in range(len(sentences))]
    if len(words) == 1 or None in nodes[0]:
        return Evidence(words, sentences)
    ends = np.array(nodes)
    if (ends < network.first_target).all():
        return Evidence(
            words, sentences, pooled_ppmi=float(network.ppmi(ends[0, 0], ends[0, 1], np.array(len(shared))))
        )
    counts = np.array([len(found) for found in sentences])
    return Evidence(words, sentences, period_ppmi=network.ppmi(ends[:, 0], ends[:, 1], counts).tolist())
