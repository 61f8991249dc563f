"""How long does a review take, and how do the play-outs compare with the plain engine?

Times are processor time on one core. Both simulators play the same number of cards to the end.
"""

import sys
from statistics import median
from time import process_time

from benchmarks.levels import misses, report
from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.simulation import simulate
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.match import replay
from karuta_trainer.training.coach.chances import Matchup, match_positions
from karuta_trainer.training.coach.model import MOST_MATCHES, fit_player
from karuta_trainer.training.coach.playouts import PLAYOUTS, play_out
from karuta_trainer.training.coach.review import review_match
from karuta_trainer.training.coach.sends import rank_sends

REVIEW_SECONDS = 3.0
TIMES_FASTER = 30
REVIEWS = 10


def main() -> int:
    poems, skill = load_poems(), LEVELS["B"]
    started = process_time()
    matches = list(simulate(poems, PerSide(skill, skill), MOST_MATCHES + REVIEWS, seed=1))
    plain = len(matches) / (process_time() - started)

    times = []
    for index in range(MOST_MATCHES, len(matches)):
        started = process_time()
        review_match(matches[index], matches[index - MOST_MATCHES : index], skill)
        times.append(process_time() - started)
    report(
        f"A full match with {MOST_MATCHES} earlier ones: median {median(times):.2f} s, "
        f"slowest {max(times):.2f} s (target {REVIEW_SECONDS})",
        max(times) <= REVIEW_SECONDS,
    )

    started = process_time()
    matchup = Matchup.of(None, skill, skill)
    play_out([match_positions(match, matchup, [0])[0] for match in matches])
    fast = len(matches) * PLAYOUTS / (process_time() - started)
    report(
        f"Full matches a second: {fast:,.0f} against the plain engine's {plain:.0f}, "
        f"{fast / plain:,.0f} times as many (target {TIMES_FASTER})",
        fast >= TIMES_FASTER * plain,
    )

    model = fit_player(matches)
    views = [replay(poems, match.deal, match.log[:2]).view(Side.A) for match in matches]
    started = process_time()
    for view in views:
        rank_sends(poems, view, model, skill)
    print(f"  Ranking 25 sends: {1000 * (process_time() - started) / len(views):.1f} ms")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
