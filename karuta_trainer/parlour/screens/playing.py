"""The screen of a game for several seats: whose hand shows, and when the computer moves."""

from collections.abc import Hashable, Iterable
from secrets import randbits
from typing import Any, ClassVar, Generic, NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtWidgets import QSizePolicy

from karuta_trainer.parlour.game import P
from karuta_trainer.parlour.screens.table import DrawFace, Item, PaintedTable
from karuta_trainer.parlour.sitting import Seat, Sitting
from karuta_trainer.text import N_, _
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.widgets import Button, StepButton, label, row

WIDTH, HEIGHT = 1240, 580
MARGIN = 12


class Pace(NamedTuple):
    words: str
    pause_ms: int


PACES = {
    "slow": Pace(N_("Slow"), 1800),
    "normal": Pace(N_("Normal"), 1000),
    "fast": Pace(N_("Fast"), 420),
}
_LEVEL_NAMES = {"easy": N_("Easy"), "normal": N_("Normal"), "expert": N_("Expert")}


def level_name(level: str) -> str:
    return _(_LEVEL_NAMES[level])


def seat_name(seat: Seat, index: int) -> str:
    if seat.level:
        return seat.name or _("Computer {number}", number=index + 1)
    return seat.name or _("Player {number}", number=index + 1)


class GameScreen(Screen, Generic[P]):
    """`near` is the seat at the bottom of the table, and `hand_shows` whether its hand is face up.

    Where several people play, a hand is covered as its turn ends and stays so until the next
    person asks for theirs. A game's own screen gives the methods not implemented here.
    """

    clockwise: ClassVar[bool] = True

    def __init__(self, sitting: Sitting[P], pace: str) -> None:
        super().__init__("")
        self.sitting, self._pace = sitting, pace
        self.near = next(iter(sitting.people), 0)
        self._asked_to_see = False
        self._offers: dict[Button, Any] = {}
        self._timer = QTimer(self, singleShot=True, interval=PACES[pace].pause_ms)
        self._timer.timeout.connect(self._computer_moves)
        self.status = label(role="muted")
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.message = label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.message.setMinimumHeight(50)
        # Its key and place are its own, so that a doubled press cannot bare the next hand.
        self._show_hand = StepButton(_("Show my hand"), self._uncover, "H", primary=True)
        self._again = StepButton(_("Play again"), self._play_again, "N", primary=True)
        self._bar = row(self._show_hand, self.message, self._again)
        self._bar.setStretch(1, 1)
        self.header.addWidget(self.status)
        self.header.addWidget(Button(_("Rules"), self._open_rules, "F1"))

    def lay_table(self, title: str, draw_face: DrawFace, cloth: str) -> None:
        self.title.setText(title)
        self.table = PaintedTable(WIDTH, HEIGHT, draw_face, cloth)
        self.table.picked.connect(self.pick)
        self.give_keys_to(self.table)
        self.body.setSpacing(6)
        self.body.setContentsMargins(18, 10, 18, 6)
        self.body.addWidget(self.table, 1)
        self.body.addLayout(self._bar)

    def offer(self, move: Any, text: str, key: str, *, primary: bool = False) -> None:
        """A button that is there whenever a person may make that move."""
        button = StepButton(text, lambda: self.play(move), key, primary=primary)
        self._offers[button] = move
        self._bar.addWidget(button)

    @staticmethod
    def rules() -> Screen:
        raise NotImplementedError

    def items(self) -> list[Item]:
        raise NotImplementedError

    def prompt(self) -> str:
        """What the person to move may do, or how the deal ended."""
        raise NotImplementedError

    def progress(self) -> str:
        raise NotImplementedError

    def pick(self, key: Hashable) -> None:
        raise NotImplementedError

    def shuffled_since(self, before: P) -> bool:
        """Pieces must not slide through a shuffle, or the eye could follow them."""
        raise NotImplementedError

    @property
    def hand_shows(self) -> bool:
        return self._asked_to_see or len(self.sitting.people) <= 1

    @property
    def awaits_handover(self) -> bool:
        sitting = self.sitting
        return not (sitting.position.between_deals or sitting.computer_to_move or self.hand_shows)

    @property
    def moves(self) -> list[Any]:
        """What the person at the screen may do now."""
        if self.sitting.computer_to_move or self.awaits_handover:
            return []
        return list(self.sitting.position.legal_moves())

    def name(self, seat: int) -> str:
        return seat_name(self.sitting.seats[seat], seat)

    def names(self, seats: Iterable[int]) -> str:
        return _(", ").join(map(self.name, seats))

    def nameplate(self, seat: int) -> str:
        level = self.sitting.seats[seat].level
        return f"{self.name(seat)} ({level_name(level)})" if level else self.name(seat)

    def far_places(self, height: float, widest: float) -> dict[int, QRectF]:
        """Where the other seats lie along the far edge, in the order of play."""
        count = len(self.sitting.seats)
        seats = [(self.near + step) % count for step in range(1, count)]
        step = min(widest + MARGIN, (WIDTH - MARGIN) / len(seats))
        left = (WIDTH - step * len(seats) + MARGIN) / 2
        return {
            seat: QRectF(left + step * index, MARGIN, step - MARGIN, height)
            for index, seat in enumerate(seats if self.clockwise else reversed(seats))
        }

    def play(self, move: Any) -> None:
        before = self.sitting.position
        self.sitting.play(move)
        position = self.sitting.position
        if position.turn != before.turn or position.between_deals:
            self._asked_to_see = False
        self._carry_on(slide=not self.shuffled_since(before))

    def redraw(self, *, slide: bool = True) -> None:
        position, moves = self.sitting.position, self.moves
        if self.awaits_handover:
            self.near = position.turn
            said = _("{name} is next. Everyone else, look away.", name=self.name(position.turn))
        elif self.sitting.computer_to_move:
            said = _("{name} is playing…", name=self.name(position.turn))
        else:
            said = self.prompt()
        self.message.setText(said)
        self.status.setText(self.progress())
        self.table.setFocus()
        self._show_hand.setVisible(self.awaits_handover)
        self._again.setVisible(position.over)
        for button, move in self._offers.items():
            button.setVisible(move in moves)
        self.table.show_items(self.items(), slide=slide)

    def entered(self) -> None:
        self._carry_on()

    def left(self) -> None:
        self._timer.stop()

    def _carry_on(self, *, slide: bool = True) -> None:
        self.redraw(slide=slide)
        if self.sitting.computer_to_move:
            self._timer.start()

    def _computer_moves(self) -> None:
        self.play(self.sitting.computer_move())

    def _uncover(self) -> None:
        self._asked_to_see = True
        self.redraw()

    def _open_rules(self) -> None:
        self._timer.stop()
        self._asked_to_see = False
        self.opened.emit(self.rules())

    def _play_again(self) -> None:
        self.replaced.emit(type(self)(self.sitting.again(randbits(48)), self._pace))
