"""Finds a strike in what is left of a room's sound once the reading is taken out."""

from typing import NamedTuple

import numpy as np
from numpy.fft import rfft
from numpy.lib.stride_tricks import sliding_window_view

from karuta_trainer.sound.strikes.signals import (
    ANALYSIS_RATE,
    TINY,
    Array,
    block_power,
    count,
    moving_mean,
    voice_power,
)
from karuta_trainer.sound.voice import Samples

_FRAME, _HOP = 256, 64
_BAND_EDGES = np.array([1, 3, 5, 8, 13, 21, 33, 50, 74, 100, 124])  # In bins of 62.5 Hz.
# How far a band must rise above what is expected. Noise in a narrow band swings more by chance.
_MARGINS = 2.6 + 17 / np.diff(_BAND_EDGES) ** 0.85
# Codecs and distortion swing more still, so a turn's own swings may raise the margins.
_USUAL_SHARE, _OVER_USUAL = 0.97, 3
# The fainter a strike is against the voice's power, the more times over it must clear the margins.
_LOUD = 10 ** (-19 / 10)
_CLEAR = (3, 10 ** (-30 / 10)), (8, 10 ** (-38 / 10))
# The voice's own pitch, 190 to 810 Hz, is left behind where its note changes. A strike that lies
# there alone must be a loud one.
_OFF_PITCH = np.array([0, *range(4, len(_BAND_EDGES) - 1)])
_OUTDONE = 10 ** (-20 / 10)  # Of the turn's loudest strike: a rustle before it is not the strike.
# A slap too faint for any one band lifts them all: by these decibels on average, no band counting
# for more than the second figure, and by more where the turn's other moments rise too.
_BROAD_RISE, _MOST_FROM_A_BAND, _OVER_USUAL_RISE = 2.2, 8, 2.5
_FAINTEST = 10 ** (-39 / 10)
_SMEARED = 1e-3
_MOST_LEAKED = 10
_PEAK_WITHIN = count(0.08) // _HOP


class Rough(NamedTuple):
    """A second at which a strike is under way. A `faint` one stood out in no single band."""

    second: float
    faint: bool


def first_strike(rest: Samples, echo: Samples, start: float, end: float) -> Rough | None:
    """The first between the seconds `start` and `end`."""
    left, voice = _band_powers(rest), _band_powers(echo)
    before = moving_mean(left, -28, -8)
    expected = np.maximum(before, _leakage(left, voice, _crests(echo)))
    left = np.minimum(left, 3 * _band_powers(rest + echo))  # No strike outdoes the room's sound.
    swings = np.quantile(left / expected, _USUAL_SHARE, axis=0)
    allowed = expected * np.clip(_OVER_USUAL * swings, _MARGINS, 3 * _MARGINS)
    power = voice_power(echo)
    excess = np.maximum(left - allowed, 0).sum(axis=1)
    clear = [
        np.maximum(left - by * allowed, 0)[:, _OFF_PITCH].sum(axis=1) > least * power
        for by, least in _CLEAR
    ]
    excess *= np.any([excess > _LOUD * power, *clear], axis=0)
    times = (np.arange(len(excess)) * _HOP + _FRAME / 2) / ANALYSIS_RATE
    excess[(times < start) | (times > end)] = 0
    if faint := not excess.any():
        excess = _broad_excess(left, expected, _FAINTEST * power)
        excess[(times < start) | (times > end)] = 0
    enough = _OUTDONE * excess.max()
    if not excess.max() > enough:
        return None
    first = int(np.argmax(excess > enough))
    rising = excess[first : first + _PEAK_WITHIN]
    return Rough(float(times[first + int(np.argmax(rising >= rising.max() / 30))]), faint)


def likeness(one: Samples, other: Samples) -> float:
    """Up to 1: how alike two sounds of one length are in the rise and fall of their bands."""
    shapes = [np.log(_band_powers(s) + 1e-3 * voice_power(s) + TINY) for s in (one, other)]
    first, second = ((shape - shape.mean(axis=0)).ravel() for shape in shapes)
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + TINY))


def _broad_excess(left: Array, expected: Array, least: float) -> Array:
    decibels = np.minimum(10 * np.log10(np.maximum(left / expected, 1)), _MOST_FROM_A_BAND)
    rise = np.average(decibels, axis=1, weights=np.diff(_BAND_EDGES))
    needed = _BROAD_RISE + _OVER_USUAL_RISE * np.quantile(rise, _USUAL_SHARE)
    excess = np.maximum(left - expected, 0)[:, _OFF_PITCH].sum(axis=1)
    return np.asarray(excess * ((rise > needed) & (excess > least)))


def _band_powers(samples: Samples) -> Array:
    window = np.hanning(_FRAME).astype(np.float32)
    spectra = rfft(sliding_window_view(samples, _FRAME)[::_HOP] * window)
    powers = (spectra.real**2 + spectra.imag**2) * (2 / _FRAME / float(window @ window))
    return moving_mean(np.add.reduceat(powers, _BAND_EDGES, axis=1)[:, :-1], -1, 2)


def _crests(echo: Samples) -> Array:
    """For each frame, how far the voice reaches into the levels at which a microphone clips."""
    over = np.maximum(np.abs(echo) - 0.75 * np.abs(echo).max(), 0)
    return moving_mean(block_power(over, _HOP), -1, 5)[: (len(echo) - _FRAME) // _HOP + 1, None]


def _leakage(left: Array, voice: Array, crests: Array) -> Array:
    """What is left without any strike: the room's noise, and the voice's share that got through.

    Some of a band's voice stays in that band; distortion spreads the loud moments over them all.
    """
    noise = np.quantile(left, 0.3, axis=0) * 1.3
    nearby = np.maximum(voice, moving_mean(voice, -3, 3))
    leaks = [noise + TINY + _SMEARED * np.maximum(nearby, 2 * moving_mean(voice, -50, 25))]
    for cause, part in ((nearby, 8), (nearby.sum(axis=1, keepdims=True), 8), (crests, 40)):
        causes = np.broadcast_to(cause, left.shape)
        loudest = np.argpartition(causes, -len(left) // part, axis=0)[-len(left) // part :]
        shares = np.take_along_axis((left - noise) / (causes + TINY), loudest, axis=0)
        leaks.append(noise + np.quantile(shares, 0.6, axis=0).clip(0, _MOST_LEAKED) * causes)
    return np.asarray(np.max(leaks, axis=0))
