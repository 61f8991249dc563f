"""Does a style leave a level about as strong, and does the adaptive opponent keep matches close?"""

import sys
from statistics import fmean

from benchmarks.levels import misses, report
from karuta_trainer.opponents.adaptive import Outcome, adapted_strength
from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.simulation import simulate
from karuta_trainer.opponents.strength import skill_at
from karuta_trainer.opponents.styles import Style, styled
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.tally import tally

MATCHES = 40  # at each level
SETTLING = 5
EVEN = 0.12


def main() -> int:
    poems = load_poems()
    print(f"Each style against the plain level, {MATCHES} matches at each: wins 50% ± {EVEN:.0%}")
    for style in (Style.ATTACKING, Style.DEFENSIVE, Style.GAMBLING):
        results = [
            (match.winner is Side.A, tally(match, Side.A))
            for seed, skill in enumerate(LEVELS.values())
            for match in simulate(poems, PerSide(styled(skill, style), skill), MATCHES, seed)
        ]
        share = fmean(won for won, _tally in results)
        across = fmean(t.attacked / (t.attacked + t.defended or 1) for _won, t in results)
        faults = fmean(t.faults for _won, t in results)
        figures = f"{style:10} wins {share:.0%}, {across:.0%} of takes across, {faults:.1f} faults"
        report(figures, abs(share - 0.5) <= EVEN)

    margins = []
    for number, skill in enumerate(LEVELS.values()):
        outcomes: list[Outcome] = []
        for seed in range(number * MATCHES, (number + 1) * MATCHES):
            strength = adapted_strength(outcomes)
            (match,) = simulate(poems, PerSide(skill, skill_at(strength)), 1, seed)
            outcomes.append(Outcome(strength, len(match.board.b) - len(match.board.a)))
        margins += [outcome.margin for outcome in outcomes[SETTLING:]]
    share = fmean(margin > 0 for margin in margins)
    print(f"Each level against the adaptive opponent, which starts as E, after {SETTLING} matches")
    figures = f"wins {share:.0%} of {len(margins)}, mean margin {fmean(map(abs, margins)):.1f}"
    report(figures, abs(share - 0.5) <= EVEN)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
