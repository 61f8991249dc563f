"""One continuous scale through the levels: 0 is class E and 5 is meijin."""

from bisect import bisect
from dataclasses import fields, replace
from math import exp, log
from typing import Any

from karuta_trainer.opponents.levels import LEVELS, Skill

WEAKEST, STRONGEST = -2.0, 6.0
STEP = 0.47  # From one level to the next, the logarithm of a time falls by about this.
CARDS_A_STEP = 14.0  # The mean signed margin between neighbouring levels.

_NAMES = tuple(LEVELS)
_SKILLS = tuple(LEVELS.values())
_TOP = len(_NAMES) - 1
_TIMES = ("thinking", "travel", "search", "recovery")


def nearest_level(strength: float) -> str:
    return _NAMES[min(max(round(strength), 0), _TOP)]


def skill_at(strength: float) -> Skill:
    """The typical player of this strength. Past either end only the speed changes."""
    strength = min(max(strength, WEAKEST), STRONGEST)
    if not 0 < strength < _TOP:
        end = 0 if strength <= 0 else _TOP
        return _SKILLS[end].scaled(exp(STEP * (strength - end)))
    lower, upper = _SKILLS[int(strength)], _SKILLS[int(strength) + 1]
    share = strength % 1
    blended: dict[str, Any] = {}
    for field in fields(Skill):
        low, high = getattr(lower, field.name), getattr(upper, field.name)
        if field.name in _TIMES:
            blended[field.name] = low * (high / low) ** share
        elif isinstance(low, float):
            blended[field.name] = low + (high - low) * share
    return replace(upper if share > 0.5 else lower, **blended)


def strength_of(skill: Skill) -> float:
    """The strength of the level that is as quick, judged by speed alone."""
    quickness = -log(skill.thinking + skill.travel)
    rungs = [-log(level.thinking + level.travel) for level in _SKILLS]
    above = bisect(rungs, quickness)
    if not 0 < above <= _TOP:
        end = min(above, _TOP)
        return min(max(end + (quickness - rungs[end]) / STEP, WEAKEST), STRONGEST)
    return above - (rungs[above] - quickness) / (rungs[above] - rungs[above - 1])
