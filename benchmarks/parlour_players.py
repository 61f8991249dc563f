"""Do the computer players of Japanese 51 and Ho-Hpai beat random play, and each other in order?

The player under test takes each seat in turn on the same deals. A shared win counts as its share.
The figures are the same on any machine.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from karuta_trainer.parlour.fifty_one import players as fifty_one
from karuta_trainer.parlour.game import Game, seeded
from karuta_trainer.parlour.hohpai import players as hohpai
from karuta_trainer.parlour.hohpai.rules import WIN

Player = Callable[[Any, Random], Any]
CLEARLY = 0.15  # How far above an even share the interval must lie, against random play.


def at_random(view: Any, chance: Random) -> Any:
    """Any legal move, except that it never throws a winning hand away."""
    legal = view.legal_moves()
    return WIN if WIN in legal else chance.choice(legal)


def play_out(game: Game[Any], seed: int, players: Sequence[Player]) -> Any:
    position, chance = game.start(seed, len(players), frozenset()), seeded(seed, "players")
    while not position.over:
        if position.between_deals:
            position = position.apply(position.legal_moves()[0])
        else:
            position = position.apply(players[position.turn](position.view(), chance))
    return position


def share_won(
    game: Game[Any], player: Player, rival: Player, seats: int, games: int
) -> tuple[float, float]:
    """The share and half its 95% interval. Games of one seed are one sample."""
    samples = []
    for seed in range(-(-games // seats)):
        shares = []
        for seat in range(seats):
            table = [player if index == seat else rival for index in range(seats)]
            winners = play_out(game, seed, table).winners
            shares.append((seat in winners) / len(winners))
        samples.append(fmean(shares))
    return fmean(samples), 1.96 * stdev(samples) / sqrt(len(samples))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1200, help="for each line")
    games = parser.parse_args().games
    missed = False
    for game, level, against, seats in (
        *((fifty_one.GAME, "expert", "random", seats) for seats in fifty_one.GAME.seats),
        (fifty_one.GAME, "normal", "easy", 3),
        (fifty_one.GAME, "expert", "normal", 3),
        *((hohpai.GAME, "normal", "random", seats) for seats in hohpai.GAME.seats),
        (hohpai.GAME, "normal", "easy", 3),
    ):
        rival = game.levels.get(against, at_random)
        share, error = share_won(game, game.levels[level], rival, seats, games)
        target = 1 / seats + (CLEARLY if rival is at_random else 0)
        met = share - error > target
        missed |= not met
        verdict = "" if met else "   MISSED"
        print(
            f"{game.name:9} {level:6} against {seats - 1} {against:6} wins {share:.1%} "
            f"± {error:.1%} (even {1 / seats:.0%}, target {target:.0%}){verdict}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
