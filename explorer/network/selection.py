"""Which words and links a view holds."""

from dataclasses import dataclass, field

import numpy as np

from explorer.corpus.arrays import batches
from explorer.network.association import Associations
from explorer.network.view import DEFAULTS, View

_USUAL_MIN_COUNT = 3
_ENOUGH_NEIGHBOURS = 8
_BLOCK_CELLS = 2_000_000


@dataclass
class Selection:
    #: Each chosen word's distance from the targets, the strongest words first.
    steps: dict[int, int] = field(default_factory=dict)
    #: Shared sentences by pair of nodes, the lower node first.
    links: dict[tuple[int, int], int] = field(default_factory=dict)
    #: Words dropped for the display cap, and the step at which that happened.
    hidden: int = 0
    capped_at: int | None = None

    def link(self, first: int, second: int, count: int) -> None:
        self.links[min(first, second), max(first, second)] = count


def passes(view: View, scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """An edge needs its pPMI above the threshold and its count at the minimum."""
    return (scores > view.min_ppmi) & (counts >= (view.min_pair_count or 1))


def strength(ranking: str, scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """What links are ranked by. Pairs seen once would all tie at 0, so pPMI orders them, last."""
    if ranking == "ppmi":
        return scores
    return scores * np.maximum(np.log(np.maximum(counts, 1)), 1e-9)


def adapted_min_count(network: Associations) -> int:
    """The usual minimum, lowered while it would leave a period that uses the word with too few neighbours.

    It ignores the view's thresholds, so that it holds still while they move.
    """
    least = _USUAL_MIN_COUNT
    for node in network.target_nodes.tolist():
        others, counts = network.row(node)
        counts = np.sort(counts[network.ppmi(node, others, counts) > DEFAULTS["min_ppmi"]])
        if len(counts):
            least = min(least, int(counts[-min(_ENOUGH_NEIGHBOURS, len(counts))]))
    return least


def select(network: Associations, view: View) -> Selection:
    """Grow from the targets along each word's strongest links, then link the chosen words to each other."""
    selection = Selection()
    frontier = network.target_nodes.tolist()
    for step in range(1, view.order + 1):
        frontier = _grow(network, view, selection, frontier, step)
        if selection.hidden:
            selection.capped_at = step
            break
    _link_within(network, view, selection)
    return selection


def _grow(
    network: Associations, view: View, selection: Selection, frontier: list[int], step: int
) -> list[int]:
    offers = []
    for node in frontier:
        others, counts = network.row(node)
        scores = network.ppmi(node, others, counts)
        kept = np.flatnonzero(passes(view, scores, counts))
        best = kept[
            np.argsort(-strength(view.ranking, scores[kept], counts[kept]), kind="stable")[: view.rank]
        ]
        listed = zip(others[best].tolist(), counts[best].tolist(), strict=True)
        offers += [(place, node, other, count) for place, (other, count) in enumerate(listed)]
    # Every list gives its first word before any gives its second, so a cap takes from all alike.
    offers.sort(key=lambda offer: offer[0])
    added, hidden = [], set()
    for _, node, other, count in offers:
        is_new = other < network.first_target and other not in selection.steps
        if is_new and view.max_nodes is not None and len(selection.steps) >= view.max_nodes:
            hidden.add(other)
            continue
        if is_new:
            selection.steps[other] = step
            added.append(other)
        if is_new or step == 1:
            selection.link(node, other, count)
    selection.hidden = len(hidden)
    return added


def _link_within(network: Associations, view: View, selection: Selection) -> None:
    words = np.array(sorted(selection.steps), np.int64)
    if not view.links:
        return
    for block in batches(np.full(len(words), len(words)), _BLOCK_CELLS):
        counts = network.word_counts(words[block], words)
        scores = network.ppmi(words[block, None], words[None, :], counts)
        strengths = np.where(passes(view, scores, counts), strength(view.ranking, scores, counts), 0)
        best = np.argsort(-strengths, axis=1, kind="stable")[:, : view.links]
        rows, places = np.nonzero(np.take_along_axis(strengths, best, axis=1))
        columns = best[rows, places]
        for link in zip(
            words[block][rows].tolist(), words[columns].tolist(), counts[rows, columns].tolist(), strict=True
        ):
            selection.link(*link)
