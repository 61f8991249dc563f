"""A match is its rules, its seed and the moves made; everything else comes from replaying them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from karuta_trainer.parlour.koikoi.cards import DECK, WHOLE_DECK, Card, Cards, month
from karuta_trainer.parlour.koikoi.round import (
    Action,
    Move,
    Outcome,
    Phase,
    Round,
    Rules,
    Seat,
    Settled,
)
from karuta_trainer.parlour.koikoi.yaku import Table, points
from karuta_trainer.reasons import KarutaError

ROUNDS = 12
DEAL = Move(Action.DEAL)


@dataclass(frozen=True)
class View:
    """All that the mover may know. Computer players are given this and never the match."""

    rules: Rules
    phase: Phase
    moves: tuple[Move, ...]
    hand: Cards
    field: Cards
    turned: Card | None
    pile: Cards
    rival_pile: Cards
    rival_hand_size: int
    rival_plays: tuple[Settled, ...]
    calls: int
    points_before: int
    is_dealer: bool
    total: int
    rival_total: int
    later_rounds: int

    @property
    def pot(self) -> int:
        return self.rules.pot(points(self.pile, self.rules.table), self.calls)

    @property
    def unseen(self) -> Cards:
        """The rival's hand and the stock, together."""
        turned = 0 if self.turned is None else 1 << self.turned
        return WHOLE_DECK ^ (self.hand | self.field | self.pile | self.rival_pile | turned)


def draw_for_deal(seed: int) -> tuple[Card, Card]:
    """The card that each seat draws in Classic. The earlier month deals."""
    chance = Random(f"{seed} dealer")
    while True:
        first, second = chance.sample(DECK, 2)
        if month(first) != month(second):
            return first, second


@dataclass(frozen=True)
class Match:
    seed: int
    round: Round
    earlier: tuple[Outcome, ...] = ()
    moves_made: int = 0

    @classmethod
    def begin(cls, rules: Rules, seed: int) -> "Match":
        """Seat 0 is the person's, and deals first in Standard."""
        dealer = 0
        if rules.table is Table.CLASSIC:
            first, second = draw_for_deal(seed)
            dealer = int(second < first)
        return cls(seed, _deal(rules, dealer, seed, 1))

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def round_number(self) -> int:
        return len(self.earlier) + 1

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (*self.earlier, self.round.outcome) if self.round.outcome else self.earlier

    def total(self, seat: Seat) -> int:
        return sum(each.points for each in self.outcomes if each.winner == seat)

    @property
    def over(self) -> bool:
        if self.round.outcome is None:
            return False
        target = self.rules.target
        reached = target is not None and max(self.total(0), self.total(1)) >= target
        return reached or self.round_number == ROUNDS

    @property
    def winner(self) -> Seat | None:
        """None while it is being played, and if it is drawn."""
        lead = self.total(0) - self.total(1)
        return int(lead < 0) if lead and self.over else None

    def legal_moves(self) -> list[Move]:
        return self.round.legal_moves() or ([] if self.over else [DEAL])

    def apply(self, move: Move) -> "Match":
        outcome, made = self.round.outcome, self.moves_made + 1
        if move != DEAL or outcome is None or self.over:
            return replace(self, round=self.round.apply(move), moves_made=made)
        dealer = 1 - self.round.dealer
        if self.rules.table is Table.CLASSIC and outcome.winner is not None:
            dealer = outcome.winner
        following = _deal(self.rules, dealer, self.seed, self.round_number + 1)
        return Match(self.seed, following, self.outcomes, made)

    def view(self) -> View:
        now, seat, rival = self.round, self.round.mover, 1 - self.round.mover
        return View(
            rules=now.rules,
            phase=now.phase,
            moves=tuple(self.legal_moves()),
            hand=now.hands[seat],
            field=now.field,
            turned=now.turned,
            pile=now.piles[seat],
            rival_pile=now.piles[rival],
            rival_hand_size=now.hands[rival].bit_count(),
            rival_plays=tuple(s for s in now.settled if s.seat == rival and not s.from_stock),
            calls=sum(now.calls),
            points_before=now.points_before,
            is_dealer=now.dealer == seat,
            total=self.total(seat),
            rival_total=self.total(rival),
            later_rounds=ROUNDS - self.round_number,
        )


def replay(rules: Rules, seed: int, log: Iterable[object]) -> Match:
    """`log` holds each move as `str(move)`."""
    match = Match.begin(rules, seed)
    for written in log:
        move = next((move for move in match.legal_moves() if str(move) == written), None)
        if move is None:
            raise KarutaError("koikoi.damaged_log", number=match.moves_made + 1, move=written)
        match = match.apply(move)
    return match


def _deal(rules: Rules, dealer: Seat, seed: int, number: int) -> Round:
    return Round.dealt(rules, dealer, Random(f"{seed} round {number}"))
