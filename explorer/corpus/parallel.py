"""Running shard functions side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Threads suffice, since Polars, NumPy and SciPy release the GIL. Each worker holds a shard in memory.
WORKERS = min(os.cpu_count() or 1, 8)


def ordered_map(function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Like `Executor.map`, but reads only a few jobs ahead, so that they need not all fit in memory."""
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(WORKERS) as pool:
        for job in jobs:
            running.append(pool.submit(function, job))
            if len(running) > WORKERS:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
