"""Which words and links a view holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import networkx as nx
import numpy as np

from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map
from explorer.network.association import Associations, Nodes
from explorer.network.top import strongest, top_of_each_row
from explorer.network.view import View

EXPANDED_WORDS = 10
_USUAL_MIN_COUNT = 3
_ENOUGH_NEIGHBOURS = 8
_BLOCK_CELLS = 8_000_000


@dataclass
class Selection:
    #: Each chosen word's distance from the targets, the strongest words first.
    steps: dict[int, int] = field(default_factory=dict)
    #: Shared sentences by pair of nodes, the lower node first.
    links: dict[tuple[int, int], int] = field(default_factory=dict)
    #: Words dropped for the display cap, and the step at which that happened.
    hidden: int = 0
    capped_at: int | None = None
    #: Words dropped for having too few ties.
    pruned: int = 0

    def link(self, first: int, second: int, count: int) -> None:
        self.links[min(first, second), max(first, second)] = count


def passing_strength(
    network: Associations, view: View, first: Nodes, second: Nodes, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's pPMI, and its strength: 0 unless its pPMI is above the threshold and its count at the minimum."""
    scores = network.ppmi(first, second, counts)
    strengths = network.strength(view.measure, first, second, counts, scores)
    return scores, np.where(passes(view, scores, counts), strengths, 0)


def passes(view: View, scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return (scores > view.min_ppmi) & (counts >= (view.min_pair_count or 1))


def adapted_min_count(network: Associations) -> int:
    """The usual minimum, lowered while it would leave a period that uses the word with too few neighbours.

    It ignores the view's thresholds, so that it holds still while they move.
    """
    least = _USUAL_MIN_COUNT
    for node in network.target_nodes.tolist():
        links = network.links(node, View.measure)
        counts = links.counts[links.scores > View.min_ppmi]
        while np.count_nonzero(counts >= least) < min(_ENOUGH_NEIGHBOURS, len(counts)):
            least -= 1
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
    for word in _words(network, view.expand):
        if word in selection.steps:  # Its new neighbours are its strongest that are not yet shown.
            opened = replace(
                view,
                rank=min(view.rank, EXPANDED_WORDS),
                max_nodes=view.max_nodes and view.max_nodes + 5 * EXPANDED_WORDS,
            )
            _grow(
                network,
                opened,
                selection,
                [word],
                selection.steps[word] + 1,
                passed_over=list(selection.steps),
            )
    _link_within(network, view, selection)
    if view.min_links:
        _prune(network, view, selection)
    return selection


def _words(network: Associations, spellings: Sequence[str]) -> list[int]:
    return [
        word
        for word in map(network.corpus.vocabulary.find, spellings)
        if word is not None and word < network.first_target
    ]


def _prune(network: Associations, view: View, selection: Selection) -> None:
    """Keep the k-core of the neighbours."""
    kept = set(
        nx.k_core(
            nx.Graph(pair for pair in selection.links if pair[1] < network.first_target), view.min_links
        )
    )
    selection.pruned = len(selection.steps) - len(kept)
    selection.steps = {word: step for word, step in selection.steps.items() if word in kept}
    kept.update(network.target_nodes.tolist())
    selection.links = {pair: count for pair, count in selection.links.items() if kept.issuperset(pair)}


def _grow(
    network: Associations,
    view: View,
    selection: Selection,
    frontier: list[int],
    step: int,
    passed_over: list[int] | None = None,
) -> list[int]:
    offers = []
    unwanted = _words(network, view.hide) + ([*passed_over, *network.target_nodes] if passed_over else [])
    for node in frontier:
        links = network.links(node, view.measure)
        kept = np.flatnonzero(passes(view, links.scores, links.counts) & (links.strengths > 0))
        kept = kept[~np.isin(links.others[kept], unwanted)] if unwanted else kept
        best = kept[strongest(links.strengths[kept], view.rank)]
        listed = zip(links.others[best].tolist(), links.counts[best].tolist(), strict=True)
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
    selection.hidden += len(hidden)
    return added


def _link_within(network: Associations, view: View, selection: Selection) -> None:
    words = np.array(sorted(selection.steps), np.int64)
    if not view.links:
        return

    def best_links(block: slice) -> list[list[int]]:
        found = network.word_counts(words[block], words).tocoo()
        kept = found.data >= (view.min_pair_count or 1)
        rows, others, counts = found.row[kept], words[found.col[kept]], found.data[kept]
        _, strengths = passing_strength(network, view, words[block][rows], others, counts)
        best = top_of_each_row(strengths, rows.searchsorted(np.arange(found.shape[0] + 1)), view.links)
        best = np.flatnonzero(best & (strengths > 0))
        best = best[np.lexsort((-strengths[best], rows[best]))]
        return np.column_stack([words[block][rows[best]], others[best], counts[best]]).tolist()

    for links in ordered_map(best_links, batches(np.full(len(words), len(words)), _BLOCK_CELLS)):
        for link in links:
            selection.link(*link)
