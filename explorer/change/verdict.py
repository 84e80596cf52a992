"""One word's verdict, for every view that gives it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from explorer.change.ranking import Ranking
from explorer.change.scores import score_words
from explorer.change.scoring import Listing, Scoring
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import Judging
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.settings import settings_of


@dataclass(frozen=True)
class Verdict:
    changed: bool
    #: What follows the word in a sentence.
    words: str
    #: The estimate, its interval and the cut-off in words, if there is enough evidence for them.
    figures: str = ""
    leans: bool = False
    #: The scorer and its model, in words.
    method: str = ""


def verdict_on(corpus: Corpus, target: Target, judging: Judging) -> Verdict:
    """The word's row of the ranking, with its other settings at their defaults."""
    return _verdict(
        corpus, target, Scoring(**{name: getattr(judging, name) for name in settings_of(Judging)})
    )


@remembered
def _verdict(corpus: Corpus, target: Target, scoring: Scoring) -> Verdict:
    if not all(period.tokens for period in timeline(corpus).ends(scoring.when)):
        return Verdict(False, "has no later period to be compared with.")
    ranking = score_words(corpus, [target.label], scoring, explain=False).decided(None, Listing())
    return verdict_in(ranking, ranking.rows.row(0, named=True))


def verdict_in(ranking: Ranking, row: Mapping[str, Any]) -> Verdict:
    if row["changed"] is None:
        return Verdict(
            False, f"has too little evidence for a verdict: {row['reason']}.", method=ranking.method
        )
    leaning = f" This leans on {row['leans_on']}." if row["leans_on"] else ""
    figures = (
        "Distance {estimate:.2f} (95% interval {low:.2f} to {high:.2f})"
        if "estimate" in row
        else "Score {score:.3g}"
    )
    return Verdict(
        bool(row["changed"]),
        f"{ranking.wording.of_word[row['changed']]}.{leaning}",
        f"{figures.format(**row)}; the cut-off is {ranking.cut:.2g}",
        bool(leaning),
        ranking.method,
    )
