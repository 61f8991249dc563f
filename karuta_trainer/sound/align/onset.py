"""Finds a verse's first sound more finely than whole frames can."""

import numpy as np

from karuta_trainer.sound.align.features import FRAME, TICKS_PER_FRAME, Features

_TICK = FRAME / TICKS_PER_FRAME
_REACH = 12  # ticks either side of the rough mark
_BACKGROUND = 24  # ticks before those, which may hold a breath
_AUDIBLE_DB = -50.0  # in one band, against the voice's level
_RISE_DB = 6.0
_WINDOW_LEAD = 0.002  # by which a window hears a sound before its centre gets there


def first_sound(features: Features, rough: float) -> float:
    """Where some band rises out of what came before and stays there; else `rough` stands."""
    centre = round(rough / _TICK)
    first = max(centre - _REACH, 0)
    floor = features.voice_level + _AUDIBLE_DB
    levels = np.maximum(features.envelope[: centre + _REACH].astype(np.float32), floor)
    before = levels[max(first - _BACKGROUND, 0) : first]
    background = np.percentile(before, 70, axis=0) if len(before) else floor
    excess = np.clip((levels[first:] - background).max(axis=1) - _RISE_DB, -4, 4)
    from_here_on = np.cumsum(excess[::-1])[::-1]
    if not len(excess) or from_here_on.max() < 12:
        return rough
    return (first + int(from_here_on.argmax())) * _TICK + _WINDOW_LEAD
