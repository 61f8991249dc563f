"""A person's match against the computer, stored a move at a time."""

from contextlib import suppress
from dataclasses import asdict
from datetime import datetime

from karuta_trainer.parlour.koikoi.match import Match, replay
from karuta_trainer.parlour.koikoi.players import PLAYERS, Level, choose, move_chance
from karuta_trainer.parlour.koikoi.ranking import Result, is_ranked
from karuta_trainer.parlour.koikoi.round import Move, Phase, Rules
from karuta_trainer.parlour.koikoi.yaku import Table
from karuta_trainer.storage.parlour_games import ParlourGames, StoredGame

GAME = "koikoi"
PERSON, COMPUTER = 0, 1
_HINT = "hint"  # Logged among the moves, the first time that one is taken.


class Session:
    def __init__(self, games: ParlourGames, stored: StoredGame) -> None:
        """Goes on from wherever the stored log ends."""
        self._games, self._stored = games, stored
        log = games.moves(stored.id)
        self._logged, self.hinted = len(log), _HINT in log
        with games.replaying(stored.id):
            self.level, rules = _options(stored)
            self.match = replay(rules, stored.seed, (entry for entry in log if entry != _HINT))

    @classmethod
    def begin(
        cls, games: ParlourGames, level: Level, rules: Rules, seed: int, now: datetime
    ) -> "Session":
        return cls(games, games.create(seed, {"level": level, **asdict(rules)}, now))

    @property
    def ranked(self) -> bool:
        return is_ranked(self.match.rules, hinted=self.hinted)

    @property
    def persons_choice(self) -> bool:
        """Whether it waits for the person to play, pick a card, or say stop or koi-koi."""
        now = self.match.round
        return now.mover == PERSON and now.phase in (Phase.PLAY, Phase.PICK, Phase.DECIDE)

    def automatic_move(self) -> Move | None:
        """The computer's move, or the turning of the person's stock card."""
        if self.persons_choice or self.match.round.phase is Phase.OVER:
            return None
        return choose(PLAYERS[self.level], self.match)

    def make(self, move: Move) -> None:
        after = self.match.apply(move)
        self._log(str(move), self._summary(after) if after.over else None)
        self.match = after

    def hint(self) -> tuple[Move, float]:
        """What Master would do in the person's seat, and its estimate of winning the match."""
        from karuta_trainer.parlour.koikoi.search import chances

        if not self.hinted:
            self._log(_HINT)
            self.hinted = True
        rated = chances(self.match.view(), move_chance(self.match))
        return max(rated.items(), key=lambda item: item[1])

    def result(self) -> Result:
        return _result(self._stored, self._summary(self.match))

    def _summary(self, match: Match) -> dict[str, int]:
        totals = {"total": match.total(PERSON), "rival_total": match.total(COMPUTER)}
        return totals | {"hinted": self.hinted}

    def _log(self, entry: str, summary: dict[str, int] | None = None) -> None:
        self._games.append(self._stored.id, self._logged, entry, summary)
        self._logged += 1


def results(games: ParlourGames) -> list[Result]:
    """Those of every profile. A damaged one is left out, so that the rest can be seen."""
    found = []
    for stored in games.finished():
        with suppress(ValueError, TypeError, KeyError):
            found.append(_result(stored, dict(stored.result or {})))
    return found


def _options(stored: StoredGame) -> tuple[Level, Rules]:
    options = stored.options
    return Level(options["level"]), Rules(Table(options["table"]), bool(options["double_at_seven"]))


def _result(stored: StoredGame, summary: dict[str, int]) -> Result:
    totals = int(summary["total"]), int(summary["rival_total"])
    hinted = bool(summary["hinted"])
    return Result(stored.profile_name, *_options(stored), *totals, hinted, stored.started_at)
