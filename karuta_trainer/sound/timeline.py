"""Works out when each frame of an output stream is heard, from what its callbacks are told."""

from bisect import bisect_left, bisect_right, insort
from collections import deque
from collections.abc import Callable
from statistics import median

_BRACKETS = 200
_WANDER = 0.01
_STEADY_WITHIN = 0.005
_STEADY_BEFORE, _STEADY_AFTER = 0.5, 3.0
# Counts of blocks, each of about 25 ms.
_SMOOTHED_OVER = 5
_LASTING = 20
_COUNTED_OVER = 100
_LEADS_KEPT = 2400


def clock_offset(ours: Callable[[], float], theirs: Callable[[], float]) -> float:
    """What to add to their clock to get ours, from the tightest of many bracketed readings."""
    readings = [(ours(), theirs(), ours()) for _ in range(_BRACKETS)]
    before, between, after = min(readings, key=lambda reading: reading[2] - reading[0])
    return (before + after) / 2 - between


class BlockClock:
    """When each block of a stream is heard: the time its callback was due, plus the usual lead.

    A callback can run late but never early, so the earliest of the recent ones, by the count of
    frames, tells when each was due. The lead is the median of what the driver has reported, since
    a sound server's single reports wander by milliseconds. Without reports it is `latency`.
    """

    def __init__(self, latency: float) -> None:
        self._latency = latency
        self._seconds = 0.0
        self._origins: deque[float] = deque(maxlen=_COUNTED_OVER)
        self._leads: deque[float] = deque()
        self._sorted_leads: list[float] = []
        self._disagreements = 0

    def restart(self) -> None:
        """After an underrun, frames no longer count the time."""
        self._origins.clear()
        self._forget_leads()

    def heard_at(self, now: float, block_seconds: float, reported: float | None) -> float:
        """For the block that the callback running `now` must fill."""
        self._origins.append(now - self._seconds)
        due = min(self._origins) + self._seconds
        self._seconds += block_seconds
        return due + (self._latency if reported is None else self._steadied(reported - due))

    def _steadied(self, lead: float) -> float:
        if self._leads and abs(lead - self._usual_lead()) > _WANDER:
            # Too far to be noise: the route of the sound has changed, if it lasts.
            self._disagreements += 1
            if self._disagreements >= _LASTING:
                self._forget_leads()
            return lead
        self._disagreements = 0
        self._leads.append(lead)
        insort(self._sorted_leads, lead)
        if len(self._leads) > _LEADS_KEPT:
            del self._sorted_leads[bisect_left(self._sorted_leads, self._leads.popleft())]
        return self._usual_lead()

    def _usual_lead(self) -> float:
        return self._sorted_leads[len(self._sorted_leads) // 2]

    def _forget_leads(self) -> None:
        self._leads.clear()
        self._sorted_leads.clear()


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
        return self._origin(max(1, bisect_right(self._positions, position))) + position

    def steady_around(self, position: float) -> bool:
        """Whether the blocks about `position`, so far, agree on when it was heard."""
        first = max(_SMOOTHED_OVER, bisect_right(self._positions, position - _STEADY_BEFORE))
        last = bisect_right(self._positions, position + _STEADY_AFTER)
        origins = [self._origin(blocks) for blocks in range(first, last + 1)]
        return not origins or max(origins) - min(origins) <= _STEADY_WITHIN

    def _origin(self, blocks: int) -> float:
        return median(self._origins[max(0, blocks - _SMOOTHED_OVER) : blocks])
