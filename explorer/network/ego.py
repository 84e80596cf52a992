"""The ego graph of a view, as a networkx graph."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import networkx as nx
import numpy as np

from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.errors import LexidriftError
from explorer.network.association import Associations
from explorer.network.selection import Selection, adapted_min_count, passing_strength, select
from explorer.network.separate import associations, separate_networks
from explorer.network.view import PERIOD_NAMES, View


def side_of(period: int, periods: int) -> str:
    """In a series, the first half of the periods are earlier."""
    return PERIOD_NAMES[int(2 * period >= periods)]


def settled(corpus: Corpus, view: View) -> tuple[View, Associations]:
    """The view with the values that it adapts filled in, and its network."""
    if not view.words:
        raise LexidriftError("Give at least one word.")
    if view.when is None:
        view = replace(view, **timeline(corpus).usual)
    network = associations(corpus, view.words, view.when)
    return replace(view, min_pair_count=view.min_pair_count or adapted_min_count(network)), network


@dataclass(frozen=True)
class Ego:
    #: With the values that it adapts filled in.
    view: View
    periods: tuple[Period, ...]
    graph: nx.Graph
    networks: Sequence[Associations]
    #: Each neighbour's number in the vocabulary, by its word.
    numbers: dict[str, int]

    @property
    def sides(self) -> dict[str, str]:
        """What to call the earlier and the later side. Democrats are not earlier than Republicans."""
        names = ("first", "second") if any(period.is_group for period in self.periods) else PERIOD_NAMES
        return dict(zip(PERIOD_NAMES, names, strict=True))


def ego_graph(corpus: Corpus, view: View) -> Ego:
    """The targets, one node a period, and the words around them. docs/api.md lists the attributes."""
    view, merged = settled(corpus, view)
    apart = view.arrangement == "apart"
    networks = separate_networks(corpus, merged.words, merged.periods) if apart else [merged]
    shared_cap = replace(view, max_nodes=view.max_nodes and max(view.max_nodes // len(networks), 1))
    selections = [select(network, shared_cap) for network in networks]
    graph = nx.Graph(
        corpus=corpus.manifest.name,
        fingerprint=corpus.manifest.fingerprint,
        words=[target.label for target in merged.words],
        periods=[period.label for period in merged.periods],
        settings=view.keywords(),
        hidden=sum(selection.hidden for selection in selections),
        capped_at=next(filter(None, (selection.capped_at for selection in selections)), None),
        pruned=sum(selection.pruned for selection in selections),
    )
    for panel, (network, selection) in enumerate(zip(networks, selections, strict=True)):
        described = describe(networks, view, np.array(list(selection.steps), np.int64))
        _add(graph, network, view, selection, described, panel if apart else None)
    numbers = [word for selection in selections for word in selection.steps]
    spelled = corpus.vocabulary.spell(np.array(numbers, np.int64))
    return Ego(view, merged.periods, graph, networks, dict(zip(spelled, numbers, strict=True)))


def _add(
    graph: nx.Graph,
    network: Associations,
    view: View,
    selection: Selection,
    described: list[dict[str, Any]],
    panel: int | None,
) -> None:
    shared = {} if panel is None else {"panel": panel}
    names = {node: network.name(node) for node in network.target_nodes.tolist()}
    for name, target in zip(names.values(), network.targets, strict=True):
        graph.add_node(
            name,
            word=target.word.label,
            role="target",
            side=side_of(target.period, len(graph.graph["periods"])),
            step=0,
            period=graph.graph["periods"][target.period],
            period_number=target.period + 1,
            sentences=len(target.sentences),
            **shared,
        )
    spellings = network.corpus.vocabulary.spell(np.array(list(selection.steps), np.int64))
    for (node, step), word, attributes in zip(selection.steps.items(), spellings, described, strict=True):
        name = word if panel is None else f"{word}_c{panel + 1}"
        # A text may really hold a token such as bank_c1.
        names[node] = f"{name} (word)" if name in graph else name
        graph.add_node(names[node], word=word, role="neighbour", step=step, **attributes, **shared)
    first, second = np.array(list(selection.links), np.int64).reshape(-1, 2).T
    counts = np.array(list(selection.links.values()), np.int64)
    scores = network.ppmi(first, second, counts)
    strengths = network.strength(view.measure, first, second, counts, scores)
    for a, b, score, count, strength in zip(
        *(each.tolist() for each in (first, second, scores, counts, strengths)), strict=True
    ):
        graph.add_edge(names[a], names[b], ppmi=score, count=count, strength=strength)


def describe(
    networks: Sequence[Associations], view: View, neighbours: np.ndarray, word: Target | None = None
) -> list[dict[str, Any]]:
    """How each neighbour stands to `word` on each side; of several periods, or with no `word`, to the closest."""
    by_network = [network.target_counts(neighbours) for network in networks]
    measured = [
        (own, *passing_strength(network, view, network.target_nodes[:, None], neighbours[None, :], own))
        for network, own in zip(networks, by_network, strict=True)
    ]
    targets = [target for network in networks for target in network.targets]
    rows = [word in (None, target.word) for target in targets]
    counts, scores, strengths = (np.vstack(each)[rows] for each in zip(*measured, strict=True))
    periods = np.array([target.period for target in targets])[rows]
    sides = np.array([side_of(period, periods.max() + 1) for period in periods])
    columns: dict[str, np.ndarray] = {"sentences": networks[0].sentences_of(neighbours)}
    for name in PERIOD_NAMES:
        closest = np.lexsort((scores[sides == name], strengths[sides == name]), axis=0)[-1:]
        columns[f"{name}_ppmi"] = np.take_along_axis(scores[sides == name], closest, axis=0)[0]
        columns[f"{name}_count"] = np.take_along_axis(counts[sides == name], closest, axis=0)[0]
    # A side follows the thresholds, not the rank: 31st in one period is not absent from it.
    earlier, later = (strengths[sides == name].any(axis=0) for name in PERIOD_NAMES)
    columns["side"] = np.array(["indirect", "earlier", "later", "shared"])[earlier + 2 * later]
    columns["linked_in"] = np.bitwise_or.reduce((strengths > 0) << periods[:, None], axis=0)
    columns["strength"] = strengths.max(axis=0)
    values = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in values]
