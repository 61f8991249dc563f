"""The judge's keys, as buttons that say what each one means just now."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from karuta_trainer.activities.floor.console import Console, Question
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.ruling import Take
from karuta_trainer.text import _
from karuta_trainer.ui.widgets import Action, Button, column, label, row

# A's keys lie under the left hand and B's under the right.
TOUCH_KEYS = PerSide(PerSide("Q", "W"), PerSide("O", "P"))
EARLY_KEYS = PerSide("E", "I")


class Keypad(QWidget):
    """`changed` is called after every key."""

    def __init__(self, console: Console, changed: Action) -> None:
        super().__init__()
        self._console, self._changed = console, changed
        self.sides = PerSide(*(self._key("", partial(console.side, s), s.value) for s in Side))
        self.tie = self._key(_("Together"), partial(console.take, Take.TIE), "T")
        self.ghost = self._key(_("Ghost"), console.ghost, "G")
        self.all_ghosts = self._key(_("All ghosts"), console.ghost_everywhere, "Shift+G")
        self.elsewhere = self._key(_("Which side?"), console.ask_territory, "X")
        self.missing = self._toggle(_("Card lost"), console.missing, "M")
        self.touches: dict[tuple[Side, Side], Button] = {}
        self.early: dict[Side, Button] = {}
        grid = QGridLayout()
        grid.setSpacing(6)
        for line, player in enumerate(Side):
            grid.addWidget(label(_("{player} touched", player=player.value)), line, 0)
            for place, territory in enumerate(Side, 1):
                self.touches[player, territory] = button = self._toggle(
                    _("{player}'s side", player=territory.value),
                    partial(console.touch, player, territory),
                    TOUCH_KEYS[player][territory],
                )
                grid.addWidget(button, line, place)
            early = partial(console.false_start, player)
            self.early[player] = self._toggle(_("False start"), early, EARLY_KEYS[player])
            grid.addWidget(self.early[player], line, 3)
        for place in (1, 2, 3):
            grid.setColumnStretch(place, 1)
        answers = row(self.sides.a, self.sides.b, self.tie, self.ghost, spacing=6)
        for button in (self.sides.a, self.sides.b, self.tie, self.ghost):
            button.setProperty("role", "primary")
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setMinimumHeight(44)
        self.all_ghosts.setVisible(len(console.matches) > 1)
        rare = row(self.missing, self.elsewhere, self.all_ghosts, spacing=6)
        self.setLayout(column(answers, grid, rare, spacing=6))

    def refresh(self) -> None:
        question, draft = self._console.question, self._console.draft
        self.setEnabled(question not in (Question.NOTHING, Question.SENT))
        taking = question is Question.TAKER
        for side in Side:
            wording = _("{player} took it", player=side) if taking else self._side_name(side)
            self.sides[side].set_label(wording)
            self.sides[side].setEnabled(question is not Question.GHOST)
            self.early[side].setChecked(side in draft.false_start)
        for (player, territory), button in self.touches.items():
            button.setChecked(territory in draft.touched[player])
        self.missing.setChecked(draft.missing)
        self.tie.setEnabled(taking)
        self.ghost.setEnabled(not taking)
        self.all_ghosts.setEnabled(not taking and self._console.picked is None)
        self.elsewhere.setEnabled(question is not Question.TERRITORY)

    def _side_name(self, side: Side) -> str:
        return _("{player}'s side", player=side.value)

    def _key(self, text: str, action: Action, key: str) -> Button:
        def press() -> None:
            action()
            self._changed()

        return Button(text, press, key)

    def _toggle(self, text: str, action: Action, key: str) -> Button:
        """Marked as well as coloured while it is on."""
        button = self._key(text, action, key)
        button.setCheckable(True)
        button.toggled.connect(lambda on: button.set_label(f"●{text}" if on else text))
        return button
