"""The ego graph of a view, as a networkx graph."""

from dataclasses import replace
from typing import Any

import networkx as nx
import numpy as np

from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.network.association import Associations, associations
from explorer.network.selection import adapted_min_count, passes, select, strength
from explorer.network.view import View

PERIOD_NAMES = ("earlier", "later")


def ego_graph(corpus: Corpus, view: View) -> nx.Graph:
    """The targets, one node a period, and the words around them. docs/api.md lists the attributes."""
    if not view.words:
        raise LexidriftError("Give at least one word.")
    split = timeline(corpus).balanced_split if view.split is None else view.split
    network = associations(corpus, view.words, split)
    view = replace(view, split=split, min_pair_count=view.min_pair_count or adapted_min_count(network))
    selection = select(network, view)

    graph = nx.Graph(
        corpus=corpus.manifest.name,
        fingerprint=corpus.manifest.fingerprint,
        words=[corpus.vocabulary[word] for word in network.words],
        periods=[period.label for period in network.periods],
        settings=view.settings(),
        hidden=selection.hidden,
        capped_at=selection.capped_at,
    )
    neighbours = np.array(list(selection.steps), np.int64)
    spellings = corpus.vocabulary.spell(neighbours)
    names = {node: network.name(node) for node in network.target_nodes.tolist()}
    for node, target in zip(names, network.targets, strict=True):
        graph.add_node(
            names[node],
            word=corpus.vocabulary[target.word],
            role="target",
            side=PERIOD_NAMES[target.period],
            step=0,
            period=network.periods[target.period].label,
            sentences=len(target.sentences),
        )
    described = _describe(network, view, neighbours)
    for (node, step), word, attributes in zip(selection.steps.items(), spellings, described, strict=True):
        # A text may really hold a token such as bank_c1.
        names[node] = f"{word} (word)" if word in graph else word
        graph.add_node(names[node], word=word, role="neighbour", step=step, **attributes)

    pairs = np.array(list(selection.links), np.int64).reshape(-1, 2)
    counts = np.array(list(selection.links.values()), np.int64)
    scores = network.ppmi(pairs[:, 0], pairs[:, 1], counts)
    for (first, second), score, count in zip(pairs.tolist(), scores.tolist(), counts.tolist(), strict=True):
        graph.add_edge(names[first], names[second], ppmi=score, count=count)
    return graph


def _describe(network: Associations, view: View, neighbours: np.ndarray) -> list[dict[str, Any]]:
    """How each neighbour stands to the targets in each period; of several targets, to the closest."""
    counts = network.target_counts(neighbours)
    scores = network.ppmi(network.target_nodes[:, None], neighbours[None, :], counts)
    strengths = np.where(passes(view, scores, counts), strength(view.ranking, scores, counts), 0)
    columns: dict[str, np.ndarray] = {"sentences": network.corpus.postings.lengths(neighbours)}
    linked = []
    for period, name in enumerate(PERIOD_NAMES):
        rows = slice(period, None, len(PERIOD_NAMES))
        closest = np.lexsort((scores[rows], strengths[rows]), axis=0)[-1:]
        columns[f"{name}_ppmi"] = np.take_along_axis(scores[rows], closest, axis=0)[0]
        columns[f"{name}_count"] = np.take_along_axis(counts[rows], closest, axis=0)[0]
        linked.append(strengths[rows].any(axis=0))
    # A side follows the thresholds, not the rank: 31st in one period is not absent from it.
    columns["side"] = np.array(["indirect", "earlier", "later", "shared"])[linked[0] + 2 * linked[1]]
    columns["strength"] = strengths.max(axis=0)
    values = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in values]
