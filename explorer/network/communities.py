"""Communities of neighbours. The targets are left out, since they touch everything."""

from collections.abc import Callable, Iterable

import networkx as nx

SEED = 1
#: The community of a word that is linked to no other neighbour.
UNGROUPED = -1

METHODS: dict[str, Callable[[nx.Graph], Iterable[Iterable[int]]]] = {
    "louvain": lambda graph: nx.community.louvain_communities(graph, seed=SEED),
    "greedy": lambda graph: nx.community.greedy_modularity_communities(graph, weight="weight"),
    "labels": lambda graph: nx.community.asyn_lpa_communities(graph, weight="weight", seed=SEED),
}


def assign_communities(graph: nx.Graph, method: str) -> None:
    """Give each neighbour a `community`, numbered from the largest."""
    words = [node for node, role in graph.nodes(data="role") if role == "neighbour"]
    assigned = {
        word: number for number, members in enumerate(_find(graph, words, method)) for word in members
    }
    nx.set_node_attributes(graph, dict.fromkeys(words, UNGROUPED) | assigned, "community")


def _find(graph: nx.Graph, words: list[str], method: str) -> list[list[str]]:
    # Numbered nodes, because sets of strings iterate differently in each process.
    numbers = {word: number for number, word in enumerate(words)}
    among = nx.Graph()
    among.add_weighted_edges_from(
        (numbers[first], numbers[second], score)
        for first, second, score in graph.edges(words, data="ppmi")
        if second in numbers
    )
    # Side by side, each period's network is grouped as if it stood alone.
    panels: dict[int | None, list[int]] = {}
    for number in among:
        panels.setdefault(graph.nodes[words[number]].get("panel"), []).append(number)
    parts = [among] if len(panels) == 1 else [among.subgraph(members).copy() for members in panels.values()]
    found = [sorted(members) for part in parts for members in METHODS[method](part)]
    found.sort(key=lambda members: (-len(members), members[0]))
    return [[words[number] for number in members] for members in found if len(members) > 1]


def community_words(graph: nx.Graph) -> dict[int, list[str]]:
    """Each community's words. Those that name it best, tied both to the targets and to the rest, come first."""
    community = nx.get_node_attributes(graph, "community")

    def naming(word: str) -> float:
        ties = sum(community.get(other) == community[word] for other in graph[word])
        return (1 + graph.nodes[word]["strength"]) * (1 + ties)

    members: dict[int, list[str]] = {}
    for word in sorted(community, key=naming, reverse=True):
        members.setdefault(community[word], []).append(word)
    return dict(sorted(members.items()))
