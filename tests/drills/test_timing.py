"""The time that a drill reports, against what the virtual room heard."""

from karuta_trainer.activities.drills.run import Phase
from karuta_trainer.rules.board import Area, Board, Territory
from karuta_trainer.sound import voices
from karuta_trainer.ui.drill.opening import board_drill_screen
from tests.rig import xdo
from tests.rig.processes import wait_until
from tests.rig.voice import BeepVoice
from tests.rig.window import open_window

CHIHA = 17  # Decided by its second mora, which is the voice's second beep.
BOARD = Board(Territory.of({Area.LEFT_LOWER: [CHIHA]}), Territory.of({Area.LEFT_LOWER: [87]}))


def touch(recording, screen, after):
    """The stored answer, the true reaction, and how much later than claimed the mora was heard."""
    run = screen.run
    for _attempt in range(4):  # A busy machine may starve the stream or the test's own hand.
        while run.phase is not Phase.ASKING:
            xdo.key("Return")
        cue, silence_began = run.turn.cue, run.now()
        due = wait_until(lambda cue=cue: cue.upper_at) + cue.timing.decides_at(2) + after
        sent = xdo.click_at(due, screen.board, screen.board.position_of(CHIHA))
        wait_until(lambda: run.phase is Phase.SHOWING)
        run.pause()
        answer = run.log.answers[-1]
        if answer.timed and sent.result().within < 0.002:
            beeps = recording.onsets(quiet=0.05)
            heard = beeps[beeps > silence_began + 0.6][1]
            return answer, sent.result().at - heard, heard - cue.upper_at - cue.timing.decides_at(2)
    raise AssertionError("The machine is too busy to keep time.")


def test_a_touch_is_reported_within_five_milliseconds(virtual_speaker, monkeypatch):
    monkeypatch.setattr(voices, "open_voice", lambda *_: BeepVoice())
    # One recording throughout: each new one changes the room's buffering, and so its delay.
    with virtual_speaker.record() as recording, open_window() as (window, services):
        window.push(board_drill_screen(services, BOARD, [CHIHA] * 20))
        screen = window.top
        assert screen.run.reader.speaker.audible
        screen.run.reader.speaker.delay = delay = touch(recording, screen, 0.3)[2]
        for after in (0.15, 0.3, 0.65):
            answer, truth, _late = touch(recording, screen, after)
            error = answer.seconds - truth
            print(
                f"delay {delay * 1000:.1f}, true {truth * 1000:.1f}, error {error * 1000:+.2f} ms"
            )
            assert abs(answer.milliseconds - truth * 1000) <= 5
            screen.refresh()
            assert screen.time.text() == f"+{answer.milliseconds} ms"
