"""The level check: whether a microphone hears anything, and whether it hears too much."""

from enum import Enum, auto
from math import log10

from karuta_trainer.sound.microphone import CLIPPING, SILENT

_SILENT_AFTER = 3.0
_LOUD_ENOUGH = 0.02
_CLIPS_AFTER = 0.6  # A strike may clip for a moment and still be timed; the voice should not.
_CLIPPING_SHOWN = 4.0
_METER_DECIBELS = 60


class Level(Enum):
    WAITING = auto()
    SILENT = auto()
    GOOD = auto()
    TOO_LOUD = auto()


class LevelCheck:
    def __init__(self, now: float) -> None:
        self._alive_at = self._unclipped_at = now
        self._clipped_until = now
        self._proven = False

    def update(self, peak: float, now: float) -> Level:
        self._proven = self._proven or peak >= _LOUD_ENOUGH
        if peak >= SILENT:
            self._alive_at = now
        if peak < CLIPPING:
            self._unclipped_at = now
        elif now - self._unclipped_at >= _CLIPS_AFTER:
            self._clipped_until = now + _CLIPPING_SHOWN
        if now < self._clipped_until:
            return Level.TOO_LOUD
        if self._proven:  # Some microphones give pure silence between sounds.
            return Level.GOOD
        return Level.SILENT if now - self._alive_at >= _SILENT_AFTER else Level.WAITING


def meter_percent(peak: float) -> int:
    decibels = 20 * log10(max(peak, 1e-9))
    return round(100 * min(max(1 + decibels / _METER_DECIBELS, 0), 1))
