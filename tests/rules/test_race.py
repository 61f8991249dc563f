from math import inf

import pytest

from karuta_trainer.rules.board import Area, Board, PerSide, Side, Territory
from karuta_trainer.rules.race import FOLLOW_THROUGH, first_reach, judge_race
from karuta_trainer.rules.ruling import Take
from karuta_trainer.rules.swing import Hit, InputKind, Push, Swing

BOARD = Board(
    Territory.of({Area.LEFT_LOWER: (1, 2, 3, 4, 5), Area.RIGHT_UPPER: (6,)}),
    Territory.of({Area.RIGHT_LOWER: (11, 12)}),
)
READ, GHOST, VERSE = 3, 99, 6.0
SLIDE = 0.052  # Three cards' widths at 3 m/s: the time that card 3 takes to leave the field.


def hit(card, at):
    return Swing(InputKind.MOUSE, at, (Hit(card, at),))


def push(landing, at):
    return Swing(InputKind.KEY, at, pushes=(Push(tuple(range(landing, 0, -1)), at),))


def race(a=(), b=(), poem=READ):
    return judge_race(BOARD, poem, PerSide(a, b), VERSE)


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        pytest.param(hit(3, 1.0), hit(3, 1.011), "first", id="the earlier touch"),
        pytest.param(hit(3, 1.0), hit(3, 1.010), "tie", id="touches 10 ms apart"),
        pytest.param(hit(3, 1.0), hit(3, 1.0), "tie", id="touches at once"),
        pytest.param(hit(3, 1.0), push(5, 1.0), "first", id="touch and push at once"),
        pytest.param(push(5, 1.0), hit(3, 1 + SLIDE - 0.002), "second", id="touch while sliding"),
        pytest.param(push(5, 1.0), hit(3, 1 + SLIDE + 0.002), "first", id="touch once it is out"),
        pytest.param(push(3, 1.0), hit(3, 1.02), "second", id="a key is a push even on the card"),
        pytest.param(push(5, 1.0), push(4, 1.04), "second", id="the nearer push"),
        pytest.param(push(5, 1.0), push(4, 1 + SLIDE + 0.002), "first", id="nearer, but too late"),
        pytest.param(push(5, 1.0), push(5, 1.02), "first", id="the earlier of like pushes"),
        pytest.param(push(5, 1.0), push(5, 1.005), "tie", id="like pushes at once"),
        pytest.param(push(2, 1.0), hit(3, 3.0), "second", id="a push from beyond the card"),
        pytest.param(hit(4, 1.0), hit(3, 3.0), "second", id="the card next to it"),
        pytest.param(hit(3, -0.1), hit(3, 3.0), "second", id="a touch before the verse"),
    ],
)
def test_who_takes_whichever_side_they_sit(first, second, winner):
    take = {"first": Take.A, "second": Take.B, "tie": Take.TIE}[winner]
    swapped = {Take.A: Take.B, Take.B: Take.A, Take.TIE: Take.TIE}[take]
    assert race([first], [second]).take is take
    assert race([second], [first]).take is swapped


def test_a_stroke_is_judged_by_when_it_reached_the_card_not_by_when_it_began():
    slow = Swing(InputKind.MOUSE, 0.5, (Hit(4, 0.5), Hit(3, 1.2)))
    assert race([slow], [hit(3, 1.0)]).take is Take.B


def test_the_order_in_which_swings_are_reported_does_not_matter():
    swings = [hit(3, 2.0), hit(11, 1.2), hit(3, 0.9)]
    assert race(swings, [hit(3, 1.0)]) == race(swings[::-1], [hit(3, 1.0)])
    assert race(swings, [hit(3, 1.0)]).take is Take.A


def test_the_race_says_when_and_how_each_hand_reached_the_card():
    reached = race([push(5, 1.0)], [hit(3, 1.3)]).reached
    assert reached.a == (1.0, False, InputKind.KEY)
    assert reached.b == (1.3, True, InputKind.MOUSE)


def test_touches_count_through_the_follow_through_and_no_longer():
    inside, outside = 1 + FOLLOW_THROUGH - 0.01, 1 + FOLLOW_THROUGH + 0.01
    judged = race([hit(3, 1.0), hit(11, inside)], [hit(11, outside)])
    assert judged.closes_at == pytest.approx(1.7)
    assert judged.touched == PerSide({Side.A, Side.B}, set())


def test_a_hand_too_late_for_the_race_still_has_a_time():
    late = [hit(3, 2.5)]
    assert race([hit(3, 1.0)], late).reached.b is None
    assert first_reach(late, READ).at == 2.5


def test_a_wrong_territory_touched_before_the_take_counts():
    assert race([hit(11, 0.4), hit(3, 1.0)]).touched.a == {Side.A, Side.B}


def test_a_push_touches_the_territory_in_which_it_lands():
    assert race([push(5, 1.0)], poem=11).touched.a == {Side.A}


def test_on_a_ghost_touches_count_until_the_verse_ends():
    judged = race([hit(1, 5.9), hit(11, 6.1)], [hit(11, -0.2)], GHOST)
    assert (judged.take, judged.closes_at) == (None, VERSE)
    assert judged.touched == PerSide({Side.A}, set())


def test_a_live_card_stays_open_until_it_is_taken():
    assert (race().take, race().closes_at) == (None, inf)
    assert race(b=[hit(3, 9.0)]).take is Take.B
