import random
from itertools import count

import pytest

from karuta_trainer.sound.timeline import FrameCounter, Timeline, clock_offset


def test_the_offset_comes_from_the_tightest_reading():
    now = 0.0
    calls = count()

    def tick():
        nonlocal now
        now += 1e-6 if next(calls) // 3 == 77 else random.Random(now).uniform(0.001, 0.05)
        return now

    assert clock_offset(tick, lambda: tick() + 5000) == pytest.approx(-5000, abs=1e-6)


def test_drift_during_a_long_lead_in_is_followed_and_then_the_time_stands():
    timeline = Timeline()
    assert timeline.time_of(25) is None
    for block in range(1001):
        timeline.add(block * 0.025, 100 + block * 0.025 * 1.0001)
    heard = timeline.time_of(25.01)
    assert heard == pytest.approx(125.0125, abs=1e-5)
    timeline.add(25.025, 999)
    assert timeline.time_of(25.01) == heard


def test_one_wild_report_moves_nothing():
    timeline = Timeline()
    for block in range(10):
        timeline.add(block, 100 + block + 0.02 * (block == 9))
    assert timeline.time_of(9.5) == 109.5


def test_counted_frames_ignore_late_callbacks_but_start_again_after_an_underrun():
    counter = FrameCounter()
    late = [0, 0.04, 0.02, 0.001]
    due = [counter.due(7 + n * 0.025 + by, 0.025, False) for n, by in enumerate(late)]
    assert due == pytest.approx([7, 7.025, 7.05, 7.075])
    assert counter.due(8, 0.025, True) == pytest.approx(8)
