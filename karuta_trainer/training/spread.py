"""The middle and the spread of a set of times."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Spread(NamedTuple):
    """Quartiles in milliseconds, and the number of times that they rest on."""

    low: float
    median: float
    high: float
    size: int


def spread_of(times: Iterable[float]) -> Spread:
    """Of one time or more."""
    ordered = sorted(times)
    low, median, high = (_quantile(ordered, share) for share in (0.25, 0.5, 0.75))
    return Spread(low, median, high, len(ordered))


def _quantile(ordered: Sequence[float], share: float) -> float:
    # The statistics module would slow the home screen's start, and refuses a single time.
    index, part = divmod((len(ordered) - 1) * share, 1)
    below = ordered[int(index)]
    return below + (ordered[int(index) + 1] - below) * part if part else below
