"""Finds a verse's first sound more finely than whole frames can."""

import numpy as np

from karuta_trainer.sound.align.features import FRAME, TICKS_PER_FRAME, Features

_TICK = FRAME / TICKS_PER_FRAME
_BEFORE, _AFTER = 16, 12  # ticks that are searched around the rough mark
_BACKGROUND = 40  # ticks before those, which may hold a breath
_AUDIBLE_DB = -50.0  # in one band, against the voice's level
_RISE = 1.7  # standard deviations of the background
_LATEST = 0.005  # The frames hear a faint sound better than the ticks do, so they are seldom early.


def first_sound(features: Features, rough: float) -> float:
    """Where some band rises out of what came before and stays there; else `rough` stands."""
    centre = round(rough / _TICK)
    first = max(centre - _BEFORE, 0)
    floor = features.voice_level + _AUDIBLE_DB
    levels = np.maximum(features.envelope[: centre + _AFTER].astype(np.float32), floor)
    before = levels[max(first - _BACKGROUND, 0) : first]
    if len(before) < TICKS_PER_FRAME:
        before = np.full((1, levels.shape[1]), floor)
    rises = (levels[first:] - np.median(before, axis=0)) / np.maximum(before.std(axis=0), 1)
    excess = np.clip(rises.max(axis=1) - _RISE, -1.5, 1.5)
    from_here_on = np.cumsum(excess[::-1])[::-1]
    if from_here_on.max(initial=0) < 3 or from_here_on.argmax() == 0:
        return rough
    return min((first + int(from_here_on.argmax())) * _TICK, rough + _LATEST)
