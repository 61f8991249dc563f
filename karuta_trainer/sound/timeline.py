"""Works out when each frame of an output stream is heard, from what its callbacks are told."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from statistics import median

_BRACKETS = 200
_SMOOTHED_OVER = 5
_COUNTED_OVER = 100


def clock_offset(ours: Callable[[], float], theirs: Callable[[], float]) -> float:
    """What to add to their clock to get ours, from the tightest of many bracketed readings."""
    readings = [(ours(), theirs(), ours()) for _ in range(_BRACKETS)]
    before, between, after = min(readings, key=lambda reading: reading[2] - reading[0])
    return (before + after) / 2 - between


class FrameCounter:
    """For drivers that report no times: counts frames and adds the reported latency.

    A callback can run late but never early, so the earliest of the recent ones is believed.
    """

    def __init__(self) -> None:
        self._origins: deque[float] = deque(maxlen=_COUNTED_OVER)
        self._seconds = 0.0

    def due(self, now: float, block_seconds: float, ran_dry: bool) -> float:
        """When the callback running `now` would have run, had nothing held it up."""
        if ran_dry:
            self._origins.clear()
        self._origins.append(now - self._seconds)
        due = min(self._origins) + self._seconds
        self._seconds += block_seconds
        return due


class Timeline:
    """One sound's blocks and when each is heard. One thread may add while another asks."""

    def __init__(self) -> None:
        self._origins: list[float] = []
        self._positions: list[float] = []

    def add(self, position: float, heard_at: float) -> None:
        self._origins.append(heard_at - position)
        self._positions.append(position)

    def time_of(self, position: float) -> float | None:
        """By the blocks up to `position`, so that drift before it does not count."""
        if not self._positions:
            return None
        last = max(1, bisect_right(self._positions, position))
        return median(self._origins[max(0, last - _SMOOTHED_OVER) : last]) + position
