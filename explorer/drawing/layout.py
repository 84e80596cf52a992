"""Where nodes go: springs for the shape, then the nearest free place for each label."""

from collections.abc import Mapping
from functools import cache

import networkx as nx
import numpy as np

from explorer.drawing.springs import relaxed

Point = tuple[float, float]

SEED = 1
# The share of the picture that labels may fill before it grows past its frame.
_FILL = 0.3
_TARGET_PULL = 0.22
_CROSSING_PULL = 0.12
_SEARCH_STEP = 9
_CROWD = 1_000


def arrange(
    graph: nx.Graph,
    sizes: Mapping[str, Point],
    frame: Point,
    layout: str,
    *,
    pinned: Mapping[str, Point] | None = None,
    preferred: Mapping[str, Point] | None = None,
) -> dict[str, Point]:
    """A centre for each node's box, in pixels around (0, 0), with earlier on the left and no two boxes touching.

    `pinned` nodes stay exactly where they are. `preferred` ones return to their place if it is free.
    """
    pinned = {node: point for node, point in (pinned or {}).items() if node in graph}
    known = {node: point for node, point in (preferred or {}).items() if node in graph} | pinned
    boxes = np.array([sizes[node] for node in graph])
    growth = max(1.0, float(np.sqrt(boxes.prod(axis=1).sum() / (_FILL * frame[0] * frame[1]))))
    reach = np.array(frame) * growth / 2
    wanted = (
        _beside_neighbours(graph, known, reach)
        if len(known) > len(graph) / 4
        else _afresh(graph, reach, layout)
    )
    wanted |= known
    order = sorted(graph, key=lambda node: (node not in pinned, node not in known))
    centres = np.array([wanted[node] for node in order], float)
    centres = separated(centres, np.array([sizes[node] for node in order]) / 2, len(pinned), reach)
    return {node: (x, y) for node, (x, y) in zip(order, centres.tolist(), strict=True)}


def _anchors(graph: nx.Graph) -> dict[str, np.ndarray]:
    words = graph.graph["words"]
    heights = dict(zip(words, np.linspace(-1, 1, len(words) + 2)[1:-1], strict=True))
    periods = len(graph.graph["periods"])
    across = np.linspace(-1, 1, periods) * (0 if periods == 1 else 0.42 if periods == 2 else 0.9)
    return {
        node: np.array([across[min(data["period_number"], periods) - 1], heights[data["word"]]])
        for node, data in graph.nodes(data=True)
        if data["role"] == "target"
    }


def _afresh(graph: nx.Graph, reach: np.ndarray, layout: str) -> dict[str, Point]:
    unit = LAYOUTS[layout](graph)
    unit *= min(1.0, 0.45 + len(graph) / 45) * (reach - np.minimum([45, 10], reach / 4))
    return {node: (x, y) for node, (x, y) in zip(graph, unit.tolist(), strict=True)}


def _evened(points: np.ndarray) -> np.ndarray:
    """Stretch to the frame, and even out crowded and empty bands: halfway, or more among thousands of points."""
    middle, spread = (points.min(axis=0) + points.max(axis=0)) / 2, np.maximum(np.ptp(points, axis=0), 1e-9)
    ranks = [sum(np.sort(axis).searchsorted(axis, side) for side in ("left", "right")) for axis in points.T]
    evened = max(0.5, 1 - _CROWD / len(points))
    return (1 - evened) * 2 * (points - middle) / spread + evened * (np.column_stack(ranks) / len(points) - 1)


def _columns(graph: nx.Graph) -> np.ndarray:
    """Each word under the targets that it is linked to, and each community in a band."""
    anchors = _anchors(graph)
    community = dict(graph.nodes(data="community", default=-1))
    heights = dict(zip(sorted(graph, key=community.__getitem__), np.linspace(-1, 1, len(graph)), strict=True))
    points = []
    for node in graph:
        linked = [anchors[other][0] for other in graph[node] if other in anchors]
        points.append(
            anchors[node]
            if node in anchors
            else [np.clip(2 * np.mean(linked or [0]), -0.9, 0.9), heights[node]]
        )
    return np.array(points)


def _ring(graph: nx.Graph) -> np.ndarray:
    anchors, columns = _anchors(graph), dict(zip(graph, _columns(graph), strict=True))
    # Down the left for the earlier words, and up the right for the later.
    around = sorted((n for n in graph if n not in anchors), key=lambda n: (columns[n][0] > 0, columns[n][1]))
    angles = dict(zip(around, np.linspace(0, 2 * np.pi, len(around), endpoint=False), strict=True))
    return np.array(
        [anchors[n] * 0.7 if n in anchors else [-np.sin(angles[n]), -np.cos(angles[n])] for n in graph]
    )


def _stress(graph: nx.Graph) -> np.ndarray:
    """Kamada and Kawai's layout, started from the springs so that earlier stays on the left."""
    apart = {
        node: dict.fromkeys(graph, 4) | steps for node, steps in nx.all_pairs_shortest_path_length(graph)
    }
    found = nx.kamada_kawai_layout(graph, apart, dict(zip(graph, _springs(graph), strict=True)))
    return _evened(np.array([found[node] for node in graph]))


def _springs(graph: nx.Graph) -> np.ndarray:
    """Fruchterman and Reingold's layout, with the targets fixed and the springs inside communities stiffest."""
    anchors = _anchors(graph)
    community = dict(graph.nodes(data="community"))
    springs = nx.Graph()
    springs.add_nodes_from(graph)
    for first, second in graph.edges:
        if first in anchors or second in anchors:
            pull = _TARGET_PULL
        else:
            pull = 1 if community[first] == community[second] else _CROSSING_PULL
        springs.add_edge(first, second, weight=pull)
    # Each community starts together, so that none is torn across the picture.
    random = np.random.default_rng(SEED)
    numbers = sorted({number for number in community.values() if number is not None})
    heights = {number: (place * 0.618 % 1) * 1.6 - 0.8 for place, number in enumerate(numbers)}
    lean = {"earlier": -0.7, "later": 0.7}
    start = {
        node: np.array([lean.get(side, 0), heights.get(community[node], 0)]) + random.normal(0, 0.1, 2)
        for node, side in graph.nodes(data="side")
    }
    points = np.array([anchors.get(node, start[node]) for node in graph])
    fixed = np.array([node in anchors for node in graph])
    matrix = nx.to_scipy_sparse_array(springs, dtype=float, format="coo")
    return _evened(relaxed(points, matrix, fixed, spacing=0.9 / np.sqrt(len(graph)), steps=40))


LAYOUTS = {"springs": _springs, "stress": _stress, "ring": _ring, "columns": _columns}


def _beside_neighbours(graph: nx.Graph, known: Mapping[str, Point], reach: np.ndarray) -> dict[str, Point]:
    """Where the springs of each newcomer balance, while all else holds still."""
    points = {node: point * reach for node, point in _anchors(graph).items()}
    points |= {node: np.array(point) for node, point in known.items()}
    community = dict(graph.nodes(data="community"))
    for node in graph:
        if node not in points:
            placed = [other for other in graph[node] if other in points]
            pulls = [1 if community[other] == community[node] else _TARGET_PULL for other in placed]
            points[node] = (
                np.dot(pulls, [points[other] for other in placed]) / sum(pulls) if placed else reach * 0
            )
    return {node: (x, y) for node, (x, y) in points.items()}


def separated(centres: np.ndarray, halves: np.ndarray, fixed: int, reach: np.ndarray) -> np.ndarray:
    """Move each box after the first `fixed` to the nearest place clear of those before it."""
    centres, offsets, largest = centres.copy(order="F"), _offsets(), halves.max(axis=0)
    for box in range(fixed, len(centres)):
        start, batch = 0, 64
        while True:
            # The offsets repeat at a coarser scale once they run out, so there is always a place.
            places = np.arange(start, start + batch)
            shifts = offsets[places % len(offsets)] * (1 + places // len(offsets))[:, None]
            within = largest + halves[box] + np.abs(shifts).max(axis=0)
            near = np.flatnonzero(np.abs(centres[:box, 1] - centres[box, 1]) < within[1])
            near = near[np.abs(centres[near, 0] - centres[box, 0]) < within[0]]
            tried, others, apart = centres[box] + shifts, centres[near], halves[near] + halves[box]
            hits = np.abs(tried[:, :1] - others[:, 0]) < apart[:, 0]
            hits &= np.abs(tried[:, 1:] - others[:, 1]) < apart[:, 1]
            free = ~hits.any(axis=1)
            inside = free & (np.abs(tried) + halves[box] <= reach).all(axis=1)
            if inside.any() or (free.any() and start > 1000):
                centres[box] = tried[np.argmax(inside if inside.any() else free)]
                break
            start, batch = start + batch, min(batch * 3, 1024)
    return centres


@cache
def _offsets() -> np.ndarray:
    steps = np.arange(-45, 46)
    grid = np.stack(np.meshgrid(steps * 1.5, steps), axis=-1).reshape(-1, 2) * _SEARCH_STEP
    return grid[np.argsort(np.hypot(*grid.T), kind="stable")]
