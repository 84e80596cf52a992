"""One word's verdict, for every view that gives it."""

from dataclasses import dataclass

from explorer.change.ranking import score_words
from explorer.change.scoring import Listing, Scoring
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import Judging
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.progress import silent


@dataclass(frozen=True)
class Verdict:
    changed: bool
    #: What follows the word in a sentence.
    words: str
    #: The estimate, its interval and the cut-off in words, if there is enough evidence for them.
    figures: str = ""
    leans: bool = False


def verdict_on(corpus: Corpus, target: Target, judging: Judging) -> Verdict:
    """The word's row of the default ranking."""
    return _verdict(
        corpus, target, Scoring(split=judging.split, periods=judging.periods, voice=judging.voice)
    )


@remembered
def _verdict(corpus: Corpus, target: Target, scoring: Scoring) -> Verdict:
    if not all(period.tokens for period in timeline(corpus).ends(scoring.when)):
        return Verdict(False, "has no later period to be compared with.")
    ranking = score_words(corpus, [target.label], scoring, silent).decided(None, Listing())
    row = ranking.rows.row(0, named=True)
    if row["changed"] is None:
        return Verdict(False, f"has too little evidence for a verdict: {row['reason']}.")
    words = ranking.wording.of_word[row["changed"]].format(*(period.label for period in ranking.periods))
    leaning = f" This leans on {row['leans_on']}." if row["leans_on"] else ""
    figures = "Distance {estimate:.2f} (95% interval {low:.2f} to {high:.2f})".format(**row)
    return Verdict(
        bool(row["changed"]),
        f"{words}.{leaning}",
        f"{figures}; the cut-off is {ranking.cut:.2f}",
        bool(leaning),
    )
