"""UCD-Net's scorers: the distance from word_c1 to word_c2 in the whole thresholded network."""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy import sparse

from explorer.change.scorers.distances import degree_parts, path_distances, resistance_distances
from explorer.change.scorers.task import Task
from explorer.change.scoring import Scoring
from explorer.network.association import Associations
from explorer.network.separate import network_of
from explorer.network.whole import whole_network

#: The paper splits only a short list of targets. More than this are dealt into lists that are scored in turn.
TARGETS_AT_ONCE = 200
UNCONNECTED = "its two periods are not connected at these thresholds"

Distance = Callable[[sparse.csr_array, np.ndarray], np.ndarray]


def target_network(network: Associations, scoring: Scoring) -> tuple[sparse.csr_array, np.ndarray]:
    """The thresholded network, and each target's pair of nodes in it."""
    matrix = whole_network(
        network,
        min_ppmi=scoring.min_ppmi,
        min_count=scoring.min_pair_count,
        rank=scoring.rank,
        measure=scoring.measure,
    )
    return matrix, network.target_nodes.reshape(len(network.words), -1)[:, [0, -1]]


def _measured(task: Task, **distances: Distance) -> pl.DataFrame:
    targets = task.words if task.targets is None else task.targets
    wanted = set(task.words)
    found = {name: np.full(len(targets), np.nan) for name in distances}
    lists = -(-len(targets) // TARGETS_AT_ONCE)
    if task.targets is None:  # Most words must stay whole, or nothing would join the periods.
        lists = max(lists, min(len(targets), 20))
    for number in range(lists):
        task.progress("Measuring distances", number / lists)
        network = network_of(task.corpus, targets[number::lists], task.periods)
        matrix, pairs = target_network(network, task.scoring)
        for name, distance in distances.items():
            found[name][number::lists] = distance(matrix, pairs)
    table = pl.DataFrame(found, nan_to_null=True).filter(pl.Series([target in wanted for target in targets]))
    return table.with_columns(reason=pl.when(pl.col("score").is_null()).then(pl.lit(UNCONNECTED)))


def resistance_scores(task: Task) -> pl.DataFrame:
    return _measured(task, score=resistance_distances, degree_part=degree_parts)


def path_scores(task: Task) -> pl.DataFrame:
    return _measured(task, score=path_distances)
