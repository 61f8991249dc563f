"""The match in the real window, with real mouse and key events."""

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from karuta_trainer.activities.match_options import MatchOptions
from karuta_trainer.activities.match_session import Phase
from karuta_trainer.rules.board import Area, PerSide, Place, Side
from karuta_trainer.rules.geometry import Point, card_centre, outward
from karuta_trainer.rules.ruling import Outcome
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.storage.layouts import Layouts
from karuta_trainer.training.layout.homes import Layout
from karuta_trainer.ui.board.keys import SWEEP_KEYS
from karuta_trainer.ui.match.opening import new_match_screen
from karuta_trainer.ui.match.result import ResultScreen
from tests.match.deals import GHOSTS, OWN, THEIRS, small_deal
from tests.rig import xdo
from tests.rig.processes import wait_until
from tests.rig.window import button, open_window

SLOW = MatchOptions(speed=0.5, pace="fast", memorise=600)


def click(screen, where):
    xdo.click(screen.board, screen.board.position_of(where))


def drag(screen, *places):
    xdo.drag(*((screen.board, screen.board.position_of(place)) for place in places))


def in_phase(screen, *phases):
    wait_until(lambda: screen.session.phase in phases, 40, f"{phases}")
    screen._refresh()


def test_a_short_match_by_ear_and_mouse_to_a_stored_result(virtual_speaker):
    def hear_the_kimariji():
        wait_until(lambda: session.phase is Phase.READING and not session.turn.taken)
        wait_until(lambda: (session.turn.cue.elapsed() or 0) > 0.3, 40)

    with open_window() as (window, services):
        window.push(screen := new_match_screen(services, small_deal(*GHOSTS), SLOW))
        session = screen.session
        assert session.reader.speaker.audible
        assert not screen.caption.isVisible()
        xdo.click(screen.proceed_button)
        in_phase(screen, Phase.MEMORISING)
        xdo.click(screen.proceed_button)

        for wrong_sides in ([Side.A], [Side.A, Side.B]):
            hear_the_kimariji()
            for side in wrong_sides:
                click(screen, session.board[side].cards[0])
            in_phase(screen, Phase.RECEIVING)
            assert "not in play" in screen.panel.report.reason.text()
            while session.phase is Phase.RECEIVING:
                click(screen, Point(400, 390))
                screen._refresh()
        assert session.board.counts == PerSide(5, 2)

        while session.phase is not Phase.FINISHED:
            hear_the_kimariji()
            click(screen, session.turn.poem)
            in_phase(screen, Phase.BETWEEN, Phase.SENDING, Phase.FINISHED)
            while session.phase is Phase.SENDING:
                click(screen, session.board.a.cards[0])
        wait_until(lambda: isinstance(window.top, ResultScreen))
        assert window.top.verdict.text().startswith("Won by")

    with open_window() as (window, services):
        (entry,) = services.matches.history()
        stored = services.matches.load(services.poems, entry.id)
    assert stored == session.match
    assert (entry.winner, entry.margin) == (Side.A, len(stored.board.b))
    assert [turn.ruling.outcome for turn in stored.turns[:2]] == [
        Outcome.FAULT,
        Outcome.GHOST_DOUBLE,
    ]
    assert {turn.played.voice for turn in stored.turns} == {"chant"}


def test_a_speaker_lost_in_mid_verse_pauses_and_the_match_goes_on_in_silence(virtual_speaker):
    with open_window() as (window, services):
        window.push(screen := new_match_screen(services, small_deal(), SLOW))
        xdo.key("Return", "Return")
        wait_until(lambda: screen.session.turn and screen.session.turn.cue.upper_at)
        virtual_speaker.kill()
        in_phase(screen, Phase.PAUSED)
        assert "lost" in screen.board.scene.cover
        xdo.key("Return")
        in_phase(screen, Phase.READING)
        assert screen.caption.isVisible()
        assert "no sound" in screen.notice.text()


@pytest.fixture
def table(clock):
    with open_window(clock) as opened:
        yield opened


def begin(table, clock, *first):
    window, services = table
    window.push(screen := new_match_screen(services, small_deal(*first), SLOW))
    xdo.key("Return", "Return")
    in_phase(screen, Phase.READING)
    clock.advance(0.5 - screen.session.turn.cue.elapsed())
    return screen


def test_setting_up_arranging_and_the_two_minute_call(table, clock):
    window, _ = table
    xdo.key("p", "F2")
    window.top.their_cards.setValue(12)
    xdo.key("Return")
    screen, session = window.top, window.top.session
    assert session.board.counts == PerSide(10, 12)
    automatic, card = session.board, session.board.a.blocks[Area.RIGHT_LOWER][0]

    drag(screen, card, Point(10, 300))
    assert session.board.a.place_of(card) == Place(Area.LEFT_UPPER, 0)
    screen._refresh()
    drag(screen, card, Point(10, 100))
    drag(screen, session.board.b.cards[0], Point(10, 300))
    assert session.board.b == automatic.b
    xdo.key("Right", "Up", "Left", "Left", "Left", "Left", "shift+Down")
    assert session.board.a.place_of(card) == Place(Area.LEFT_MIDDLE, 0)
    xdo.click(button(screen, "Arrange for me"))
    assert session.board == automatic

    xdo.key("Return")
    wait_until(lambda: screen.panel.clock.text() == "5:00")
    xdo.key("t")
    wait_until(lambda: "practice swings" in screen.panel.prompt.text())
    click(screen, card)
    wait_until(lambda: screen.board.scene.flown == {card})
    clock.advance(1)
    wait_until(lambda: not screen.board.scene.flown)
    assert session.board == automatic


def test_a_key_sweeps_a_half_row_and_the_arrows_choose_the_send(table, clock):
    screen = begin(table, clock, THEIRS[0])
    session, area = screen.session, screen.session.board.b.place_of(THEIRS[0]).area
    xdo.key(next(key for key, where in SWEEP_KEYS.items() if where == (Side.B, area)).lower())
    clock.advance(0.4)
    wait_until(lambda: screen.board.scene.flown == set(session.board.b.blocks[area]))
    clock.advance(1)
    in_phase(screen, Phase.SENDING)
    reach = session.match.turns[0].reach(Side.A)
    assert (reach.kind, reach.direct, screen.board.scene.flown) == (InputKind.KEY, False, set())
    suggested = screen.board.cursor_card
    for arrow in ("Left", "Right", "Up", "Down"):
        if screen.board.cursor_card == suggested:
            xdo.key(arrow)
    xdo.key("Return")
    assert session.board.a.cards == (suggested,)


def test_a_drag_outward_pushes_the_card_off(table, clock):
    window, services = table
    window.push(screen := new_match_screen(services, small_deal(OWN[0]), SLOW))
    session = screen.session
    for depth, card in enumerate(OWN):
        session.move(card, Place(Area.LEFT_LOWER, depth))
    xdo.key("Return", "Return")
    in_phase(screen, Phase.READING)
    clock.advance(0.5 - session.turn.cue.elapsed())
    x, y = card_centre(session.board, OWN[1])
    way = outward(Side.A, Area.LEFT_LOWER)
    drag(screen, Point(x - 20 * way, y), Point(x + 15 * way, y))
    clock.advance(2)
    in_phase(screen, Phase.BETWEEN)
    (turn,) = session.match.turns
    assert (turn.ruling.taker, turn.reach(Side.A).direct) == (Side.A, False)


def test_the_morae_appear_on_the_clock_and_the_opponents_hand_moves(table, clock):
    screen = begin(table, clock, THEIRS[0])
    wait_until(lambda: screen.caption.text().startswith("ふfu  くku"))
    assert "ら" not in screen.caption.text()
    turn = screen.session.turn
    clock.advance(turn.race.reached.b.at - turn.cue.elapsed())
    screen._refresh()
    assert np.allclose(screen.board.scene.hands[Side.B], card_centre(turn.board, THEIRS[0]))


def test_pausing_hides_the_board_and_leaving_keeps_the_match(table, clock):
    window, _ = table
    screen = begin(table, clock, OWN[0])
    click(screen, OWN[0])
    clock.advance(1)
    in_phase(screen, Phase.BETWEEN)
    assert "+500 ms" in screen.panel.report.times.a.text()
    xdo.key("Return", "p")
    wait_until(lambda: screen.board.scene.cover)
    match = screen.session.match
    xdo.key("Escape", "h", "Return")
    assert window.top is not screen
    assert window.top.session.match == match


def test_a_players_name_is_never_read_as_markup(table, clock):
    window, services = table
    services.switch_profile(services.profiles.add("<b>名</b>"))
    begin(table, clock)
    (named,) = [w for w in window.top.findChildren(QLabel) if w.text() == "<b>名</b>"]
    assert named.textFormat().name == "PlainText"


def test_a_match_is_laid_out_by_the_personal_layout(table):
    window, services = table
    layout = Layout.of({Area.LEFT_UPPER: range(100, 0, -1)})
    Layouts(services.store, services.profile.id).add("mine", layout)
    xdo.key("p", "F2", "Return")
    own = window.top.board.scene.board.a
    assert own.blocks[Area.LEFT_UPPER] == tuple(sorted(own.cards, reverse=True))
    assert len(own) == 10
