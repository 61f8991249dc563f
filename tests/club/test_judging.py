"""The way back from the judge's console to the event."""

import pytest

from karuta_trainer.activities.club.judging import judged_mat, pass_back
from karuta_trainer.activities.club.members import Members
from karuta_trainer.club.event import Format, Mat, Result
from karuta_trainer.club.results import with_exchange, with_result
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules import judged
from karuta_trainer.rules.board import Side

FIRST, SECOND, FINAL = Mat(0, 0), Mat(0, 1), Mat(1, 0)
A_WON, B_WON = judged.Result(Side.A, 4), judged.Result(Side.B, 2)


def mat_of(session, place=FIRST):
    return judged_mat(session.event, place, Members(session.store).names())


def refusal(*arguments):
    with pytest.raises(KarutaError) as refused:
        pass_back(*arguments)
    return refused.value.reason.code


def test_the_organisers_own_entry_outlasts_an_undo_in_the_console(begin, club):
    session = begin("DD")
    pass_back(club, mat_of(session), None, A_WON)
    session.reload()
    session.change(with_result(session.event, FIRST, Result(Side.B, 9)))
    pass_back(club, mat_of(session), A_WON, None)
    assert club.events() == [session.event]


def test_a_correction_clears_no_later_result_unasked(begin, club):
    session = begin("DDDD", format=Format.KNOCKOUT)
    for place in (FIRST, SECOND, FINAL):
        pass_back(club, mat_of(session, place), None, A_WON)
        session.reload()
    for correction in (B_WON, None):
        assert refusal(club, mat_of(session), A_WON, correction) == "club.later_results"
    assert club.events() == [session.event]
    pass_back(club, mat_of(session), A_WON, judged.Result(Side.A, 5))
    assert [game.result.margin for _mat, game in club.events()[0].games()] == [5, 4, 4]


def test_a_result_reaches_no_other_pairing_or_event(begin, club):
    session = begin("DDDD")
    mat, (one, other) = mat_of(session), session.event.rounds[0]
    session.change(with_exchange(session.event, 0, one.a, other.a, []))
    assert refusal(club, mat, None, A_WON) == "club.game_gone"
    mat = mat_of(session)
    club.delete_event(session.event.id)
    begin("DDDD")
    assert refusal(club, mat, None, A_WON) == "club.game_gone"


def test_a_rematch_is_not_mistaken_for_the_earlier_round(begin):
    session = begin("DD")
    session.draw_next()
    assert mat_of(session) != mat_of(session, Mat(1, 0))
