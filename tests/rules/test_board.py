from dataclasses import replace

import pytest

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import Area, Board, PerSide, Place, Side, Territory
from karuta_trainer.rules.deal import Deal, deal
from karuta_trainer.rules.events import Arranged, Moved, Played, Sent
from karuta_trainer.rules.geometry import (
    FIELD_DEPTH,
    TERRITORY_DEPTH,
    Point,
    card_at,
    card_centres,
    drop_place,
)
from karuta_trainer.rules.match import replay
from karuta_trainer.rules.swing import Hit, InputKind, Swing
from karuta_trainer.rules.verse import VerseTiming

NEAR = Territory.of({Area.LEFT_LOWER: [1, 2], Area.RIGHT_UPPER: [3]})
FAR = Territory.of({Area.LEFT_LOWER: [4]})
FULL = Territory.of({Area(row): range(16 * row + 1, 16 * row + 17) for row in range(3)})
TIMING = VerseTiming((0, 0.2, 0.4), (0, 0.2, 0.4), 6)


def test_true_dimensions():
    assert (TERRITORY_DEPTH, FIELD_DEPTH) == (239, 508)
    assert card_centres(Board(NEAR, FAR)) == {
        1: (26, 471.5),
        2: (78, 471.5),
        3: (844, 305.5),
        4: (844, 36.5),
    }


@pytest.mark.parametrize(
    ("x", "y", "card"),
    [(51, 470, 1), (53, 470, 2), (111, 470, 2), (113, 470, None), (-7, 515, 1), (844, 254, None)],
)
def test_a_touch_near_a_card_meets_it(x, y, card):
    assert card_at(Board(NEAR, FAR), Point(x, y)) == card


def test_dropping_and_closing_gaps():
    assert drop_place(NEAR, Side.A, Point(60, 470)) == Place(Area.LEFT_LOWER, 1)
    assert drop_place(NEAR, Side.A, Point(700, 390)) == Place(Area.RIGHT_MIDDLE, 0)
    assert NEAR.with_card(3, Place(Area.LEFT_LOWER, 1)).blocks[Area.LEFT_LOWER] == (1, 3, 2)
    assert NEAR.without(1).place_of(2) == Place(Area.LEFT_LOWER, 0)


def test_a_row_holds_sixteen_until_there_is_a_49th_card():
    with pytest.raises(KarutaError, match="row_full"):
        FULL.with_card(1, Place(Area.RIGHT_LOWER, 0))
    board = Board(FULL.with_card(49, Place(Area.RIGHT_LOWER, 0)))
    assert all(card_at(board, centre) == card for card, centre in card_centres(board).items())


def test_the_deal():
    dealt = deal(3)
    assert len({*dealt.hands.a, *dealt.hands.b}) == 50 == 2 * len(dealt.hands.a)
    assert sorted(dealt.order) == list(range(1, 101))
    assert dealt == deal(3) != deal(4)
    short = deal(3, PerSide(4, 6), ghosts=5, deck=range(1, 21))
    assert len(short.order) == 15
    assert {*short.hands.a, *short.hands.b} < set(short.order) < short.deck


@pytest.fixture
def after_a_take(poems):
    dealt = Deal(0, PerSide((1, 2, 3), (4,)), (4, 1, 2, 3))
    take = Played(4, TIMING, PerSide((Swing(InputKind.MOUSE, 0.1, (Hit(4, 0.1),)),), ()))
    return replay(poems, dealt, [Arranged(Side.A, NEAR), Arranged(Side.B, FAR), take])


def test_an_emptied_territory_does_not_win_while_a_send_is_due(after_a_take):
    assert (after_a_take.winner, after_a_take.sender) == (None, Side.A)
    assert after_a_take.turns[0].reaction(Side.A) == pytest.approx(-0.1)
    assert after_a_take.apply(Sent(2, Place(Area.LEFT_UPPER, 0))).board.counts == PerSide(2, 1)


def test_events_against_the_rules_are_refused(after_a_take):
    place = Place(Area.LEFT_UPPER, 0)
    settled = after_a_take.apply(Sent(2, place))
    for match, event, code in [
        (after_a_take, Played(1, TIMING), "send_first"),
        (after_a_take, Moved(1, place), "send_first"),
        (after_a_take, Sent(4, place), "not_held"),
        (settled, Sent(1, place), "no_send_due"),
        (settled, Played(3, TIMING), "out_of_order"),
        (settled, Arranged(Side.A, NEAR), "not_the_hand"),
        (replace(settled, turns=(), board=Board()), Played(4, TIMING), "not_laid_out"),
    ]:
        with pytest.raises(KarutaError, match=code):
            match.apply(event)
