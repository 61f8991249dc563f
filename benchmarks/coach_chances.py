"""Are the chances of winning calibrated, and better than a table of card counts?

Players of every level meet their equals and their neighbours. The coach knows the opponent's
level, as on screen, and of the player only their earlier matches: none at first, then up to ten.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.levels import misses, report
from karuta_trainer.opponents.levels import LEVELS, Skill
from karuta_trainer.opponents.simulation import simulate
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.match import Match
from karuta_trainer.training.coach.chances import Matchup, match_positions
from karuta_trainer.training.coach.model import fit_player
from karuta_trainer.training.coach.playouts import play_out

TOLERANCE = 0.05
SERIES = 10
TURNS_SAMPLED = 8
PLAYOUTS = 1000
_TABLE_PRIOR = 100

Cells = dict[tuple[int, int], list[bool]]


class Forecast(NamedTuple):
    chance: float
    cards: PerSide[int]
    won: bool


def series(matches: int, seed: int) -> Iterator[tuple[list[Match], Skill]]:
    chance, skills = Random(seed), list(LEVELS.values())
    for _series in range(matches // SERIES):
        level = chance.randrange(len(skills))
        opponent = skills[min(max(level + chance.choice((-1, 0, 0, 1)), 0), len(skills) - 1)]
        players = PerSide(skills[level], opponent)
        yield list(simulate(load_poems(), players, SERIES, chance.getrandbits(32))), opponent


def forecast(matches: int, seed: int, blind: bool) -> tuple[list[Forecast], Cells]:
    """Also gives the result that followed every count of cards, both ways round."""
    chance = Random(seed)
    forecasts: list[Forecast] = []
    cells: Cells = defaultdict(list)
    for played, opponent in series(matches, seed):
        for number, match in enumerate(played):
            known = (None, None) if blind else (fit_player(played[:number]), opponent)
            after = chance.sample(range(1, len(match.turns)), TURNS_SAMPLED)
            positions = match_positions(match, Matchup.of(*known), after)
            shares = play_out(positions, PLAYOUTS, chance.getrandbits(32))
            for share, position in zip(shares, positions, strict=True):
                forecasts.append(Forecast(share, position.cards, match.winner is Side.A))
            for turn in match.turns[:-1]:
                cards = turn.ruling.cards
                cells[cards.a, cards.b].append(match.winner is Side.A)
                cells[cards.b, cards.a].append(match.winner is Side.B)
    return forecasts, cells


def count_table(cells: Cells) -> dict[PerSide[int], float]:
    """Each cell is drawn toward its neighbours. It is scored on its own matches, in its favour."""
    table: dict[PerSide[int], float] = {}
    for a in range(1, 50):
        for b in range(1, 50):
            near = [won for step in range(-2, 3) for won in cells.get((a + step, b + step), ())]
            around, here = fmean(near) if near else float(a < b), cells.get((a, b), ())
            table[PerSide(a, b)] = (sum(here) + _TABLE_PRIOR * around) / (len(here) + _TABLE_PRIOR)
    return table


def judge(forecasts: list[Forecast], table: dict[PerSide[int], float]) -> None:
    tenths: dict[int, list[Forecast]] = defaultdict(list)
    for each in forecasts:
        tenths[min(int(10 * each.chance), 9)].append(each)
    for _tenth, group in sorted(tenths.items()):
        said, won = fmean(f.chance for f in group), fmean(f.won for f in group)
        report(f"said {said:5.1%}, won {won:5.1%} of {len(group)}", abs(said - won) <= TOLERANCE)
    coach = fmean((f.chance - f.won) ** 2 for f in forecasts)
    counts = fmean((table[f.cards] - f.won) ** 2 for f in forecasts)
    report(f"Brier score {coach:.4f}, against {counts:.4f} for card counts", coach < counts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=10_000)
    parser.add_argument("--blind", action="store_true", help="know nothing of either player")
    arguments = parser.parse_args()
    forecasts, cells = forecast(arguments.matches, arguments.seed, arguments.blind)
    print(f"{TURNS_SAMPLED} turns from each of {arguments.matches} matches")
    judge(forecasts, count_table(cells))
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
