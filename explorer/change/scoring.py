"""The settings of scoring. Light on imports, so that the command line can list them at once."""

from dataclasses import dataclass

from explorer.errors import LexidriftError
from explorer.network.view import FEW_SENTENCES, RANKINGS
from explorer.settings import Checked, setting

METHODS = {
    "network": "Network (recommended)",
    "consensus": "Consensus",
    "procrustes": "Embeddings, Procrustes",
    "cca": "Embeddings, CCA",
    "resistance": "Resistance distance",
    "path": "Shortest path",
}
#: The scorers that align skip-gram spaces, and all that need those spaces trained.
ALIGNED = ("procrustes", "cca")
TRAINED = (*ALIGNED, "consensus")

RULES = {
    "test": "Tested, and large",
    "mean": "Above the mean",
    "gap": "Above the largest gap",
    "threshold": "Above a cut-off",
    "ranking": "Ranking strategy",
}


@dataclass(frozen=True)
class Training(Checked):
    """Skip-gram with negative sampling. The defaults are the UWB paper's."""

    dimensions: int = setting(
        100, "Dimensions", "vector size", "Numbers in each word's vector.", least=2, most=1000
    )
    window: int = setting(5, "Window", "window", "Words of context on each side.", least=1, most=100)
    negatives: int = setting(
        5, "Negatives", "number of negative samples", "Per context word.", least=1, most=100
    )
    epochs: int = setting(5, "Passes", "number of epochs", "Passes over the text.", least=1, most=1000)
    min_count: int = setting(5, "Fewest uses", "minimum count", "Rarer words get no vector.", least=1)
    seed: int = setting(1, "Seed", "random seed", "The same seed gives the same vectors.", most=2**31)
    workers: int = setting(
        1, "Threads", "number of threads a period", "Only 1 repeats exactly.", least=1, most=64
    )


@dataclass(frozen=True)
class Scoring(Checked):
    method: str = setting(
        "network", "Measure change by", "scorer", "How the periods are compared.", choices=METHODS
    )
    rule: str | None = setting(
        None, "Call a word changed if", "rule", "How scores become decisions.", choices=RULES
    )
    threshold: float | None = setting(
        None, "Cut-off", "threshold", "The score that a change must exceed.", kind=float, least=-1e9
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
    ranking: str = setting(
        "ppmi", "Prefer links that are", "ranking", "What the rank threshold ranks by.", choices=RANKINGS
    )
    runs: int = setting(
        40, "Runs", "number of runs", "Random dictionaries a space, in the ranking strategy.", least=1
    )
    spaces: int = setting(
        3, "Spaces", "number of spaces", "Vector sizes, in the ranking strategy.", least=2, most=100
    )
    #: Whether a ranking of the whole vocabulary includes names.
    names: bool = False
    training: Training = Training()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rule == "threshold" and self.threshold is None:
            raise LexidriftError("The threshold rule needs a cut-off, for example: --threshold 0.4")
        if self.threshold is not None and self.rule not in (None, "threshold", "test"):
            raise LexidriftError(
                f"The {self.rule} rule finds its own cut-off. Leave out the rule or the threshold."
            )
        if self.rule == "ranking" and self.method not in ALIGNED:
            raise LexidriftError(
                "The ranking strategy repeats an alignment. Use it with the cca or procrustes scorer."
            )
