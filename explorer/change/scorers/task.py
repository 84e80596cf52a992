"""What a scorer is asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from explorer.change.scoring import Scoring
from explorer.corpus.periods import Period
from explorer.corpus.sources import Sources, sources_of
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.progress import Progress, silent


@dataclass(frozen=True)
class Task:
    """Score `words`, all of which have enough evidence.

    `targets` are all the words on the user's list, or None for the whole vocabulary.
    A scorer returns a row a word, with a `score` and any columns of its own, and a `reason` where it has no score.
    """

    corpus: Corpus
    periods: tuple[Period, Period]
    words: Sequence[Target]
    targets: Sequence[Target] | None
    scoring: Scoring
    progress: Progress = silent
    #: With a limit on the sentences that the encoder reads, more is refused, and so is a download.
    most_read: int | None = None

    @property
    def sources(self) -> tuple[Sources, ...]:
        return sources_of(self.corpus, self.periods, self.scoring.voice)
