import math
import random
from itertools import count

import pytest

from karuta_trainer.sound.timeline import BlockClock, Timeline, clock_offset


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


@pytest.mark.parametrize(
    ("error_at", "steady"),
    [
        (lambda second: 0.002 * math.sin(second), True),
        (lambda second: 0.05 * (second == 4), True),
        (lambda second: 0.05 * (second < 2), True),
        (lambda second: 0.018 * (second > 4.5), False),
        (lambda second: 0.1 * math.exp(-second / 2), False),
    ],
    ids=["wander", "one wild report", "long before", "a jump", "still settling"],
)
def test_a_time_that_the_reports_disagree_on_is_not_steady(error_at, steady):
    timeline = Timeline()
    for block in range(400):
        timeline.add(block / 40, 100 + block / 40 + error_at(block / 40))
    assert timeline.steady_around(4) is steady


def test_without_reports_frames_are_counted_and_late_callbacks_ignored():
    clock = BlockClock(latency=0.1)
    late = [0, 0.04, 0.02, 0.001]
    heard = [clock.heard_at(7 + n * 0.025 + by, 0.025, None) for n, by in enumerate(late)]
    assert heard == pytest.approx([7.1, 7.125, 7.15, 7.175])
    clock.restart()
    assert clock.heard_at(8, 0.025, None) == pytest.approx(8.1)


def errors(lead_at, drift=0.0, wander=0.0):
    """For 100 s of blocks on a busy computer, whose device is `lead_at(second)` ahead."""
    chance = random.Random(1)
    clock = BlockClock(latency=0.1)
    for block in range(4000):
        due = block * 0.025 * (1 + drift)
        heard = due + lead_at(due)
        reported = heard + wander * math.sin(due * 3)
        yield clock.heard_at(due + chance.choice([0, 0.005, 0.05]), 0.025, reported) - heard


@pytest.mark.parametrize("drift", [-1e-4, 0, 1e-4])
def test_wandering_reports_are_steadied_and_drift_is_followed(drift):
    found = list(errors(lambda _second: 0.13, drift, wander=0.003))
    assert max(map(abs, found[800:])) < 0.0004


def test_a_change_of_route_is_followed_at_once():
    found = list(errors(lambda second: 0.13 if second < 50 else 0.31))
    assert max(map(abs, found[100:])) < 1e-6
