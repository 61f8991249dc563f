"""How many full matches are simulated in a second, on one core?

The baseline is the rules engine alone, replaying the same matches with no players to ask.
"""

import sys
from time import process_time

from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.simulation import simulate
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide
from karuta_trainer.rules.match import replay

TARGET = 30
MATCHES = 100


def main() -> int:
    poems = load_poems()
    slowest = float("inf")
    # Equal levels play the longest matches.
    for name, skill in LEVELS.items():
        playing = replaying = 0.0
        started = process_time()
        for match in simulate(poems, PerSide(skill, skill), MATCHES, seed=1):
            finished = process_time()
            replay(poems, match.deal, match.log)
            playing += finished - started
            started = process_time()
            replaying += started - finished
        slowest = min(slowest, MATCHES / playing)
        print(
            f"{name:6} {MATCHES / playing:5.1f} matches a second, "
            f"{playing / replaying:.1f} times as long as replaying them"
        )
    print(f"Slowest: {slowest:.1f} a second (target {TARGET})")
    return 0 if slowest >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
