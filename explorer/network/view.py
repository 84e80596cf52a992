"""The settings of a view. One table drives the controls, the URL, the command line and provenance."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlencode

from explorer.errors import LexidriftError
from explorer.settings import Checked, setting, settings_of

MAX_TARGETS = 8
#: Below this many sentences, a period says more about chance than about the word.
FEW_SENTENCES = 10
RANKINGS = {"weighted": "Strong and frequent", "ppmi": "Strong (plain pPMI)"}


@dataclass(frozen=True)
class View(Checked):
    """Which network to show. A setting that is None adapts to the corpus or the word."""

    words: tuple[str, ...] = ()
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
        "Prefer links that are",
        "ranking",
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
    max_nodes: int | None = setting(
        None, "Most words shown", "display cap", "Drop the weakest words beyond this many.", least=1
    )

    def __post_init__(self) -> None:
        if len(self.words) > MAX_TARGETS:
            raise LexidriftError(f"That is {len(self.words)} words. A network takes up to {MAX_TARGETS}.")
        super().__post_init__()

    def to_query(self) -> str:
        changed = [(name, value) for name, value in self.settings().items() if value != DEFAULTS[name]]
        return urlencode([*(("word", word) for word in self.words), *changed])

    @classmethod
    def from_query(cls, query: str) -> tuple["View", list[str]]:
        """The view in a URL's query, and a message for each part that had to be left out."""
        given = parse_qs(query.removeprefix("?"))
        words = tuple(dict.fromkeys(given.get("word", [])))
        problems = [f"Only the first {MAX_TARGETS} words are shown."] if len(words) > MAX_TARGETS else []
        settings = {}
        for name in (name for name in SETTINGS if name in given):
            try:
                settings[name] = SETTINGS[name].check(given[name][-1])
            except LexidriftError as error:
                problems.append(str(error))
        return cls(words[:MAX_TARGETS], **settings), problems


SETTINGS = settings_of(View)
DEFAULTS: dict[str, Any] = {name: described.default for name, described in SETTINGS.items()}
