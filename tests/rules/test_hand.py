from math import dist

import pytest

from karuta_trainer.rules.board import Area, Board, PerSide, Side, Territory
from karuta_trainer.rules.geometry import Point, card_centre, hand_rest
from karuta_trainer.rules.hand import (
    KEY_SPEED,
    RECOVERY,
    TOP_SPEED,
    Sample,
    Stroke,
    Sweep,
    cards_beyond,
    swings_of,
)
from karuta_trainer.rules.race import judge_race
from karuta_trainer.rules.ruling import Take
from karuta_trainer.rules.swing import InputKind

BOARD = Board(
    Territory.of(
        {
            Area.LEFT_LOWER: (1, 2, 3, 4),
            Area.RIGHT_LOWER: (5, 6),
            Area.LEFT_MIDDLE: tuple(range(31, 47)),
            Area.LEFT_UPPER: (7,),
        }
    ),
    Territory.of({Area.RIGHT_UPPER: (11,), Area.LEFT_LOWER: (12, 13, 14)}),
)


def on(card, dx=0.0, dy=0.0):
    x, y = card_centre(BOARD, card)
    return Point(x + dx, y + dy)


def stroke(*path):
    return Stroke(InputKind.MOUSE, tuple(Sample(at, point) for at, point in path))


def play(*gestures):
    return swings_of(BOARD, Side.A, gestures)


def met(swing):
    return [hit.card for hit in swing.hits]


def test_a_click_touches_its_card_at_the_time_of_the_press():
    (swing,) = play(stroke((1.234, on(3))))
    assert (swing.kind, swing.began) == (InputKind.MOUSE, 1.234)
    assert (swing.hits, swing.pushes) == (((3, 1.234),), ())


@pytest.mark.parametrize(("dx", "cards"), [(33, [4]), (36, [])])
def test_edges_are_generous_by_eight_millimetres(dx, cards):
    assert met(play(stroke((1.0, on(4, dx))))[0]) == cards


@pytest.mark.parametrize(
    ("card", "dx", "pushed"), [(3, -30, (3, 2, 1)), (6, 30, (6, 5)), (13, 30, (13, 12))]
)
def test_a_drag_outward_pushes_the_cards_beyond(card, dx, pushed):
    (swing,) = play(stroke((1.0, on(card, -dx / 2)), (1.05, on(card, dx / 2))))
    assert [push.cards for push in swing.pushes] == [pushed] == [cards_beyond(BOARD, card)]
    assert met(swing) == [card]


@pytest.mark.parametrize(("dx", "dy"), [(40, 0), (-10, 0), (0, 30)])
def test_a_drag_inward_or_across_and_a_tremor_push_nothing(dx, dy):
    assert play(stroke((1.0, on(3)), (1.05, on(3, dx, dy))))[0].pushes == ()


@pytest.mark.parametrize("offset", range(-24, 25, 6))
def test_a_drag_of_a_cards_width_pushes_wherever_on_the_card_it_starts(offset):
    (swing,) = play(stroke((1.0, on(4, offset)), (1.05, on(4, offset - 52))))
    assert [push.cards[-3:] for push in swing.pushes] == [(3, 2, 1)]


def test_a_drag_meets_the_cards_between_two_pointer_samples():
    assert met(play(stroke((1.0, on(1)), (1.1, on(4))))[0]) == [1, 2, 3, 4]


def test_a_stroke_reaches_half_a_row():
    assert met(play(stroke((1.0, on(31)), (2.0, on(46))))[0]) == list(range(31, 40))


def test_going_to_and_fro_uses_up_the_reach():
    path = [(1 + n / 10, on(31 + n % 2)) for n in range(10)]
    assert met(play(stroke(*path, (3.0, on(34))))[0]) == [31, 32]


def test_the_hand_is_no_faster_than_its_top_speed_however_fast_the_pointer():
    (swing,) = play(stroke((1.0, on(31)), (1.001, on(38))))
    to_the_edge_of_the_last = dist(on(31), on(38, -26))
    assert swing.hits[-1] == (38, pytest.approx(1 + to_the_edge_of_the_last / TOP_SPEED, abs=0.002))


def test_the_hand_must_travel_from_its_rest_even_if_the_pointer_waits_on_the_card():
    (swing,) = play(stroke((0.0, on(12))))
    assert swing.hits[0].at == pytest.approx(dist(hand_rest(Side.A), on(12)) / TOP_SPEED)


def test_a_slow_drag_meets_a_card_when_the_pointer_does():
    path = [(1 + n / 100, on(1, n)) for n in range(53)]
    assert play(stroke(*path))[0].hits[1] == (2, pytest.approx(1.26, abs=0.011))


def test_after_a_miss_the_hand_needs_to_recover():
    _miss, second = play(stroke((1.0, on(5))), stroke((1.05, on(1))))
    assert second.began == 1.05
    assert second.hits[0].at == pytest.approx(1.0 + RECOVERY + dist(on(5), on(1)) / TOP_SPEED)


def test_a_recovered_hand_is_on_time_again():
    assert play(stroke((1.0, on(5))), stroke((2.0, on(1))))[1].hits == ((1, 2.0),)


def test_a_key_pushes_its_half_row_after_the_time_that_the_distance_takes():
    (swing,) = play(Sweep(1.0, Side.B, Area.LEFT_LOWER))
    arrives = 1.0 + dist(hand_rest(Side.A), on(14)) / KEY_SPEED
    assert (swing.kind, swing.began, swing.hits) == (InputKind.KEY, 1.0, ())
    assert swing.pushes == (((14, 13, 12), pytest.approx(arrives)),)


def test_a_key_for_an_empty_half_row_touches_nothing_and_still_costs_time():
    empty, full = play(Sweep(1.0, Side.A, Area.RIGHT_UPPER), Sweep(1.0, Side.A, Area.LEFT_LOWER))
    assert empty.contacts == ()
    assert full.pushes[0].at > 1.0 + RECOVERY


def test_keys_pressed_together_are_swept_one_by_one():
    areas = (Area.LEFT_LOWER, Area.RIGHT_LOWER, Area.LEFT_UPPER)
    first, second, third = (s.pushes[0].at for s in play(*(Sweep(1.0, Side.A, a) for a in areas)))
    assert min(second - first, third - second) > RECOVERY


def test_gestures_before_the_verse_are_ignored_and_the_rest_are_played_in_time_order():
    swings = play(stroke((3.0, on(2))), stroke((-0.1, on(5))), stroke((1.0, on(1))))
    assert [met(swing) for swing in swings] == [[1], [2]]


def test_a_stroke_across_the_centre_touches_both_territories():
    swings = PerSide(play(stroke((1.0, on(7)), (1.05, on(11)))), ())
    race = judge_race(BOARD, 7, swings, 6.0)
    assert (race.take, race.touched.a) == (Take.A, {Side.A, Side.B})
