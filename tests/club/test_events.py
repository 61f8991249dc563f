from dataclasses import replace

import pytest

from karuta_trainer.activities.club.members import Members
from karuta_trainer.activities.club.session import EventSession
from karuta_trainer.activities.club.sheets import EventSheets
from karuta_trainer.club.event import Format, Mat, Result
from karuta_trainer.club.players import Player
from karuta_trainer.club.ratings import head_to_head, histories
from karuta_trainer.club.results import results_lost, with_exchange, with_orders, with_result
from karuta_trainer.club.rounds import can_draw
from karuta_trainer.club.shared_cards import Scheme, parse_message
from karuta_trainer.club.standings import bracket, standings
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import Side
from karuta_trainer.storage.club import ClubStore
from karuta_trainer.storage.database import Store
from karuta_trainer.storage.roster_file import parse_typed


def lower_id_wins(_tie, _seat, game):
    return Result(Side.A if game.a < game.b else Side.B, 3)


def play_round(session, number, decide=lower_id_wins):
    event = session.event
    for mat, game in session.event.games():
        if mat.round == number and game.open:
            event = with_result(event, mat, decide(event.tie_at(mat), mat.seat, game))
    session.change(event)


def play_out(session, decide=lower_id_wins):
    number = 0
    while number < len(session.event.rounds):
        play_round(session, number, decide)
        number += 1
        if number == len(session.event.rounds) and can_draw(session.event):
            session.draw_next()
    return session.event


@pytest.mark.parametrize("redraw", [False, True])
@pytest.mark.parametrize("count", [2, 5, 74, 300])
def test_a_knockout_runs_to_one_winner(begin, club, count, redraw):
    event = play_out(begin("D" * count, format=Format.KNOCKOUT, redraw=redraw))
    assert len(list(event.games())) == count - 1
    table = standings(event, "")
    assert event.entrants[table[0].entrant].squad == (1,)
    assert [line.place for line in table[:4]] == [1, 2, 3, 3][:count]
    for page in EventSheets(event, Members(club).names()).brackets(4):
        for earlier, later in zip(page.columns, page.columns[1:], strict=False):
            assert [tie.winner for tie in earlier] == [s for tie in later for s in (tie.a, tie.b)]


def test_classes_and_blocks_each_have_a_winner(begin):
    event = play_out(begin("AAAB" + "D" * 9, format=Format.KNOCKOUT, by_class=True, block=8))
    assert event.groups == ["A", "B", "D1", "D2"]
    assert all(bracket(event, group)[-1][0].winner is not None for group in event.groups)


def test_lots_for_the_next_round_wait_for_every_winner(begin):
    with pytest.raises(KarutaError, match="round_unfinished"):
        begin("DDDD", format=Format.KNOCKOUT, redraw=True).draw_next()


def test_a_correction_clears_only_what_followed_from_it(begin):
    session = begin("D" * 8, format=Format.KNOCKOUT)
    event, mat = play_out(session), Mat(0, 0)
    result = event.game_at(mat).result
    assert results_lost(event, with_result(event, mat, replace(result, margin=9)), 0) == 0
    session.change(with_result(event, mat, Result(result.winner.other, 1)))
    assert results_lost(event, session.event, 0) == 2
    assert session.event.rounds[1][0].a == session.event.tie_at(mat).winner != event.rounds[1][0].a
    assert session.event.rounds[1][1] == event.rounds[1][1]
    session.undo()
    assert session.event == event


def test_a_team_league_is_parted_by_wins_and_then_from_the_captain_down(begin):
    # Each team beats one other, so all have one team win.
    def league(seats_won):
        def decide(tie, seat, _game):
            if (tie.a, tie.b) in seats_won:
                return Result(Side.A if seat in seats_won[tie.a, tie.b] else Side.B, 20)
            return Result(Side.B if seat in seats_won[tie.b, tie.a] else Side.A, 1)

        session = begin("D" * 9, squad=3, seats=3, format=Format.LEAGUE)
        names = [entrant.team for entrant in session.event.entrants]
        table = standings(play_out(session, decide), "")
        assert sorted(names) == names
        return [(line.entrant, line.seats) for line in table]

    assert league({(0, 1): (0, 1), (1, 2): (0, 1), (2, 0): (0, 1, 2)}) == [
        (2, (1, 1, 2)),
        (1, (1, 1, 1)),
        (0, (1, 1, 0)),
    ]
    assert league({(0, 1): (1, 2), (1, 2): (0, 2), (2, 0): (0, 1)}) == [
        (1, (2, 0, 1)),
        (2, (1, 2, 0)),
        (0, (0, 1, 2)),
    ]


def test_the_order_of_play_takes_reserves_and_empty_seats(begin):
    event, mat = begin("D" * 16, squad=8, seats=5, format=Format.KNOCKOUT).event, Mat(0, 0)
    tie = event.tie_at(mat)
    a, b = event.entrants[tie.a].squad, event.entrants[tie.b].squad
    tie = with_orders(event, mat, a[:2:-1], (None, *b[:4])).tie_at(mat)
    assert (tie.games[0].a, tie.games[0].result) == (a[7], Result(Side.A, walkover=True))
    with pytest.raises(KarutaError, match="bad_order"):
        with_orders(event, mat, (a[0], *a[:4]), b[:5])
    with pytest.raises(KarutaError, match="squad_size"):
        begin("D" * 18, squad=9, seats=5, format=Format.LEAGUE)


def test_handicaps_and_ratings(begin):
    session = begin("AC", handicaps=True)
    game = session.event.game_at(Mat(0, 0))
    assert (game.a, game.start_a, game.start_b) == (1, 29, 21)
    play_round(session, 0)
    played = histories([session.event])
    assert (played[1][0].rating, played[2][0].rating) == (1924, 1476)
    assert head_to_head(played[2]) == {1: (0, 1)}
    assert histories([with_result(session.event, Mat(0, 0), Result(Side.B, walkover=True))]) == {}


def test_players_come_go_and_change_places(begin, club):
    session = begin("AABB")
    play_round(session, 0)
    session.draw_next()
    club.save_players([Player("late"), Player("later")])
    session.set_attendance(club.players()[1:])
    first, second = session.event.rounds
    assert all(tie.finished for tie in first)
    assert {side for tie in second for side in (tie.a, tie.b)} == {1, 2, 3, 4, 5, None}
    changed = with_exchange(session.event, 1, second[0].a, second[2].a, [])
    assert changed.rounds[1][2].a == second[0].a
    with pytest.raises(KarutaError, match="already_played"):
        with_exchange(session.event, 0, 0, 2, [])


def test_everything_survives_a_restart_and_no_window_overwrites_another(begin, poems):
    session = begin("ABCDE", scheme=Scheme.LETTERS, left_out=10, handicaps=True)
    session.set_cards(parse_message("2試合目：1.4.5　41抜き", 0), 5, True)
    play_round(session, 0)
    session.draw_next()
    assert str(session.event.decks[1].shared) == "1.4.5　41抜き"
    with Store() as store:
        reopened = ClubStore(store)
        assert reopened.events() == [session.event]
        EventSession(reopened, poems, session.event).draw_next()
    with pytest.raises(KarutaError, match="changed_elsewhere"):
        session.draw_next()


def test_importing_again_updates_only_those_said_to_be_the_same(club):
    members = Members(club)
    members.take_in(parse_typed("Ann,D,X\nAnn,C,Y").entries, ())
    entries = parse_typed("Ann,B,Y\nAnn,A,Z\nBo,E,X").entries
    asked = members.namesakes(entries)
    assert [each.likely_same for each in asked] == [True, False]
    members.take_in(entries, asked[:1])
    assert [(p.grade, p.club) for p in club.players()] == list(zip("DBAE", "XYZX", strict=True))


def test_a_player_who_leaves_keeps_a_name_in_old_results(begin, club):
    begin("AB")
    members = Members(club)
    members.remove(members.active()[0])
    assert [player.name for player in members.active()] == ["p1"]
    assert members.names()[1] == "p0"
