"""The settings of a view. One table drives the controls, the URL, the command line and provenance."""

from dataclasses import dataclass

from explorer.corpus.comparison import Comparison
from explorer.errors import LexidriftError
from explorer.settings import setting, settings_of

MAX_TARGETS = 8
PERIOD_NAMES = ("earlier", "later")
MEASURES = {
    "weighted": "pPMI and frequency",
    "ppmi": "Plain pPMI",
    "logdice": "logDice",
    "llr": "Log-likelihood",
    "npmi": "Normalised PMI",
    "tscore": "t-score",
}
#: The settings that decide which links there are.
THRESHOLDS = ("min_ppmi", "rank", "min_pair_count", "measure")


@dataclass(frozen=True)
class View(Comparison):
    """Which network to show. A setting that is None adapts to the corpus or the word."""

    words: tuple[str, ...] = ()
    hide: tuple[str, ...] = setting((), "Hide", "word to hide", "It is left out.", kind=str)
    expand: tuple[str, ...] = setting(
        (), "Expand", "word to expand", "Its own neighbours are added.", kind=str
    )
    min_ppmi: float = setting(
        1.0, "Link strength", "pPMI threshold", "Keep only links stronger than this.", kind=float
    )
    rank: int = setting(30, "Neighbours", "rank threshold", "How many words each period brings in.", least=1)
    links: int = setting(4, "Links per word", "degree", "Each neighbour's ties to the others.")
    min_pair_count: int | None = setting(
        None, "Shared sentences", "minimum pair count", "The least evidence that a link needs.", least=1
    )
    order: int = setting(1, "Steps out", "order", "Add the neighbours of neighbours.", least=1, most=3)
    measure: str = setting(
        "weighted",
        "Rank links by",
        "association measure",
        "pPMI alone favours rare words.",
        choices=MEASURES,
        keyword="ranking",
    )
    communities: str = setting(
        "louvain",
        "Group words by",
        "community method",
        "How the colours are assigned.",
        choices={"louvain": "Louvain", "greedy": "Greedy modularity", "labels": "Label propagation"},
    )
    arrangement: str = setting(
        "merged",
        "Show the periods",
        "arrangement",
        "Apart, each counts only its own sentences.",
        choices={"merged": "Merged", "apart": "Side by side"},
    )
    min_links: int = setting(0, "Fewest ties", "pruning", "Drop words with fewer ties to the others.")
    size: str = setting(
        "strength",
        "Size words by",
        "centrality",
        "What large type means.",
        choices={
            "strength": "Link to the target",
            "degree": "Ties (degree)",
            "betweenness": "Bridging (betweenness)",
            "pagerank": "PageRank",
        },
    )
    layout: str = setting(
        "springs",
        "Lay out as",
        "layout",
        "How the words are placed.",
        choices={
            "springs": "Springs",
            "stress": "Even distances",
            "ring": "A ring",
            "columns": "Columns by period",
        },
    )
    max_nodes: int | None = setting(
        None, "Most words shown", "display cap", "Drop the weakest words beyond this many.", least=1
    )

    def __post_init__(self) -> None:
        if len(self.words) > MAX_TARGETS:
            raise LexidriftError(f"That is {len(self.words)} words. A network takes up to {MAX_TARGETS}.")
        super().__post_init__()


SETTINGS = settings_of(View)
