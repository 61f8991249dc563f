"""Is a planted weakness the coach's first finding, and is a sound player left in peace?

The weak player meets an ordinary one of the same level. The corner and the pair change with the
seed. The coach sees the matches and nothing else.
"""

import argparse
import sys
from dataclasses import replace
from math import inf
from random import Random
from typing import NamedTuple

from benchmarks.levels import misses, report
from karuta_trainer.opponents.levels import LEVELS, ConfusedPair, Skill, SlowCorner
from karuta_trainer.opponents.simulation import simulate
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide
from karuta_trainer.rules.kimariji import deciding_length, sisters
from karuta_trainer.rules.match import Match
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.training.coach.findings import findings, findings_of
from karuta_trainer.training.coach.model import fit_player
from karuta_trainer.training.coach.results import Corner, Finding, Topic
from karuta_trainer.training.coach.timing import CORNERS

FOUND, FALSE_ALARMS = 0.9, 0.1
MATCHES, MATCHES_FOR_A_PAIR = 10, 30
PLANTED = (Topic.SLOW_CORNER, Topic.SHORTENING, Topic.MOVED_CARDS, Topic.CONFUSED_PAIR)


class Planted(NamedTuple):
    topic: Topic
    skill: Skill
    matches: int = MATCHES
    corner: Corner | None = None
    pair: tuple[int, int] | None = None

    def is_named_by(self, finding: Finding) -> bool:
        same = finding.topic is self.topic and finding.corner == self.corner
        return same and self.pair in (None, finding.cards)


def plant(topic: Topic, skill: Skill, seed: int) -> Planted:
    chance, poems = Random(seed), load_poems()
    if topic is Topic.SLOW_CORNER:
        corner = chance.choice(CORNERS)
        weak = replace(skill, slow_corners=(SlowCorner(*corner, 0.25),))
        return Planted(topic, weak, corner=corner)
    if topic is Topic.SHORTENING:
        return Planted(topic, replace(skill, tracking=0.0))
    if topic is Topic.MOVED_CARDS:
        return Planted(topic, replace(skill, forgetting_moved=0.5, relearning=inf))
    pairs = {
        (min(card, sister), max(card, sister))
        for card in ALL_CARDS
        for sister in sisters(poems, card)
        if deciding_length(poems, card) > 2
    }
    pair = chance.choice(sorted(pairs))
    weak = replace(skill, confused_pairs=(ConfusedPair(*pair, 0.5),))
    return Planted(topic, weak, MATCHES_FOR_A_PAIR, pair=pair)


def history(skill: Skill, level: str, matches: int, seed: int) -> list[Match]:
    return list(simulate(load_poems(), PerSide(skill, LEVELS[level]), matches, seed))


def weak_players(level: str, seeds: range) -> None:
    for topic in PLANTED:
        found = 0
        for seed in seeds:
            planted = plant(topic, LEVELS[level], seed)
            told = findings(history(planted.skill, level, planted.matches, seed))
            found += bool(told) and planted.is_named_by(told[0])
        report(f"{topic:14} comes first in {found} of {len(seeds)}", found >= FOUND * len(seeds))


def sound_players(level: str, seeds: range) -> None:
    alarms = dict.fromkeys((MATCHES, MATCHES_FOR_A_PAIR), 0)
    covered = 0
    for seed in seeds:
        matches = history(LEVELS[level], level, MATCHES_FOR_A_PAIR, seed)
        for count in alarms:
            model = fit_player(matches[:count])
            alarms[count] += bool(findings_of(load_poems(), model))
            if count == MATCHES:
                covered += model.level.low <= list(LEVELS).index(level) <= model.level.high
    for count, told in alarms.items():
        figures = f"no weakness    is told of one in {told} of {len(seeds)} after {count} matches"
        report(figures, told < FALSE_ALARMS * len(seeds))
    print(f"  The level's 90% interval holds the truth in {covered} after {MATCHES} matches")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, default="B")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=10_000)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print(f"Level {arguments.level}: first in {FOUND:.0%}, false alarms under {FALSE_ALARMS:.0%}")
    weak_players(arguments.level, seeds)
    sound_players(arguments.level, seeds)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
