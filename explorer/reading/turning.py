"""When a change came: in a step, or by degrees."""

from dataclasses import dataclass

import numpy as np

_DIMENSIONS = 10
_FEWEST_A_SIDE = 3
#: The 95% point of the likelihood ratio for the place of a step (Hansen 2000).
_CRITICAL = 7.35


@dataclass(frozen=True)
class Turn:
    #: The first time after the step, and the ends of its 95% interval.
    year: int
    first: int
    last: int
    #: Whether a step fits clearly better than a straight line does.
    is_sharp: bool


def find_turn(means: np.ndarray, weights: np.ndarray, times: np.ndarray) -> Turn | None:
    """From each source's mean use, weight and time. None if there is only one place for a step."""
    order = np.argsort(times, kind="stable")
    means, weights, times = means[order], weights[order], times[order]
    cuts = np.flatnonzero(np.diff(times)) + 1
    cuts = cuts[(cuts >= _FEWEST_A_SIDE) & (cuts <= len(times) - _FEWEST_A_SIDE)]
    if len(cuts) < 2:
        return None
    deviations = means - np.average(means, axis=0, weights=weights)
    # A change of sense lies along the directions in which uses vary most. The rest is noise.
    deviations = deviations @ np.linalg.eigh(deviations.T * weights @ deviations)[1][:, -_DIMENSIONS:]
    before = np.cumsum(weights)[cuts - 1]
    steps = np.cumsum(deviations * weights[:, None], axis=0)[cuts - 1]
    steps /= np.sqrt(before * (1 - before / weights.sum()))[:, None]
    direction = steps[np.square(steps).sum(axis=1).argmax()]
    along, explained = deviations @ direction, (steps @ direction) ** 2
    since = times - np.average(times, weights=weights)
    by_line = (weights * since @ along) ** 2 / (weights @ since**2)
    noise = max(weights @ along**2 - explained.max(), 0) / (len(times) - 3)
    likely = cuts[explained >= explained.max() - _CRITICAL * noise]
    return Turn(
        int(times[cuts[explained.argmax()]]),
        int(times[likely[0] - 1]) + 1,
        int(times[likely[-1]]),
        bool(explained.max() - by_line > _CRITICAL / 2 * noise),
    )
