"""An opponent that keeps matches close. Its strength is settled before the deal, from results."""

from collections.abc import Sequence
from typing import NamedTuple

from karuta_trainer.opponents.levels import Skill
from karuta_trainer.opponents.strength import CARDS_A_STEP, STRONGEST, WEAKEST, skill_at

REMEMBERED = 8
_FADING = 0.7  # Each result weighs this much of the one after it.
_LARGEST_MARGIN = 25


class Outcome(NamedTuple):
    """The opponent's strength in a finished match, and the margin: negative if the player lost."""

    strength: float
    margin: int


def adapted_strength(outcomes: Sequence[Outcome], start: float = 0.0) -> float:
    """The strength that the last results, oldest first, suggest for an even match."""
    total = weights = 0.0
    for age, (strength, margin) in enumerate(reversed(outcomes[-REMEMBERED:])):
        lead = min(max(margin, -_LARGEST_MARGIN), _LARGEST_MARGIN) / CARDS_A_STEP
        total += _FADING**age * (strength + lead)
        weights += _FADING**age
    return min(max(total / weights if weights else start, WEAKEST), STRONGEST)


def adapted_skill(outcomes: Sequence[Outcome], start: float = 0.0) -> Skill:
    return skill_at(adapted_strength(outcomes, start))
