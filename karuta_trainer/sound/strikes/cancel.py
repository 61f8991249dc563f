"""Works out what the microphone would have heard of the reading alone."""

import numpy as np
import soxr
from numpy.fft import irfft, rfft
from numpy.lib.stride_tricks import sliding_window_view

from karuta_trainer.sound.strikes.locate import Placement
from karuta_trainer.sound.strikes.signals import (
    ANALYSIS_RATE,
    TINY,
    Array,
    block_power,
    count,
    cut,
    fft_size,
    moving_mean,
    voice_power,
)
from karuta_trainer.sound.voice import Samples

_AHEAD = count(0.05)  # Taps before the direct sound.
_TAPS = count(1.024)
_HOP = 2 * _TAPS
_STEPS = 6, 4, 4
_WEIGHED_OVER = count(0.008)
_WEAKEST_BAND = 1e-6
_TRUSTED = 0.05  # Of the voice's power. Less would shut out the onsets from which the fit learns.


def echo_of(reading: Samples, room: Samples, placement: Placement) -> Samples:
    """The reading as the speaker and the room changed it, sample for sample with `room`.

    The room's response is fitted by least squares. Each round gives less weight to the moments
    that the last one could not explain, so that the strike is not fitted away with the voice.
    """
    stretched = soxr.resample(reading, ANALYSIS_RATE, ANALYSIS_RATE * (1 + placement.drift))
    played = cut(stretched, _AHEAD - count(placement.start), len(room))
    fit = _Response(played)
    weights = _weights(room, 4 * voice_power(room))
    source = played
    for index, steps in enumerate(_STEPS[:-1]):
        echo = fit.improve(source, room, weights, steps)
        ceiling = _ceiling(echo, room)
        weights = _weights(room - np.clip(echo, -ceiling, ceiling), _TRUSTED * voice_power(echo))
        weights[np.abs(echo) > ceiling] = 0
        if index:
            source = _distorted(played, fit, room, weights)
    echo = fit.improve(source, room, weights, _STEPS[-1])
    ceiling = _ceiling(echo, room)
    return np.asarray(np.clip(echo, -ceiling, ceiling), np.float32)


class _Response:
    """A room's impulse response, improved by preconditioned conjugate gradients."""

    def __init__(self, played: Samples) -> None:
        self._length = len(played)
        self._blocks = -(-len(played) // _HOP)
        size = fft_size(len(played) + _TAPS)
        self._taps = np.zeros(_TAPS, np.float32)
        self._fading = _likely_envelope()
        lags = irfft(np.abs(rfft(played.astype(float), size)) ** 2, size)[:_TAPS]
        lags *= np.linspace(1, 0, _TAPS)
        power = moving_mean(2 * rfft(lags, 2 * _TAPS).real - lags[0], -1, 1)
        self._inverse = (1 / (power + _WEAKEST_BAND * power.max() + TINY)).astype(np.float32)

    def apply(self, *sounds: Samples) -> list[Samples]:
        return [self._filter(self._spectra(sound), self._taps) for sound in sounds]

    def improve(self, source: Samples, room: Samples, weights: Samples, steps: int) -> Samples:
        """Returns the echo of `source` by the improved response."""
        spectra = self._spectra(source)
        mirrored = spectra.conj()
        echo = self._filter(spectra, self._taps)
        direction, previous = np.zeros_like(self._taps), np.inf
        for _step in range(steps):
            slope = self._correlate(mirrored, weights * (room - echo))
            scaled = irfft(rfft(slope * self._fading, 2 * _TAPS) * self._inverse)[:_TAPS]
            scaled *= self._fading
            gain = float(slope @ scaled)
            direction = scaled + gain / (previous + TINY) * direction
            change = self._filter(spectra, direction)
            stride = gain / (float((weights * change) @ change) + TINY)
            self._taps += stride * direction
            echo += stride * change
            previous = gain
        return echo

    def _spectra(self, sound: Samples) -> Array:
        """Of overlapping blocks, which transform several times faster than the whole."""
        padded = cut(sound, -_TAPS, _TAPS + self._blocks * _HOP)
        return rfft(sliding_window_view(padded, _TAPS + _HOP)[::_HOP], norm="ortho")

    def _filter(self, spectra: Array, taps: Samples) -> Samples:
        blocks = irfft(spectra * rfft(taps, _TAPS + _HOP), norm="ortho")
        return np.asarray(blocks[:, _TAPS:].ravel()[: self._length], np.float32)

    def _correlate(self, mirrored: Array, sound: Samples) -> Samples:
        blocks = np.zeros((self._blocks, _TAPS + _HOP), np.float32)
        blocks[:, _TAPS:] = cut(sound, 0, self._blocks * _HOP).reshape(-1, _HOP)
        together = (mirrored * rfft(blocks, norm="ortho")).sum(axis=0)
        return np.asarray(irfft(together, norm="forward")[:_TAPS], np.float32)


def _likely_envelope() -> Samples:
    """Of a room's response. Sharp ends would smear the chant's harmonics and stall the fit."""
    tap = np.arange(_TAPS)
    ends = np.minimum(np.minimum(tap, _TAPS - tap) / _AHEAD, 1)
    return np.asarray(np.sin(np.pi / 2 * ends) ** 2 * np.exp(-1.3 * tap / _TAPS), np.float32)


def _weights(unexplained: Samples, trusted: float) -> Samples:
    power = moving_mean(block_power(unexplained, _WEIGHED_OVER), -2, 2)
    usual = max(trusted, 2 * float(np.median(power))) + TINY
    weights = np.repeat(usual / np.maximum(power, usual), _WEIGHED_OVER)
    return cut(weights, 0, len(unexplained))


def _distorted(played: Samples, fit: _Response, room: Samples, weights: Samples) -> Samples:
    """The reading with the speaker's distortion, and the last of the drift, that fit best."""
    scaled = played / (np.abs(played).max() + TINY)
    square = scaled * scaled
    sliding = np.gradient(played) * np.linspace(-1, 1, len(played), dtype=np.float32)
    shapes = played, sliding, played * scaled, played * np.abs(scaled), played * square
    echoes = np.array(fit.apply(*shapes), float)
    weighted = echoes * weights
    shares = np.linalg.lstsq(weighted @ echoes.T, weighted @ room, rcond=1e-7)[0]
    return np.asarray(shares.astype(np.float32) @ np.array(shapes), np.float32)


def _ceiling(echo: Samples, room: Samples) -> float:
    """The level at which the microphone clipped, or one that nothing reaches."""
    top = float(np.abs(room).max())
    loud = np.abs(echo) > 0.6 * top
    limits = (np.inf, *(top * np.linspace(1, 0.6, 21)).tolist())
    heard, expected = room[loud], echo[loud]
    return min(limits, key=lambda at: float(np.sum((heard - np.clip(expected, -at, at)) ** 2)))
