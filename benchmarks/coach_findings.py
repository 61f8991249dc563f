"""Is a planted weakness the coach's first finding, and is a sound player left in peace?

The weak player meets an ordinary one of the same level. The corner and the pair change with the
seed. The coach sees the matches and nothing else.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each core has a process of its own.

import argparse
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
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


def comes_first(topic: Topic, level: str, seed: int) -> bool:
    planted = plant(topic, LEVELS[level], seed)
    told = findings(history(planted.skill, level, planted.matches, seed))
    return bool(told) and planted.is_named_by(told[0])


def told_to_a_sound_player(level: str, seed: int) -> tuple[bool, bool, bool]:
    """A weakness after few matches, a weakness after many, and a level that holds the truth."""
    matches = history(LEVELS[level], level, MATCHES_FOR_A_PAIR, seed)
    early, late = fit_player(matches[:MATCHES]), fit_player(matches)
    covered = early.level.low <= list(LEVELS).index(level) <= early.level.high
    return bool(findings_of(load_poems(), early)), bool(findings_of(load_poems(), late)), covered


def weak_players(pool: Executor, level: str, seeds: range) -> None:
    for topic in PLANTED:
        found = sum(pool.map(partial(comes_first, topic, level), seeds))
        report(f"{topic:14} comes first in {found} of {len(seeds)}", found >= FOUND * len(seeds))


def sound_players(pool: Executor, level: str, seeds: range) -> None:
    results = pool.map(partial(told_to_a_sound_player, level), seeds)
    *alarms, covered = map(sum, zip(*results, strict=True))
    for count, told in zip((MATCHES, MATCHES_FOR_A_PAIR), alarms, strict=True):
        figures = f"no weakness    is told of one in {told} of {len(seeds)} after {count} matches"
        report(figures, told < FALSE_ALARMS * len(seeds))
    print(f"  The level's 90% interval holds the truth in {covered} after {MATCHES} matches")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, default="B")
    parser.add_argument("--seeds", type=int, default=300)
    parser.add_argument("--first-seed", type=int, default=10_000)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print(f"Level {arguments.level}: first in {FOUND:.0%}, false alarms under {FALSE_ALARMS:.0%}")
    with ProcessPoolExecutor() as pool:
        weak_players(pool, arguments.level, seeds)
        sound_players(pool, arguments.level, seeds)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
