"""The settings of a view. One table drives the controls, the URL, the command line and provenance."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

from explorer.errors import LexidriftError
from explorer.settings import Checked, setting, settings_of

MAX_TARGETS = 8
#: Below this many sentences, a period says more about chance than about the word.
FEW_SENTENCES = 10
RANKINGS = {
    "weighted": "pPMI and frequency",
    "ppmi": "Plain pPMI",
    "logdice": "logDice",
    "llr": "Log-likelihood",
    "npmi": "Normalised PMI",
    "tscore": "t-score",
}
#: The fields of a view that are lists of text, and what one item is called in a URL or an option.
LISTS = {"periods": "period", "hide": "hide", "expand": "expand"}
#: The settings that decide which links there are.
THRESHOLDS = ("min_ppmi", "rank", "min_pair_count", "ranking")
_LONGEST_LIST = 200


@dataclass(frozen=True)
class View(Checked):
    """Which network to show. A setting that is None adapts to the corpus or the word."""

    words: tuple[str, ...] = ()
    #: Descriptions of periods, in place of a split.
    periods: tuple[str, ...] = ()
    #: Words to leave out, and words whose own neighbours are added.
    hide: tuple[str, ...] = ()
    expand: tuple[str, ...] = ()
    split: int | None = setting(
        None,
        "Later period starts",
        "split year",
        "Where earlier ends and later begins.",
        least=-9999,
        most=9999,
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
    ranking: str = setting(
        "weighted",
        "Rank links by",
        "association measure",
        "pPMI alone favours rare words.",
        choices=RANKINGS,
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
        for name in LISTS:
            given = getattr(self, name) or ()
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))

    @classmethod
    def of(cls, words: str | Iterable[str], **settings: Any) -> "View":
        return cls((words,) if isinstance(words, str) else tuple(words), **settings)

    @property
    def when(self) -> int | tuple[str, ...] | None:
        return self.periods or self.split

    def lists(self) -> dict[str, list[str]]:
        return {name: list(getattr(self, name)) for name in LISTS if getattr(self, name)}

    def changed(self) -> list[tuple[str, Any]]:
        """Each item and setting that is not a default, under its name in a URL."""
        listed = [(LISTS[name], item) for name, items in self.lists().items() for item in items]
        return [
            *listed,
            *((name, value) for name, value in self.settings().items() if value != DEFAULTS[name]),
        ]

    @classmethod
    def from_query(cls, query: str) -> tuple["View", list[str]]:
        """The view in a URL's query, and a message for each part that had to be left out."""
        given = parse_qs(query.removeprefix("?"))
        words = tuple(dict.fromkeys(given.get("word", [])))
        problems = [f"Only the first {MAX_TARGETS} words are shown."] if len(words) > MAX_TARGETS else []
        settings: dict[str, Any] = {name: given.get(item, [])[:_LONGEST_LIST] for name, item in LISTS.items()}
        for name in (name for name in SETTINGS if name in given):
            try:
                settings[name] = SETTINGS[name].check(given[name][-1])
            except LexidriftError as error:
                problems.append(str(error))
        return cls(words[:MAX_TARGETS], **settings), problems


SETTINGS = settings_of(View)
DEFAULTS: dict[str, Any] = {name: described.default for name, described in SETTINGS.items()}
