"""Laying a studied board out again from memory, a card at a time."""

from collections.abc import Sequence

from karuta_trainer.activities.drills.run import Clock, Phase, Run, RunLog
from karuta_trainer.rules.board import Area, Board, Place, Side
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.training.answer import Answer, Sense, Verdict


class RebuildRun(Run):
    """A card is right in its own half-row.

    The card last put down is `loose`: it may still go anywhere, and is stored when the next one
    is put down. Earlier cards move only within their half-row.
    """

    def __init__(
        self, dealt: Board, order: Sequence[int], study: float, log: RunLog, now: Clock
    ) -> None:
        super().__init__(log, now, len(order))
        self.dealt, self._order = dealt, order
        self.rebuilt = Board()
        self.loose: int | None = None
        self._kind = InputKind.MOUSE
        self._wait(Phase.STUDYING, study)

    @property
    def in_hand(self) -> int | None:
        """None once every card is down."""
        index = self.done + (self.loose is not None)
        return self._order[index] if index < self.total else None

    def put(self, side: Side, place: Place, kind: InputKind) -> None:
        card = self.in_hand
        if self.phase is Phase.ASKING and card is not None:
            board = self.rebuilt.with_card(side, card, place)
            self.fix_loose()
            self.rebuilt, self.loose, self._kind = board, card, kind

    def put_innermost(self, side: Side, area: Area) -> None:
        self.put(side, Place(area, len(self.rebuilt[side].blocks[area])), InputKind.KEY)

    def move(self, card: int, side: Side, place: Place) -> None:
        stays = _half_row(self.rebuilt, card) == (side, place.area)
        if self.phase is Phase.ASKING and (card == self.loose or stays):
            rest = self.rebuilt.without(card)
            self.rebuilt = rest.with_card(side, card, place)

    def give_up(self) -> None:
        """Set the card in hand aside as forgotten."""
        card = self.in_hand
        if self.phase is Phase.ASKING and card is not None:
            self.fix_loose()
            self._record(card, Verdict.MISS)

    def proceed(self) -> None:
        if self.phase is Phase.ASKING and self.in_hand is None:
            self.fix_loose()
            self._finish()
        else:
            super().proceed()

    def fix_loose(self) -> None:
        if self.loose is not None:
            right = _half_row(self.rebuilt, self.loose) == _half_row(self.dealt, self.loose)
            self._record(self.loose, Verdict.RIGHT if right else Verdict.WRONG)
            self.loose = None

    def _advance(self) -> None:
        self._wait(Phase.ASKING)

    def _record(self, card: int, verdict: Verdict) -> None:
        side = self.dealt.owner(card) or Side.A
        self._store(
            Answer(
                self.log.wall_clock(),
                card,
                Sense.LAYOUT,
                verdict,
                seconds=None,
                timed=False,
                input_kind=self._kind,
                side=side,
                place=self.dealt[side].place_of(card),
            )
        )


def _half_row(board: Board, card: int) -> tuple[Side, Area] | None:
    side = board.owner(card)
    return None if side is None else (side, board[side].place_of(card).area)
