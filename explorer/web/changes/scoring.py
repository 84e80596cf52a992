"""From what a page asks to be ranked to its background job, if the reader may start one."""

from functools import partial
from typing import Any

import polars as pl

from explorer.change.embeddings.skipgram import are_trained
from explorer.change.ranking import Ranking, rank_words
from explorer.change.scoring import METHODS, TRAINED, Scoring, Training
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import is_composite
from explorer.errors import LexidriftError
from explorer.evaluation.wordlists import parse_targets
from explorer.network.view import MAX_TARGETS
from explorer.web.changes.agreement import uploaded_labels
from explorer.web.network.embeddings import no_training
from explorer.web.serving.bounds import bounds, check_network
from explorer.web.serving.jobs import Jobs

_EXPORT_PATIENCE_SECONDS = 10


def scoring_job(corpus: Corpus, request: dict[str, Any]) -> tuple[tuple[Any, ...], pl.DataFrame | None]:
    """The periods, targets and settings that a request asks for, which are its job's key, and its gold labels."""
    labels = uploaded_labels(request["gold"]) if request["gold"] else None
    targets = None if labels is None else tuple(labels["word"])
    if request["targets"].strip():
        targets = tuple(parse_targets(request["targets"]))
    training = Training(**request["training"])
    scoring = Scoring(
        request["method"],
        request["rule"] or None,
        min_pair_count=corpus.manifest.min_stored_pair,
        names="names" in request["extras"],
        training=training,
    )
    return (timeline(corpus).ends(request["when"]), targets, scoring), labels


def needs_training(corpus: Corpus, periods: tuple[Period, Period], scoring: Scoring) -> bool:
    return scoring.method in TRAINED and (
        scoring.rule == "ranking" or not are_trained(corpus, periods, scoring.training)
    )


def job_title(scoring: Scoring) -> str:
    return f"Scoring: {METHODS[scoring.method].split(' (')[0].lower()}"


def check_allowed(corpus: Corpus, targets: tuple[str, ...] | None, scoring: Scoring, *, trains: bool) -> None:
    if len(targets or ()) > bounds().targets:
        raise LexidriftError(f"Up to {bounds().targets:,} listed words can be scored here. Shorten the list.")
    if bounds().is_owner:
        return
    if trains:
        raise LexidriftError(no_training(corpus))
    if scoring.method in ("resistance", "path"):
        if not targets:
            raise LexidriftError(
                "On this site, this scorer takes a list. Paste one under “Only these words”."
            )
        check_network(corpus, scoring.min_pair_count)
    if sum(map(is_composite, targets or ())) > MAX_TARGETS:
        raise LexidriftError(f"On this site, a list can have up to {MAX_TARGETS} phrases or sets.")


def finished_ranking(corpus: Corpus, jobs: Jobs, request: dict[str, Any]) -> Ranking:
    """The ranking on a reader's page. If newer ones have pushed it out, it is scored again."""
    key = periods, targets, scoring = scoring_job(corpus, request)[0]
    if not (job := jobs.get(key)) and not needs_training(corpus, periods, scoring):
        check_allowed(corpus, targets, scoring, trains=False)
        job = jobs.start(key, job_title(scoring), partial(rank_words, corpus, *key))
    if not (job and job.finished.wait(_EXPORT_PATIENCE_SECONDS) and job.result):
        raise LexidriftError("The ranking is not ready to export. Try again in a moment.")
    return job.result
