"""Do the coach's sends beat random sends, between otherwise equal players?

Each deal is played twice, with the coach's player in either seat.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from math import sqrt
from random import Random
from statistics import fmean, stdev

from karuta_trainer.opponents.levels import LEVELS, Skill
from karuta_trainer.opponents.player import Opponent
from karuta_trainer.opponents.simulation import play_match, simulate
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.deal import deal
from karuta_trainer.rules.match import View
from karuta_trainer.training.coach.model import PlayerModel, fit_player
from karuta_trainer.training.coach.sends import rank_sends


class Coached(Opponent):
    def __init__(self, model: PlayerModel, skill: Skill, side: Side, seed: int) -> None:
        super().__init__(load_poems(), skill, side, seed)
        self.model = model

    def choose_send(self, view: View) -> int:
        return rank_sends(self.poems, view, self.model, self.skill).best.card


class Careless(Opponent):
    def choose_send(self, view: View) -> int:
        chance = Random(f"{self.seed} {view.turns_played} {len(view.board[self.side])}")
        return chance.choice(view.board[self.side].cards)


def deals_won(level: str, seeds: range) -> list[float]:
    """For each deal, the share of its two matches that the coach's player won."""
    poems, skill = load_poems(), LEVELS[level]
    model = fit_player(list(simulate(poems, PerSide(skill, skill), 10, seeds.start)))
    deals = []
    for seed in seeds:
        careless = PerSide(*(Careless(poems, skill, side, seed) for side in Side))
        wins = []
        for side in Side:
            players = careless.with_value(side, Coached(model, skill, side, seed))
            wins.append(play_match(poems, deal(seed), players).winner is side)
        deals.append(fmean(wins))
    return deals


def report(name: str, deals: list[float]) -> float:
    """Returns the lower end of the interval."""
    rate, doubt = fmean(deals), 1.96 * stdev(deals) / sqrt(len(deals))
    print(
        f"{name}: the coach's sends win {rate:.1%} of {2 * len(deals)} matches "
        f"(95% interval {rate - doubt:.1%} to {rate + doubt:.1%})"
    )
    return rate - doubt


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, nargs="+", default=["B", "A", "meijin"])
    parser.add_argument("--matches", type=int, default=4000, help="at each level")
    parser.add_argument("--first-seed", type=int, default=20_000)
    arguments = parser.parse_args()
    levels, count, first = arguments.level, arguments.matches // 2, arguments.first_seed
    seeds = [range(first + n * count, first + (n + 1) * count) for n in range(len(levels))]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(deals_won, levels, seeds))
    for level, deals in zip(levels, results, strict=True):
        report(level, deals)
    return 0 if report("Together (target: above 50%)", [*chain(*results)]) > 0.5 else 1


if __name__ == "__main__":
    sys.exit(main())
