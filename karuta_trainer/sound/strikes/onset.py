"""Times the very start of a strike, whether it comes at once or swells as a sweep does."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.fft import irfft, rfft

from karuta_trainer.sound.strikes.detect import Rough
from karuta_trainer.sound.strikes.signals import (
    ANALYSIS_RATE,
    TINY,
    block_power,
    count,
    cut,
    moving_mean,
)
from karuta_trainer.sound.voice import Samples

_QUIET = count(0.16)
_BEFORE, _AFTER = count(0.06), count(0.05)
# Only a sudden strike is found when faint, and the voice's remains could pass for its slow rise.
_FAINT_BEFORE = count(0.008)
_ORDER = 24
_STEP = count(0.0005)
_UNSURE = 4e-3  # Of the strike's peak: removing the voice smears about this much of it forward.
_RISES = 0.5, 4, 8, 14, 22, 32, 46, 64, 90  # In steps.
_JUMPS = 0, 0.25  # Of its height, reached at once: a thud starts sharply, then the room swells it.


def onset_near(rest: Samples, rough: Rough) -> float:
    """The second at which the strike began."""
    first = count(rough.second) - _BEFORE
    piece = cut(rest, first - _QUIET, _QUIET + _BEFORE + _AFTER).astype(float)
    quiet = _QUIET + _BEFORE // 2
    flat = np.convolve(piece, _flattening(piece[:quiet]))[: len(piece)]
    sharp = _favouring(flat, quiet, _QUIET + _BEFORE)
    noise = np.mean(sharp[quiet - count(0.06) : quiet] ** 2) + TINY
    power = block_power(sharp[_QUIET:], _STEP)
    unsure = _UNSURE * moving_mean(power, -4, 4).max()
    power = (power + unsure) / (noise + unsure)
    earliest = (_BEFORE - _FAINT_BEFORE) // _STEP if rough.faint else 0
    rises = _RISES[:1] if rough.faint else _RISES
    return (first + _STEP * _likeliest_start(power, earliest, rises)) / ANALYSIS_RATE


def _flattening(background: Samples, order: int = _ORDER) -> Samples:
    """The filter that turns the background into white noise. It looks only at the past."""
    lags = irfft(np.abs(rfft(background * np.hanning(len(background)), 2 * len(background))) ** 2)
    lags[0] = lags[0] * (1 + 1e-5) + TINY
    places = np.arange(order)
    taps = np.linalg.solve(lags[np.abs(places[:, None] - places)], lags[1 : order + 1])
    return np.concatenate([[1], -taps])


def _favouring(flat: Samples, quiet: int, under_way: int) -> Samples:
    """Keeps the frequencies in which the strike stands out, by a filter of minimum phase."""
    size = 256
    frames = np.array([flat[under_way + shift :][:size] for shift in range(-192, 321, 64)])
    strike = np.mean(np.abs(rfft(frames * np.hanning(size))) ** 2, axis=0)
    ratio = moving_mean(strike, -2, 2) / (np.mean(flat[_ORDER:quiet] ** 2) * size * 3 / 8 + TINY)
    gain = np.maximum(1 - 2.5 / (ratio + TINY), 0.003)
    cepstrum = irfft(np.log(gain) / 2)
    cepstrum[1 : size // 2] *= 2
    cepstrum[size // 2 + 1 :] = 0
    return cut(np.convolve(flat, irfft(np.exp(rfft(cepstrum)))[: size // 2]), 0, len(flat))


def _likeliest_start(power: Samples, earliest: int, rises: Sequence[float]) -> int:
    """Fits noise of power 1, then a sound that rises evenly from some step to its first peak."""
    smooth = moving_mean(power, -6, 0)
    under_way = _BEFORE // _STEP
    strong = smooth >= 0.5 * smooth[under_way - 20 :].max()
    end = min(len(power), under_way - 20 + int(np.argmax(strong[under_way - 20 :])) + 6)
    power = power[:end]
    since = np.maximum(np.arange(end) - np.arange(end - 2)[:, None] + 0.5, 0)
    best = np.inf, under_way
    for rise, jump in product(rises, _JUMPS):
        shape = ((since > 0) * jump + (1 - jump) * np.minimum(since / rise, 1)) ** 2
        height = np.maximum(shape @ (power - 1) / shape.sum(axis=1).clip(TINY), TINY)[:, None]
        for _round in range(3):
            trust = shape / (1 + height * shape) ** 2
            height = (trust @ (power - 1) / (trust * shape).sum(axis=1)).clip(TINY)[:, None]
        variance = 1 + height * shape
        cost = (np.log(variance) + power / variance).sum(axis=1)
        cost[: min(earliest, len(cost) - 1)] = np.inf
        best = min(best, (float(cost.min()), int(cost.argmin())))
    return best[1]
