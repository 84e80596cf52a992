"""The settings of scoring. Light on imports, so that the command line can list them at once."""

from dataclasses import dataclass, field

from explorer.change.embeddings.training import Training
from explorer.change.scorers import ALIGNMENTS, SCORERS
from explorer.corpus.comparison import COMPANY, FEW_SENTENCES, Judging
from explorer.errors import LexidriftError
from explorer.network.view import MEASURES
from explorer.settings import Settings, setting

#: The rule that the UWB paper calls its ranking strategy.
MEAN_RANKS = "ranking"
RULES = {
    "test": "Tested, and large",
    "mean": "Above the mean",
    "gap": "Above the largest gap",
    "threshold": "Above a cut-off",
    MEAN_RANKS: "Ranking strategy",
}


@dataclass(frozen=True)
class Scoring(Judging):
    scorer: str = setting(
        COMPANY,
        "Measure change by",
        "scorer",
        "How the periods are compared.",
        choices={name: scorer.label for name, scorer in SCORERS.items()},
        keyword="method",
    )
    rule: str | None = setting(
        None, "Call a word changed if", "rule", "How scores become decisions.", choices=RULES
    )
    threshold: float | None = setting(
        None,
        "Cut-off",
        "threshold",
        "The score that a change must exceed or, under the test rule, the estimate.",
        kind=float,
        least=-1e9,
    )
    min_sentences: int = setting(
        FEW_SENTENCES,
        "Fewest sentences",
        "minimum evidence",
        "Sentences that a word needs in each period.",
        least=1,
    )
    min_ppmi: float | None = setting(
        None,
        "Link strength",
        "pPMI threshold",
        "For resistance and path; by default the 90th percentile.",
        kind=float,
    )
    rank: int | None = setting(None, "Neighbours", "rank threshold", "For resistance and path.", least=1)
    min_pair_count: int = setting(
        1, "Shared sentences", "minimum pair count", "For resistance and path.", least=1
    )
    measure: str = setting(
        "ppmi",
        "Prefer links that are",
        "ranking",
        "What the rank threshold ranks by.",
        choices=MEASURES,
        keyword="ranking",
    )
    runs: int = setting(40, "Runs", "number of runs", "Random dictionaries a space, for mean ranks.", least=1)
    spaces: int = setting(3, "Spaces", "number of spaces", "Vector sizes, for mean ranks.", least=2, most=100)
    names: bool = setting(
        False, "Rank names too", "switch for names", "They are left out otherwise.", kind=bool
    )
    training: Training = field(default_factory=Training)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rule == "threshold" and self.threshold is None:
            raise LexidriftError("The threshold rule needs a cut-off, for example: --threshold 0.4")
        if self.threshold is not None and self.rule not in (None, "threshold", "test"):
            raise LexidriftError(
                f"The {self.rule} rule finds its own cut-off. Leave out the rule or the threshold."
            )
        if self.rule == MEAN_RANKS and self.scorer not in ALIGNMENTS:
            raise LexidriftError(
                "The ranking strategy repeats an alignment. Use it with the cca or procrustes scorer."
            )


#: What a reader can say of a finding.
REVIEWS = {"confirmed": "Confirmed", "dismissed": "Dismissed"}
SHOWN = {
    "all": "All words",
    "scored": "Words with a score",
    "changed": "Changed",
    "unchanged": "No clear change",
    "unscored": "No score",
    **REVIEWS,
}
#: What a shift can look like.
KINDS = {
    "gained": "a sense gained",
    "lost": "a sense lost",
    "subject": "a new subject",
    "phrase": "a fixed phrase",
    "name": "a name",
    "spelling": "a spelling",
}


@dataclass(frozen=True)
class Listing(Settings):
    """Which rows of a ranking to show, and in what order."""

    show: str = setting("all", "Show", "verdict", "Which words are listed.", choices=SHOWN)
    looks_like: str | None = setting(
        None, "Looks like", "kind of shift", "Only words whose shift looks so.", choices=KINDS
    )
    find: str = setting("", "Filter", "text to find", "Only words that hold it, in any case.", kind=str)
    by: str | None = setting(None, "Sort by", "column to sort by", "The largest value comes first.", kind=str)
    ascending: bool = setting(
        False, "Ascending", "switch for ascending order", "The smallest comes first.", kind=bool
    )
    limit: int | None = setting(None, "Most rows", "number of rows", "By default, all.")
