"""Simulated histories, shared between tests because they are what takes the time."""

from dataclasses import replace
from functools import cache

from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.simulation import simulate
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide
from karuta_trainer.rules.events import Played
from karuta_trainer.rules.kimariji import kimariji
from karuta_trainer.rules.match import replay
from karuta_trainer.rules.poems import ALL_CARDS

POEMS = load_poems()
CARD = {kimariji(POEMS, number): number for number in ALL_CARDS}
B = LEVELS["B"]


@cache
def history(skill=B, matches=10, opponent=B, seed=1):
    return tuple(simulate(POEMS, PerSide(skill, opponent), matches, seed))


def rewritten(match, change):
    """The match with each reading passed through `change`."""
    log = [change(event) if isinstance(event, Played) else event for event in match.log]
    return replay(POEMS, match.deal, log)


def marked(match, **marks):
    return rewritten(match, lambda played: replace(played, **marks))


def made_with(match, kind):
    def change(played):
        swings = tuple(replace(swing, kind=kind) for swing in played.swings.a)
        return replace(played, swings=PerSide(swings, played.swings.b))

    return rewritten(match, change)
