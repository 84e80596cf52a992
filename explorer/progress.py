"""How long jobs report on themselves."""

from collections.abc import Callable
from typing import TypeAlias

#: Called with what is being done and the share of the whole job that is finished, from 0 to 1.
Progress: TypeAlias = Callable[[str, float], None]


class CancelledError(Exception):
    """Raised by a `Progress` to stop the job that reports to it."""


def silent(stage: str, done: float) -> None:
    """Report nothing."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Let one step report from 0 to 1 while it fills `start` to `end` of the whole job."""
    return lambda stage, done: progress(stage, start + (end - start) * done)
