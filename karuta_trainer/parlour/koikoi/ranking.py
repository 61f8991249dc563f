"""Ranking points and the leaderboard."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from karuta_trainer.parlour.koikoi.players import Level
from karuta_trainer.parlour.koikoi.round import Rules

FOR_A_WIN = {Level.EASY: 10, Level.NORMAL: 30, Level.EXPERT: 100, Level.MASTER: 300}


@dataclass(frozen=True)
class Result:
    """A finished match, from the side of the person who played it."""

    player: str
    level: Level
    rules: Rules
    total: int
    rival_total: int
    hinted: bool
    date: datetime

    @property
    def margin(self) -> int:
        return self.total - self.rival_total

    @property
    def ranking_points(self) -> int:
        won = self.margin > 0 and is_ranked(self.rules, hinted=self.hinted)
        return FOR_A_WIN[self.level] if won else 0


def is_ranked(rules: Rules, *, hinted: bool = False) -> bool:
    return rules == Rules() and not hinted


def leaderboard(results: Iterable[Result]) -> list[Result]:
    """Each player's best ranked win: by ranking points, then margin, then the earlier date."""
    best: dict[str, Result] = {}
    for result in sorted(results, key=lambda r: (-r.ranking_points, -r.margin, r.date)):
        if result.ranking_points:
            best.setdefault(result.player, result)
    return list(best.values())
