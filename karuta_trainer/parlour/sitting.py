"""A game in progress: who sits where, the position, and its log on disk."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, Generic, Self

from karuta_trainer.parlour.game import Game, P, seeded
from karuta_trainer.storage.parlour_games import ParlourGames, StoredGame


@dataclass(frozen=True)
class Seat:
    """A person, or with a `level` a computer player. An empty name stands for the usual one."""

    name: str = ""
    level: str = ""


class Sitting(Generic[P]):
    """Every move is committed before it takes effect, so a crash loses none that was shown.

    `latest_turns` holds, for each seat, the moves of its latest turn of this deal, each with the
    position it was made in.
    """

    def __init__(self, game: Game[P], logs: ParlourGames, stored: StoredGame) -> None:
        self.game, self._logs, self._stored = game, logs, stored
        self.moves_made = 0
        self.latest_turns: dict[int, list[tuple[P, Any]]] = {}
        self._last_mover: int | None = None
        with logs.replaying(stored.id):
            self.seats = tuple(Seat(**seat) for seat in stored.options["seats"])
            self.options = frozenset(stored.options["rules"])
            self._computers = {
                index: game.levels[seat.level]
                for index, seat in enumerate(self.seats)
                if seat.level
            }
            self.position = game.start(stored.seed, len(self.seats), self.options)
            for move in map(game.read_move, logs.moves(stored.id)):
                self._advance(move, self.position.apply(move))

    @classmethod
    def begin(
        cls,
        game: Game[P],
        logs: ParlourGames,
        seed: int,
        seats: Sequence[Seat],
        options: frozenset[str] = frozenset(),
    ) -> Self:
        game.start(seed, len(seats), options)  # What the rules refuse is never stored.
        table = {"seats": [asdict(seat) for seat in seats], "rules": sorted(options)}
        return cls(game, logs, logs.create(seed, table, datetime.now(UTC)))

    def again(self, seed: int) -> Self:
        return self.begin(self.game, self._logs, seed, self.seats, self.options)

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if seat not in self._computers]

    @property
    def computer_to_move(self) -> bool:
        return not self.position.between_deals and self.position.turn in self._computers

    def play(self, move: Any) -> None:
        after = self.position.apply(move)
        result = {"scores": after.scores, "winners": after.winners} if after.over else None
        self._logs.append(self._stored.id, self.moves_made, move, result)
        self._advance(move, after)

    def computer_move(self) -> Any:
        chance = seeded(self._stored.seed, "move", self.moves_made)
        return self._computers[self.position.turn](self.position.view(), chance)

    def _advance(self, move: Any, after: P) -> None:
        before = self.position
        if before.between_deals:
            self.latest_turns, self._last_mover = {}, None
        elif before.turn == self._last_mover:
            self.latest_turns[before.turn].append((before, move))
        else:
            self.latest_turns[before.turn], self._last_mover = [(before, move)], before.turn
        self.position = after
        self.moves_made += 1
