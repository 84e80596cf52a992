"""From what a page asks to be ranked to its background job, if the reader may start one."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial

import polars as pl

from explorer.change.embeddings.skipgram import are_trained
from explorer.change.embeddings.training import Training
from explorer.change.encoder.models import BASE_SIZE, Model
from explorer.change.ranking import Ranking, Scores
from explorer.change.scorers import SCORERS
from explorer.change.scores import score_words
from explorer.change.scoring import MEAN_RANKS, Listing, Scoring
from explorer.corpus.comparison import COMPANY, CONTEXT
from explorer.corpus.periods import timeline
from explorer.errors import LexidriftError
from explorer.evaluation.wordlists import parse_targets
from explorer.network.view import MAX_TARGETS
from explorer.notebook.entries import Review, decisions
from explorer.web.changes.agreement import uploaded_labels
from explorer.web.serving.bounds import check_network
from explorer.web.shared.activity import derived, is_begun, job_key
from explorer.web.shared.address import SCORING, WHEN, keys_of
from explorer.web.shared.panel import Asking, Fix, RefusalError, Visit
from explorer.web.shared.training import TRAINING, require_consent

LISTING = ("show", "looks_like", "find", "by", "ascending")
#: The keys of the address that a ranking reads.
RANKED = (*WHEN, *keys_of(Scoring, *SCORING), *keys_of(Training), "cut", *LISTING)
READING_TAKES = "It takes some minutes, you can go on working meanwhile, and no text leaves this machine."
_READING = "Reading in context"
MOST_ROWS = 50_000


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


@dataclass(frozen=True)
class _Reviews:
    #: A visitor's, which are kept in their browser.
    reviews: list[Review] = field(default_factory=list)


def _asked(visit: Visit) -> tuple[tuple[str, ...] | None, Scoring]:
    """The targets and the settings, which together are the key of their scores."""
    scoring = visit.address.read(Scoring, "split", "periods", *SCORING)
    training = visit.address.read(Training) if SCORERS[scoring.scorer].trains else Training()
    least = visit.corpus.manifest.min_stored_pair
    return visit.asks(Lists).words, replace(scoring, min_pair_count=least, training=training)


def scores_of(visit: Visit) -> Scores | None:
    """The scores that the page asks for, or None while they are worked out."""
    corpus, key = visit.corpus, _asked(visit)
    targets, scoring = key
    scorer, page = SCORERS[scoring.scorer], visit.asks(Asking).page
    _check_bounds(visit, targets, scoring)
    trains = scorer.trains and (
        scoring.rule == MEAN_RANKS
        or not are_trained(corpus, timeline(corpus).ends(scoring.when), scoring.training)
    )
    reads = scoring.scorer == CONTEXT and visit.is_owner and is_begun(visit, key)
    work = partial(score_words, corpus, targets, scoring)
    if trains or reads:  # These are stopped only by their Cancel button.
        visit.audience.jobs.supersede(page, None)
        if reads:
            return derived(visit, key, _READING, partial(work, so_far=_so_far(visit).append), "Go on reading")
        require_consent(visit, key)
        return derived(visit, key, TRAINING, work)
    quick = (key, "unasked") if scoring.scorer == CONTEXT else key
    visit.audience.jobs.supersede(page, job_key(visit, quick))
    title = f"Scoring: {scorer.label.lower()}"
    try:
        return derived(visit, quick, title, partial(work, most_read=visit.bounds.read))
    except RefusalError as refusal:
        if scoring.scorer != CONTEXT:
            raise
        visit.audience.jobs.forget(job_key(visit, quick))  # A reading may mend it.
        instead = Fix("Compare company instead", {"method": COMPANY})
        if visit.is_owner:
            raise RefusalError(
                f"{refusal} {READING_TAKES}", Fix(reading_label(), visit.name, "go"), instead
            ) from None
        raise RefusalError(f"{refusal} Visitors cannot start that.", instead) from None


def reading_label() -> str:
    return "Read in context" if Model().is_here else f"Download the model ({BASE_SIZE}) and read in context"


def _so_far(visit: Visit) -> deque[Scores]:
    return visit.corpus.cache.get((_asked(visit), "so far"), lambda: deque(maxlen=1))


def scores_at_hand(visit: Visit) -> Scores | None:
    """Those that are finished, or else as far as a reading has come. It starts no work."""
    key, cache = _asked(visit), visit.corpus.cache
    return cache.peek(key) or cache.peek((key, "unasked")) or next(iter(_so_far(visit).copy()), None)


def ranking_of(visit: Visit, scores: Scores) -> Ranking:
    address = visit.address
    listing = address.read(Listing, *LISTING)
    if "show" not in address.given and not scores.targets:  # Most of a vocabulary is too rare for a score.
        listing = replace(listing, show="scored")
    reviews = notebook.reviews() if (notebook := visit.notebook) else visit.asks(_Reviews).reviews
    decided = partial(
        scores.decided, address.place.cut, reviews=decisions(visit.corpus, reviews, scores.periods)
    )
    ranking = decided(listing)
    return decided(replace(listing, limit=MOST_ROWS)) if len(ranking.listed) > MOST_ROWS else ranking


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
    if (
        sum(visit.corpus.vocabulary.find(each) is None and not each.isalnum() for each in targets or ())
        > MAX_TARGETS
    ):
        raise LexidriftError(f"On this site, a list can have up to {MAX_TARGETS} phrases, sets or patterns.")
