"""Sends and changes to the personal layout."""

from dataclasses import replace

from karuta_trainer.opponents.levels import ConfusedPair, SlowCorner
from karuta_trainer.rules.board import Area, Board, Side, Territory
from karuta_trainer.rules.match import View
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.text import word
from karuta_trainer.training.coach.layout_changes import propose_layout_changes
from karuta_trainer.training.coach.model import fit_player
from karuta_trainer.training.coach.sends import rank_sends
from karuta_trainer.training.layout.advice import advise
from karuta_trainer.training.layout.filling import filled
from karuta_trainer.training.layout.homes import Layout
from tests.coach.histories import CARD, POEMS, B, history

SLOW_AT_HOME = replace(B, slow_corners=(SlowCorner(True, Area.LEFT_LOWER, 0.25),))


def view_of(own):
    a = Territory.of({area: [CARD[n] for n in names.split()] for area, names in own.items()})
    b = Territory.of({Area.LEFT_LOWER: [CARD["ほ"], CARD["ふ"]]})
    return View(Side.A, Board(a, b), ALL_CARDS, 0, {})


def test_the_card_that_is_hardest_to_guard_goes_first():
    view = view_of({Area.LEFT_UPPER: "め", Area.LEFT_LOWER: "む", Area.RIGHT_LOWER: "す"})
    ranking = rank_sends(POEMS, view, None, B)
    assert [option.close for option in ranking.options] == [True, False, False]
    assert (ranking.best.card, ranking.summary) == (CARD["め"], ranking.best.reason)
    assert "worth keeping" in word(ranking.option(CARD["む"]).reason)


def test_equal_cards_make_no_real_difference_until_the_player_is_known():
    view = view_of({Area.LEFT_LOWER: "す", Area.RIGHT_LOWER: "む"})
    assert "no real difference" in word(rank_sends(POEMS, view, None, B).summary)
    known = rank_sends(POEMS, view, fit_player(history(SLOW_AT_HOME, 10)), B)
    assert (known.best.card, known.options[1].close) == (CARD["す"], False)


def test_a_pair_that_the_opponent_confuses_is_parted():
    view = view_of({Area.LEFT_UPPER: "め", Area.LEFT_LOWER: "あきか あきの"})
    muddled = replace(B, confused_pairs=(ConfusedPair(CARD["あきか"], CARD["あきの"], 0.5),))
    best = rank_sends(POEMS, view, fit_player(history()), muddled).best
    assert best.card in (CARD["あきか"], CARD["あきの"])
    assert "part" in word(best.reason)


def test_layout_changes_leave_a_slow_corner_and_draw_no_new_warning():
    layout = filled(POEMS, Layout())
    warnings = {advice.reason.code for advice in advise(POEMS, layout, {})}
    changes = propose_layout_changes(POEMS, layout, fit_player(history(SLOW_AT_HOME, 10)))
    assert [change.source for change in changes] == [Area.LEFT_LOWER] * 3
    for change in changes:
        assert 0 < change.gain < 0.25
        assert "estimated" in word(change.reason)
        layout = layout.with_card(change.card, change.place)
    assert {advice.reason.code for advice in advise(POEMS, layout, {})} <= warnings


def test_an_empty_layout_gets_no_changes():
    assert propose_layout_changes(POEMS, Layout(), fit_player([])) == []
