"""The shortest path through the whole network. Only the rows of words near its ends are read."""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from explorer.corpus.periods import together
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.errors import LexidriftError
from explorer.network.association import Associations
from explorer.network.ego import settled
from explorer.network.selection import passes
from explorer.network.separate import network_of, separate_networks
from explorer.network.top import strongest
from explorer.network.view import View


@dataclass(frozen=True)
class _Row:
    """A word's links that pass the thresholds, the shortest first. One counts if either end has it in its `top`."""

    others: np.ndarray
    lengths: np.ndarray
    top: set[int]


def _row(network: Associations, view: View, word: int) -> _Row:
    links = network.links(word, view.measure)
    kept = np.flatnonzero(passes(view, links.scores, links.counts))
    top = links.others[kept[strongest(links.strengths[kept], view.rank)]]
    kept = kept[np.argsort(-links.scores[kept])]
    return _Row(links.others[kept], 1 / links.scores[kept], set(top.tolist()))


class _Front:
    """Dijkstra's search from one end. Each word that it has reached offers one link at a time."""

    def __init__(self, end: int, size: int) -> None:
        self.distances = np.full(size, np.inf)
        self.before: dict[int, int] = {}
        #: The distance that an offer leads to, its word, and its place in that word's row.
        self.offers: list[tuple[float, int, int]] = []
        self.distances[end] = 0

    def offer(self, word: int, row: _Row, place: int) -> None:
        if place < len(row.others):
            heapq.heappush(self.offers, (self.distances.item(word) + row.lengths.item(place), word, place))

    def back_from(self, word: int) -> list[int]:
        return [word, *self.back_from(self.before[word])] if word in self.before else [word]


def _between(start: int, end: int, size: int, row: Callable[[int], _Row]) -> list[int]:
    fronts, shortest, path = (_Front(start, size), _Front(end, size)), math.inf, list[int]()

    def is_link(first: int, second: int) -> bool:
        return second in row(first).top or first in row(second).top

    def reach(side: int, word: int) -> None:
        nonlocal shortest, path
        own, other, links = fronts[side], fronts[1 - side], row(word)
        own.offer(word, links, 0)
        totals = own.distances[word] + links.lengths + other.distances[links.others]
        for place in np.flatnonzero(totals < shortest).tolist():
            if totals[place] < shortest and is_link(word, met := links.others.item(place)):
                shortest = totals[place]
                path = [*own.back_from(word)[::-1], *other.back_from(met)][:: -1 if side else 1]

    reach(0, start)
    reach(1, end)
    while all(each.offers for each in fronts) and sum(each.offers[0][0] for each in fronts) < shortest:
        front = fronts[side := int(len(fronts[1].before) < len(fronts[0].before))]
        distance, word, place = heapq.heappop(front.offers)
        front.offer(word, row(word), place + 1)
        if np.isinf(front.distances[new := row(word).others.item(place)]) and is_link(word, new):
            front.distances[new], front.before[new] = distance, word
            reach(side, new)
    return path


def shortest_path(corpus: Corpus, view: View, start: str, end: str) -> list[str]:
    """The words from `start` to `end` in the network of the view's periods; empty if there is no way."""
    view, around = settled(corpus, view)
    ends = []
    for query in (start, end):
        if (word := resolve(corpus, query).lemma) is None or not corpus.vocabulary.is_context[word]:
            raise LexidriftError(
                f"“{query}” is a phrase, a pattern, a stop word or too rare, so it is not in the network."
            )
        ends.append(word)
    chosen = (together(around.periods),)
    network = separate_networks(corpus, (), chosen)[0] if view.periods else network_of(corpus, [], [])
    row = cache(partial(_row, network, view))
    path = ends[:1] if ends[0] == ends[1] else _between(ends[0], ends[1], network.first_target, row)
    return corpus.vocabulary.spell(np.array(path, np.int64))
