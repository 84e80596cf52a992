"""Running shard functions side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
#: `ordered_map`, or its like on a cluster.
Mapper: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

# Threads suffice, since Polars, NumPy and SciPy release the GIL. Each worker holds a shard in memory.
WORKERS = min(os.cpu_count() or 1, 8)


def ordered_map(function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """`function` of each job, in order, on this machine's cores."""
    if isinstance(jobs, list) and len(jobs) < 2:
        yield from map(function, jobs)
        return
    with ThreadPoolExecutor(WORKERS) as pool:
        yield from map_ahead(pool, WORKERS, function, jobs)


def map_ahead(
    pool: Executor, ahead: int, function: Callable[[Job], Result], jobs: Iterable[Job]
) -> Iterator[Result]:
    """Like `Executor.map`, but reads only a few jobs ahead, so that they need not all fit in memory."""
    running: deque[Future[Result]] = deque()
    for job in jobs:
        running.append(pool.submit(function, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
