"""Joins a live turn to the board, for matches and drills alike."""

from collections.abc import Callable
from dataclasses import replace

from karuta_trainer.activities.live_turn import LiveTurn
from karuta_trainer.rules.board import Side
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.ui.board.motion import hand_position
from karuta_trainer.ui.board.scene import Scene
from karuta_trainer.ui.board.widget import BoardWidget


def send_input_to(board: BoardWidget, open_turn: Callable[[], LiveTurn | None]) -> None:
    """Pass the player's presses, drags and keys to whichever turn is open at the time."""

    def to(method: Callable[..., None]) -> Callable[..., None]:
        def forward(*args: object) -> None:
            if (turn := open_turn()) is not None:
                method(turn, *args)

        return forward

    board.pressed.connect(to(LiveTurn.press))
    board.dragged.connect(to(LiveTurn.drag))
    board.released.connect(to(LiveTurn.release))
    board.swept.connect(to(LiveTurn.sweep))


def in_motion(scene: Scene, turn: LiveTurn, hands: tuple[Side, ...] = (Side.B,)) -> Scene:
    """`scene` with the turn's swept cards in flight and the `hands` where they now are.

    The player's own hand is the pointer, so it is drawn only when a key has sent it.
    """
    elapsed = turn.cue.elapsed() or -1.0
    if any(swing.kind is InputKind.KEY for swing in turn.swings.a):
        hands = (*hands, Side.A)
    return replace(
        scene,
        board=turn.board,
        flown=frozenset(turn.swept()),
        hands={side: hand_position(turn.board, side, turn.swings[side], elapsed) for side in hands},
    )
