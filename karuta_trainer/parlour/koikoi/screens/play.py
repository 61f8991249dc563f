"""The table, with a match being played on it."""

from collections import deque
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from karuta_trainer.parlour.koikoi import words
from karuta_trainer.parlour.koikoi.cards import Card, listed, mask, same_month
from karuta_trainer.parlour.koikoi.match import DEAL, ROUNDS
from karuta_trainer.parlour.koikoi.round import DRAW, HAND_SIZE, KOIKOI, STOP, Move, Phase, Round
from karuta_trainer.parlour.koikoi.screens.art import draw_face
from karuta_trainer.parlour.koikoi.screens.guide import GuideScreen, rules_screen
from karuta_trainer.parlour.koikoi.screens.scene import (
    FIELD_MIDDLE,
    HEIGHT,
    WIDTH,
    Scene,
    dealt_hand,
    items,
    terms,
)
from karuta_trainer.parlour.koikoi.screens.yaku_panel import YakuPanel
from karuta_trainer.parlour.koikoi.session import COMPUTER, PERSON, Session
from karuta_trainer.parlour.koikoi.yaku import Table
from karuta_trainer.parlour.screens.table import PaintedTable
from karuta_trainer.storage.settings import Settings
from karuta_trainer.text import _
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.widgets import Button, StepButton, column, label, panel, row, shortcut

MONTH_LABELS, PACE = "koikoi.month_labels", "koikoi.pace"
BEAT_MS = {"normal": 560, "fast": 260}
_BEATS_TO_READ_A_CALL = 3
_HAND_KEYS, _FIELD_KEYS = "ABCDEFGH", "XY"  # Digits would be mistaken for months.


class PlayScreen(Screen):
    """A move is stored at once, and then shown as a few scenes, one to a beat."""

    def __init__(self, session: Session, preferences: Settings) -> None:
        super().__init__(_("Koi-Koi"))
        self.session, self._preferences = session, preferences
        self._coming: deque[Scene] = deque()
        self._scene = Scene(session.match.round)
        self._held: Card | None = None  # A hand card that waits for one of two field cards.
        self._pointed: Card | None = None
        self._advice: tuple[Move, float] | None = None
        self._warned_of_ranking = False
        self._labelled = preferences.get(MONTH_LABELS, True)
        beat = BEAT_MS.get(preferences.get(PACE, "normal"), BEAT_MS["normal"])
        self._beat = QTimer(self, interval=beat, singleShot=True)
        self._beat.timeout.connect(self._go_on)

        self.table = PaintedTable(WIDTH, HEIGHT, draw_face)
        self.table.picked.connect(self._pick)
        self.table.pointed.connect(self._point)
        self.give_keys_to(self.table)
        self.headline = label(role="title", centred=True)
        self.details = label(centred=True)
        self.banner = panel(self.headline, self.details)
        self.banner.setParent(self.table)
        self.banner.setMinimumWidth(420)
        self.panels = {
            COMPUTER: YakuPanel(COMPUTER, words.level_name(session.level)),
            PERSON: YakuPanel(PERSON, _("You")),
        }
        for each in self.panels.values():
            each.setFixedWidth(300)

        self.progress = label(role="muted")
        self.prompt = label(wrap=True)
        self.prompt.setMinimumHeight(48)
        self.stop_button = StepButton("", lambda: self._make(STOP), "S", primary=True)
        self.koikoi_button = StepButton(
            _("Koi-koi!"), lambda: self._make(KOIKOI), "K", primary=True
        )
        self.next_button = StepButton("", self._leave_round, "Return", primary=True)
        self.hint_button = StepButton(_("Hint"), self._hint, "T")
        self.header.insertWidget(2, self.progress)
        for button in (
            Button(_("Month labels"), self._switch_labels, "M"),
            Button(_("Card guide"), lambda: self.opened.emit(GuideScreen()), "L"),
            Button(_("Rules"), lambda: self.opened.emit(rules_screen()), "R"),
        ):
            self.header.addWidget(button)
        shortcut(self, "F1", lambda: self.opened.emit(rules_screen()))
        buttons = (self.stop_button, self.koikoi_button, self.next_button, self.hint_button)
        bar = row(self.prompt, *buttons)
        bar.setStretch(0, 1)
        self.body.setSpacing(6)
        self._side = column(*self.panels.values())
        self.body.addLayout(row(self.table, self._side), 1)
        self.body.addLayout(bar)
        self._refresh()

    @property
    def waiting(self) -> bool:
        """Whether every move has been shown, and the next step is the person's."""
        now = self.session.match.round
        shown = self._scene == Scene(now) and not self._coming
        return shown and (self.session.persons_choice or now.phase is Phase.OVER)

    def entered(self) -> None:
        self.table.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._beat.start()

    def hideEvent(self, event: QHideEvent) -> None:
        """The computer waits while the person reads the rules."""
        self._beat.stop()

    def left(self) -> None:
        self._beat.stop()

    def _go_on(self) -> None:
        if self._coming:
            self._scene = self._coming.popleft()
            self._refresh()
            self._beat.start()
        elif (move := self.session.automatic_move()) is not None:
            self._make(move)

    def _make(self, move: Move) -> None:
        before = self.session.match.round
        self.session.make(move)
        self._held = self._advice = self._pointed = None
        self._warned_of_ranking = False
        self._coming.extend(_scenes(before, move, self.session.match.round))
        self.table.setFocus()
        self._go_on()

    def _leave_round(self) -> None:
        if self.session.match.over:
            self.go_back()
        else:
            self._make(DEAL)

    def _ways(self) -> list[Move]:
        """The ways to settle the card that is waiting for a field card to be chosen."""
        now = self.session.match.round
        card = self._held if now.turned is None else now.turned
        return [move for move in now.legal_moves() if move.takes and move.card == card]

    def _pick(self, card: Card) -> None:
        ways = [move for move in self._ways() if move.takes == 1 << card] or [
            move for move in self.session.match.legal_moves() if move.card == card
        ]
        if len(ways) == 1:
            self._make(ways[0])
        else:
            self._held = None if card == self._held else card
            self._refresh()

    def _point(self, key: object) -> None:
        in_hand = self._scene.round.hands[PERSON]
        card = key if isinstance(key, int) and in_hand >> key & 1 and self.waiting else None
        if card != self._pointed:
            self._pointed = card
            self._refresh()

    def _hint(self) -> None:
        if self.session.ranked and not self._warned_of_ranking:
            self._warned_of_ranking = True
        else:
            self._advice = self.session.hint()
        self._refresh()

    def _switch_labels(self) -> None:
        self._labelled = not self._labelled
        self._preferences.set(MONTH_LABELS, self._labelled)
        self._refresh()

    def _refresh(self) -> None:
        match, now = self.session.match, self._scene.round
        phase = now.phase if self.waiting else None
        self.stop_button.set_label(_("Stop and take {points}", points=now.pot(PERSON)))
        self.stop_button.setVisible(phase is Phase.DECIDE)
        self.koikoi_button.setVisible(phase is Phase.DECIDE)
        self.next_button.set_label(_("Leave the table") if match.over else _("Next round"))
        self.next_button.setVisible(phase is Phase.OVER)
        self.hint_button.setEnabled(phase not in (None, Phase.OVER))
        self.prompt.setText(self._prompt(phase))
        self.progress.setText(self._progress())
        # A total moves only when the end of the round has been shown.
        outcomes = match.outcomes if now.outcome else match.earlier
        for seat, each in self.panels.items():
            each.show_round(now, sum(o.points for o in outcomes if o.winner == seat))
            self._side.setStretchFactor(each, each.lines_needed())
        self._show_banner()
        scene = self._offering(self._scene) if phase in (Phase.PLAY, Phase.PICK) else self._scene
        dealing = not now.settled and scene.lifted is None
        shown = [terms(self._terms()), *items(replace(scene, labelled=self._labelled))]
        self.table.show_items(shown, slide=not dealing)

    def _terms(self) -> list[str]:
        doubled = [_("Double at seven")] if self.session.match.rules.double_at_seven else []
        return doubled if self.session.ranked else [*doubled, _("Not ranked")]

    def _offering(self, scene: Scene) -> Scene:
        now = scene.round
        choices = [listed(move.takes)[0] for move in self._ways()]
        hotkeys = dict(zip(choices, _FIELD_KEYS, strict=False))
        if now.phase is Phase.PLAY:
            keyed = zip(dealt_hand(now), _HAND_KEYS, strict=True)
            hotkeys |= {card: key for card, key in keyed if now.hands[PERSON] >> card & 1}
        noted = mask(choices)
        if not noted and self._pointed is not None:
            noted = now.field & same_month(self._pointed)
        chosen = 0 if self._held is None else 1 << self._held
        if self._advice is not None and self._held in (None, self._advice[0].card):
            chosen = self._advice[0].takes | 1 << self._advice[0].card
        return replace(scene, hotkeys=hotkeys, chosen=chosen, noted=noted)

    def _progress(self) -> str:
        match = self.session.match
        parts = [words.table_name(match.rules.table)]
        parts.append(_("Round {number} of {rounds}", number=match.round_number, rounds=ROUNDS))
        if match.rules.target:
            parts.append(_("First to {target}", target=match.rules.target))
        return " ・ ".join(parts)

    def _prompt(self, phase: Phase | None) -> str:
        match = self.session.match
        if self._advice is not None:
            return words.hint_text(*self._advice)
        if self._warned_of_ranking:
            return _("A match with a hint earns no ranking points. Ask again to have one.")
        if phase is Phase.DECIDE:
            return _("Stop and bank the pot, or call koi-koi and play on for more at its risk?")
        if phase is Phase.OVER:
            return ""
        if phase is not None and self._ways():
            return _("Two field cards match. Choose the one to take.")
        if self._pointed is not None:
            return words.card_description(self._pointed)
        prompt = _("The computer's turn.") if self._scene.round.mover == COMPUTER else ""
        if phase is Phase.PLAY:
            prompt = _("Your turn: play a card. Those that stand higher can capture.")
        opening = match.round_number == 1 and match.round.hands[PERSON].bit_count() == HAND_SIZE
        if opening and match.rules.table is Table.CLASSIC:
            return f"{words.draw_for_deal_text(match.seed)} {prompt}"
        return prompt

    def _show_banner(self) -> None:
        match, now = self.session.match, self._scene.round
        headline, lines = "", list[str]()
        if now.outcome is not None:
            headline, lines = words.round_ending(now)
            lines = _in_few_lines(lines)
            if match.over:
                headline, lines = words.match_ending(match), [headline, *lines]
                if earned := self.session.result().ranking_points:
                    lines.append(_("Ranking points earned: {points}", points=earned))
        elif now.phase is Phase.DECIDE and now.calls[COMPUTER] < match.round.calls[COMPUTER]:
            headline = _("The computer calls koi-koi!")
            lines = _in_few_lines(words.pot_lines(now, COMPUTER))
        self.headline.setText(headline)
        self.details.setText("\n".join(lines))
        self.table.lay_over(self.banner, FIELD_MIDDLE)
        self.banner.setVisible(bool(headline))


def _in_few_lines(parts: list[str]) -> list[str]:
    """So that the banner covers only the field, and not the piles that it speaks of."""
    if len(parts) <= 2:
        return parts
    return [" ・ ".join(parts[at : at + 2]) for at in range(0, len(parts), 2)]


def _scenes(before: Round, move: Move, after: Round) -> list[Scene]:
    scenes = []
    if move == KOIKOI and before.mover == COMPUTER:
        scenes += [Scene(before)] * _BEATS_TO_READ_A_CALL
    if len(after.settled) > len(before.settled):
        step = after.settled[-1]
        if move == DRAW:
            scenes.append(Scene(before, step.card))
        if step.takes:
            scenes.append(Scene(before, step.card, listed(step.takes)[0]))
    return [*scenes, Scene(after)]
