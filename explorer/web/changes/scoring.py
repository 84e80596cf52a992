"""From what a page asks to be ranked to its background job, if the reader may start one."""

from dataclasses import dataclass, field, replace
from functools import partial

import polars as pl

from explorer.change.embeddings.skipgram import are_trained
from explorer.change.embeddings.training import Training
from explorer.change.ranking import Ranking, score_words
from explorer.change.scorers import SCORERS
from explorer.change.scoring import MEAN_RANKS, Listing, Scoring
from explorer.corpus.periods import timeline
from explorer.corpus.targets import is_composite
from explorer.errors import LexidriftError
from explorer.evaluation.wordlists import parse_targets
from explorer.network.view import MAX_TARGETS
from explorer.web.changes.agreement import uploaded_labels
from explorer.web.serving.bounds import check_network
from explorer.web.shared.activity import derived, job_key
from explorer.web.shared.address import SCORING
from explorer.web.shared.panel import Asking, Visit
from explorer.web.shared.training import TRAINING, require_consent

LISTING = ("show", "find", "by", "ascending")
_MOST_ROWS = 50_000


@dataclass(frozen=True)
class Lists:
    """What is too long for an address."""

    targets: str = ""
    #: The name and the data URL of each file of gold labels.
    gold: list[tuple[str, str]] = field(default_factory=list)

    @property
    def labels(self) -> pl.DataFrame | None:
        return uploaded_labels(self.gold) if self.gold else None

    @property
    def words(self) -> tuple[str, ...] | None:
        if self.targets.strip():
            return tuple(parse_targets(self.targets))
        return None if (labels := self.labels) is None else tuple(labels["word"])


def ranking_of(visit: Visit) -> Ranking | None:
    """The ranking that the page asks for, or None while it is worked out."""
    corpus, address, targets = visit.corpus, visit.address, visit.asks(Lists).words
    scoring = address.read(Scoring, "split", "periods", *SCORING)
    scorer = SCORERS[scoring.scorer]
    training = address.read(Training) if scorer.trains else Training()
    scoring = replace(scoring, min_pair_count=corpus.manifest.min_stored_pair, training=training)
    key = (targets, scoring)
    trains = scorer.trains and (
        scoring.rule == MEAN_RANKS or not are_trained(corpus, timeline(corpus).ends(scoring.when), training)
    )
    _check_bounds(visit, targets, scoring)
    # Training is stopped only by its Cancel button.
    visit.audience.jobs.supersede(visit.asks(Asking).page, None if trains else job_key(visit, key))
    if trains:
        require_consent(visit, key)
    title = TRAINING if trains else f"Scoring: {scorer.label.lower()}"
    scores = derived(visit, key, title, partial(score_words, corpus, targets, scoring))
    if scores is None:
        return None
    listing = address.read(Listing, *LISTING)
    if "show" not in address.given and not targets:  # Most of a vocabulary is too rare for a score.
        listing = replace(listing, show="scored")
    ranking = scores.decided(address.place.cut, listing)
    return (
        scores.decided(address.place.cut, replace(listing, limit=_MOST_ROWS))
        if len(ranking.listed) > _MOST_ROWS
        else ranking
    )


def _check_bounds(visit: Visit, targets: tuple[str, ...] | None, scoring: Scoring) -> None:
    if len(targets or ()) > visit.bounds.targets:
        raise LexidriftError(
            f"Up to {visit.bounds.targets:,} listed words can be scored here. Shorten the list."
        )
    if visit.is_owner:
        return
    if SCORERS[scoring.scorer].whole_network:
        if not targets:
            raise LexidriftError(
                "On this site, this scorer takes a list. Paste one under “Only these words”."
            )
        check_network(visit.corpus, scoring.min_pair_count, visit.bounds.pairs)
    if sum(map(is_composite, targets or ())) > MAX_TARGETS:
        raise LexidriftError(f"On this site, a list can have up to {MAX_TARGETS} phrases or sets.")
