"""Embeddings are trained only when the owner agrees to it."""

from collections.abc import Hashable

from explorer.change.embeddings.skipgram import are_trained
from explorer.change.embeddings.training import Training
from explorer.corpus.periods import timeline
from explorer.errors import LexidriftError
from explorer.web.shared.activity import is_begun
from explorer.web.shared.panel import Fix, RefusalError, Visit

TRAINING = "Training embeddings"


def require_consent(visit: Visit, key: Hashable) -> None:
    """For the job `key`, which would train."""
    corpus, usual = visit.corpus, timeline(visit.corpus).ends()
    if not visit.is_owner:
        labels = " and ".join(period.label for period in usual)
        raise LexidriftError(
            f"This site has embeddings of {labels} with the default settings, and visitors cannot train others."
            if are_trained(corpus, usual, Training())
            else "This site has no embeddings of these periods, and visitors cannot train any."
        )
    if not is_begun(visit, key):
        wait = "under a minute" if corpus.manifest.tokens < 3_000_000 else "some minutes"
        raise RefusalError(
            f"This needs embeddings of the two periods. Training takes {wait}, and you can go on reading meanwhile.",
            Fix("Train embeddings", visit.name, "go"),
        )
