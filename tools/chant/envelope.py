"""Arithmetic on spectral envelopes: arrays of decibels by frame and frequency."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SAMPLE_RATE = 24_000
FREQUENCIES = np.linspace(0, SAMPLE_RATE / 2, 513)


def level(envelopes: Floats) -> Floats:
    """The power of each frame, in decibels."""
    decibels: Floats = 10 * np.log10(np.mean(10 ** (envelopes / 10), axis=-1))
    return decibels


def at_level(envelopes: Floats, decibels: Floats | float) -> Floats:
    return envelopes + (decibels - level(envelopes))[..., None]


def capped(envelopes: Floats, ceiling: float) -> Floats:
    return envelopes - np.maximum(level(envelopes) - ceiling, 0)[:, None]


def frames_at(envelopes: Floats, positions: Floats) -> Floats:
    """The envelopes at fractional frame numbers."""
    below = positions.astype(int)
    above = np.minimum(below + 1, len(envelopes) - 1)
    return blend(envelopes[below], envelopes[above], positions - below)


def stretched(envelopes: Floats, length: int) -> Floats:
    return frames_at(envelopes, np.linspace(0, len(envelopes) - 1, length))


def blend(first: Floats, second: Floats, share_of_second: Floats) -> Floats:
    return first + (second - first) * share_of_second[:, None]


def ease(progress: Floats) -> Floats:
    """A smooth step from 0 to 1."""
    step: Floats = (1 - np.cos(np.pi * np.clip(progress, 0, 1))) / 2
    return step
