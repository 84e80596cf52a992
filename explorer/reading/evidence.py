"""The counts, scores and sentences behind a node or a link."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.corpus.reprints import mostly_reprints, reprint_count
from explorer.corpus.sources import FEW_SOURCES, leading_voice, suggested_voice, voice_field
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, sentences_with
from explorer.network.association import Associations
from explorer.reading.concordance import by_date, document_count
from explorer.wording import counted


@dataclass(frozen=True)
class Evidence:
    """One word, or a pair. `sentences` has an array a period, oldest first.

    A pair has a pPMI for each period if its counts are kept by period, and otherwise one for the whole corpus.
    """

    words: tuple[Target, ...]
    sentences: list[np.ndarray]
    period_ppmi: list[float] | None = None
    #: Its pPMI and its shared sentences in the whole corpus, which may reach beyond the periods.
    pooled: tuple[float, int] | None = None


def evidence_for(
    merged: Associations, words: Sequence[Target], apart: Sequence[Associations] = ()
) -> list[Evidence]:
    """A pair or a target stands for itself. A lone neighbour stands for its links to the targets."""
    if len(words) == 1 and words[0] not in merged.words:
        links = [_evidence(merged, (target, words[0]), apart) for target in merged.words]
        if attested := [link for link in links if any(map(len, link.sentences))]:
            return attested
    return [_evidence(merged, tuple(words), apart)]


def _evidence(merged: Associations, words: tuple[Target, ...], apart: Sequence[Associations]) -> Evidence:
    corpus = merged.corpus
    shared = sentences_with(corpus, words)
    sentences = [by_date(corpus, period.select(corpus, shared)) for period in merged.periods]
    if len(words) == 1 or any(merged.node(word, 0) is None for word in words):
        return Evidence(words, sentences)

    def score(network: Associations, period: int, count: int) -> float:
        first, second = (network.node(word, period) or 0 for word in words)
        return float(network.ppmi(first, second, np.array(count)))

    if not apart and not set(words) & set(merged.words):
        return Evidence(words, sentences, pooled=(score(merged, 0, len(shared)), len(shared)))
    networks = apart or [merged] * len(sentences)
    return Evidence(
        words,
        sentences,
        [score(networks[period], period, len(found)) for period, found in enumerate(sentences)],
    )


def thin_support(corpus: Corpus, sentences: np.ndarray, voice: str | None) -> str | None:
    """A warning for sentences that are mostly reprints, from one or two documents, or mostly one voice's."""
    if mostly_reprints(reprints := reprint_count(corpus, sentences), len(sentences)):
        return f"Rests on reprints: only {counted(len(sentences) - reprints, 'passage')}"
    documents = document_count(corpus, sentences)
    # Where a whole period is one file, that says nothing.
    if 0 < documents <= 2 and corpus.manifest.documents > FEW_SOURCES:
        return f"Rests on only {counted(documents, 'document')}"
    field = voice_field(corpus, voice) or suggested_voice(corpus)
    leader = field and len(sentences) >= FEW_SOURCES and leading_voice(corpus, sentences, field, "sentences")
    return f"Leans on {leader}" if leader else None
