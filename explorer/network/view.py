"""The settings of a view. One table drives the controls, the URL, the command line and provenance."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any
from urllib.parse import parse_qs, urlencode

from explorer.errors import LexidriftError

MAX_TARGETS = 8


@dataclass(frozen=True)
class Setting:
    """A plain name, the technical term, one line of help, and the values allowed."""

    label: str
    term: str
    help: str
    kind: type = int
    least: float = 0
    most: float = math.inf
    choices: Mapping[str, str] = field(default_factory=dict)

    def check(self, value: Any) -> Any:
        """`value`, or the text of one, as the setting's type."""
        if self.choices:
            if value in self.choices:
                return value
            allowed = f"one of: {', '.join(self.choices)}"
        else:
            try:
                number = float(value)
                if (
                    math.isfinite(number)
                    and self.least <= number <= self.most
                    and self.kind(number) == number
                ):
                    return self.kind(number)
            except (TypeError, ValueError):
                pass
            limits = (
                f"of {self.least} or more" if self.most == math.inf else f"from {self.least} to {self.most}"
            )
            allowed = f"a {'whole ' if self.kind is int else ''}number {limits}"
        raise LexidriftError(f"The {self.term} cannot be “{value}”. It must be {allowed}.")


def _setting(default: Any, *described: str, **limits: Any) -> Any:
    label, term, help_line = described
    return field(default=default, metadata={"setting": Setting(label, term, help_line, **limits)})


@dataclass(frozen=True)
class View:
    """Which network to show. A setting that is None adapts to the corpus or the word."""

    words: tuple[str, ...] = ()
    split: int | None = _setting(
        None,
        "Later period starts",
        "split year",
        "Where earlier ends and later begins.",
        least=-9999,
        most=9999,
    )
    min_ppmi: float = _setting(
        1.0, "Link strength", "pPMI threshold", "Keep only links stronger than this.", kind=float
    )
    rank: int = _setting(30, "Neighbours", "rank threshold", "How many words each period brings in.", least=1)
    links: int = _setting(4, "Links per word", "degree", "Each neighbour's ties to the others.")
    min_pair_count: int | None = _setting(
        None, "Shared sentences", "minimum pair count", "The least evidence that a link needs.", least=1
    )
    order: int = _setting(1, "Steps out", "order", "Add the neighbours of neighbours.", least=1, most=3)
    ranking: str = _setting(
        "weighted",
        "Prefer links that are",
        "ranking",
        "pPMI alone favours rare words.",
        choices={"weighted": "Strong and frequent", "ppmi": "Strong (plain pPMI)"},
    )
    communities: str = _setting(
        "louvain",
        "Group words by",
        "community method",
        "How the colours are assigned.",
        choices={"louvain": "Louvain", "greedy": "Greedy modularity", "labels": "Label propagation"},
    )
    max_nodes: int | None = _setting(
        None, "Most words shown", "display cap", "Drop the weakest words beyond this many.", least=1
    )

    def __post_init__(self) -> None:
        if len(self.words) > MAX_TARGETS:
            raise LexidriftError(f"That is {len(self.words)} words. A network takes up to {MAX_TARGETS}.")
        for name, setting in SETTINGS.items():
            if (value := getattr(self, name)) is not None or DEFAULTS[name] is not None:
                object.__setattr__(self, name, setting.check(DEFAULTS[name] if value is None else value))

    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name in SETTINGS}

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


SETTINGS: dict[str, Setting] = {item.name: item.metadata["setting"] for item in fields(View) if item.metadata}
DEFAULTS: dict[str, Any] = {item.name: item.default for item in fields(View) if item.metadata}
