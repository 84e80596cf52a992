"""One resistance distance with networkx: NETWORK.npz NODE NODE. Prints it, and the seconds of that call alone."""

import sys
import time

import networkx as nx
from scipy import sparse

ends = list(map(int, sys.argv[2:]))
graph = nx.from_scipy_sparse_array(sparse.load_npz(sys.argv[1]))
graph = graph.subgraph(nx.node_connected_component(graph, ends[0])).copy()
start = time.perf_counter()
print(nx.resistance_distance(graph, *ends, "weight", invert_weight=False), time.perf_counter() - start)
