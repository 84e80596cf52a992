"""Time the scorers beside networkx and gensim, in one run.

python -m benchmarks.scorers EARLIER.txt.gz LATER.txt.gz
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx
import numpy as np
from scipy.sparse import csgraph

import explorer
from explorer.change.distances import resistance_distances
from explorer.change.options import Scoring
from explorer.change.resistance import target_network
from explorer.network.association import associations
from tests.experiments import random_words

# What a researcher would write: UWB's settings on two workers, Procrustes, and a ranking of all shared words.
GENSIM = """
import sys
import numpy as np
from gensim.models import Word2Vec
from gensim.models.word2vec import LineSentence
from scipy.linalg import orthogonal_procrustes

def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)

spaces = [Word2Vec(list(LineSentence(path)), sg=1, workers=2).wv for path in sys.argv[1:]]
shared = [word for word in spaces[0].index_to_key if word in spaces[1]]
earlier, later = (unit(space[shared]) - unit(space.vectors).mean(axis=0) for space in spaces)
similarity = (unit(earlier @ orthogonal_procrustes(earlier, later)[0]) * unit(later)).sum(axis=1)
print("\\n".join(shared[place] for place in np.argsort(similarity)))
"""


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def resistance():
    demo = explorer.open_corpus("demo")
    matrix, pairs = target_network(associations(demo, random_words(demo, 60, 400, 150, 0), None), Scoring())
    _, components = csgraph.connected_components(matrix)
    inside = components == np.bincount(components).argmax()
    pairs = pairs[inside[pairs].all(axis=1)][:40]
    graph = nx.from_scipy_sparse_array(matrix).subgraph(np.flatnonzero(inside).tolist()).copy()
    ours, found = timed(lambda: resistance_distances(matrix, pairs))
    theirs, expected = timed(
        lambda: nx.resistance_distance(graph, *pairs[0].tolist(), "weight", invert_weight=False)
    )
    print(
        f"Resistance on {len(graph):,} nodes: {len(pairs)} pairs in {ours:.3f} s, networkx one in {theirs:.1f} s, "
        f"{theirs / ours:.0f}x. They differ by {abs(found[0] - expected):.0e}."
    )


def ranking(files):
    app = Path(__file__).parents[1] / "app.py"
    with tempfile.TemporaryDirectory() as out:
        build, _ = timed(lambda: python(app, "build", *files, "--tokenised", "--out", out))
        score, _ = timed(lambda: python(app, "score", out))
        again, _ = timed(lambda: python(app, "score", out))
    theirs, _ = timed(lambda: python("-c", GENSIM, *files))
    print(
        f"Files to a ranking: build {build:.1f} s and score {score:.1f} s ({again:.1f} s the next time), "
        f"gensim {theirs:.0f} s, {theirs / (build + score):.1f}x."
    )


if __name__ == "__main__":
    resistance()
    ranking(sys.argv[1:])
