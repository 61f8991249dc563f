"""Does each Koi-Koi level beat the one below, and does Master think quickly?

Each seed is played twice, with the seats swapped. Master's settings were chosen on seeds below
a thousand, and these begin at a million.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, stdev
from time import thread_time

from benchmarks.levels import misses, report
from karuta_trainer.parlour.koikoi.players import PLAYERS, Level, play_match
from karuta_trainer.parlour.koikoi.round import Rules
from karuta_trainer.parlour.koikoi.yaku import Table

FIRST_SEED = 1_000_000
LONGEST_THOUGHT = 1.0  # seconds
PAIRINGS = (  # level, rival, table, seeds, the least share of wins
    (Level.NORMAL, Level.EASY, Table.STANDARD, 1000, 0.5),
    (Level.EXPERT, Level.NORMAL, Table.STANDARD, 1000, 0.5),
    (Level.MASTER, Level.EXPERT, Table.STANDARD, 1000, 0.6),
    # Master imagines its rival to be Expert, so see that it also beats one who is not.
    (Level.MASTER, Level.NORMAL, Table.STANDARD, 100, 0.5),
    (Level.MASTER, Level.EXPERT, Table.CLASSIC, 100, 0.5),
)


def play_both_seats(
    level: Level, rival: Level, table: Table, seed: int
) -> tuple[int, int, list[float]]:
    """The level's wins and draws, and the processor time of each choice that it made."""
    thoughts = []

    def timed(view, chance):
        began = thread_time()
        move = PLAYERS[level](view, chance)
        thoughts.append(thread_time() - began)
        return move

    first = play_match(Rules(table), seed, (timed, PLAYERS[rival])).winner
    second = play_match(Rules(table), seed, (PLAYERS[rival], timed)).winner
    return (first == 0) + (second == 1), (first is None) + (second is None), thoughts


def main() -> int:
    print("Share of matches won, with its 95% interval, whose lower end must pass the target")
    master_thoughts = []
    with ProcessPoolExecutor() as pool:
        for level, rival, table, count, least in PAIRINGS:
            seeds = range(FIRST_SEED, FIRST_SEED + count)
            play = partial(play_both_seats, level, rival, table)
            wins, draws, thoughts = zip(*pool.map(play, seeds, chunksize=10), strict=True)
            # A seed's two matches share their deals, so the seed is the unit of sampling.
            share, error = fmean(wins) / 2, 1.96 * stdev(wins) / 2 / sqrt(count)
            figures = (
                f"{level} against {rival}, {table}, {2 * count} matches: {share:.1%} "
                f"({share - error:.1%} to {share + error:.1%}), {sum(draws)} drawn"
            )
            report(f"{figures}; target {least:.0%}", share - error >= least)
            if level is Level.MASTER:
                master_thoughts += (thought for each in thoughts for thought in each)
    mean, longest = fmean(master_thoughts), max(master_thoughts)
    print(f"Master's processor time for a move, loading included: under {LONGEST_THOUGHT:.0f} s")
    figures = f"mean {mean * 1000:.1f} ms, longest {longest * 1000:.0f} ms"
    report(f"{figures} over {len(master_thoughts)} moves", longest < LONGEST_THOUGHT)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
