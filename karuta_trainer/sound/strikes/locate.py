"""Finds where a known reading lies in a room's sound, and how fast the two clocks drift apart."""

from dataclasses import dataclass

import numpy as np
from numpy.fft import irfft, rfft, rfftfreq

from karuta_trainer.sound.strikes.signals import (
    ANALYSIS_RATE,
    TINY,
    Array,
    block_power,
    count,
    cut,
    fft_size,
    moving_mean,
)
from karuta_trainer.sound.voice import Samples

_BAND = 150, 3800
_WHITENED_OVER_HZ = 6
_BLOCK = count(0.75)
_DRIFTS = np.arange(-600, 601, 20) * 1e-6
_FINE_DRIFTS = np.arange(-30, 31, 2) * 1e-6
_NEAR = count(0.032)
_STANDS_OUT = 2.7
_DIRECT_LEAD = count(0.06)
_DIRECT_SHARE = 0.3


@dataclass(frozen=True)
class Placement:
    """Second `t` of the reading reaches the microphone at `start + t * (1 + drift)`."""

    start: float
    drift: float

    def in_room(self, seconds: float) -> float:
        return self.start + seconds * (1 + self.drift)


def whiten(samples: Samples) -> Samples:
    """A chant on one note matches itself at every period; with a flat spectrum, only once."""
    size = fft_size(len(samples) + _BLOCK)
    spectrum = rfft(samples, size)
    hertz = rfftfreq(size, 1 / ANALYSIS_RATE)
    band = slice(*np.searchsorted(hertz, _BAND))
    reach = max(1, round(_WHITENED_OVER_HZ / 2 / hertz[1]))
    power = moving_mean(np.abs(spectrum[band]) ** 2, -reach, reach)
    flat = np.zeros_like(spectrum)
    flat[band] = spectrum[band] / np.sqrt(power + 1e-6 * power.mean() + TINY)
    return np.asarray(irfft(flat, size)[: len(samples)], np.float32)


def best_match(verse: Samples, room: Samples) -> tuple[float, float]:
    """The second of `room` at which `verse` fits best, and by how many deviations it stands out."""
    size = fft_size(len(room) + len(verse))
    match = irfft(rfft(whiten(room), size) * rfft(whiten(verse), size).conj(), size)
    match = np.abs(match[: max(1, len(room) - len(verse) // 2)])
    best = int(match.argmax())
    around = match[max(0, best - ANALYSIS_RATE) : best + ANALYSIS_RATE]
    return best / ANALYSIS_RATE, float(match[best] / np.sqrt(np.mean(around**2) + TINY))


def locate(
    reading: Samples, room: Samples, expected: float, slack: float, verse: tuple[float, float]
) -> Placement | None:
    """Look for the reading's start within `slack` of the room's second `expected`.

    None unless the part of the reading between the seconds `verse` seems to be there.
    """
    reach, origin = count(slack) + _DIRECT_LEAD, count(expected)
    powers = block_power(reading, _BLOCK)
    if not len(powers) or not len(room):
        return None
    starts = np.flatnonzero(powers > powers.max() / 300) * _BLOCK
    middles = starts + _BLOCK / 2
    in_verse = (middles >= count(verse[0])) & (middles <= count(verse[1]))
    if not in_verse.any():
        return None
    matches = _block_matches(whiten(reading), whiten(room), starts, origin - reach, 2 * reach)
    pivot = float(middles[in_verse].mean())
    drift, lag = _strongest_line(matches, middles - pivot)
    shifts = np.round(drift * (middles - pivot)).astype(int)
    near = np.array(
        [
            cut(row, lag + shift - _NEAR, 2 * _NEAR)
            for row, shift in zip(matches, shifts, strict=True)
        ]
    )
    if np.quantile(np.abs(near[in_verse, _NEAR - 2 : _NEAR + 3]).max(axis=1), 0.25) < _STANDS_OUT:
        return None
    drift = _refine_drift(near, shifts, middles - pivot, drift)
    lag = _first_arrival(_sum_along(matches, drift * (middles - pivot)), lag)
    return Placement((origin - reach + lag - drift * pivot) / ANALYSIS_RATE, drift)


def _block_matches(reading: Samples, room: Samples, starts: Array, first: int, lags: int) -> Array:
    """For each block of the reading, its correlation with the room at each lag, in deviations."""
    size = fft_size(_BLOCK + lags)
    blocks = rfft(np.array([reading[start : start + _BLOCK] for start in starts]), size)
    heard = rfft(np.array([cut(room, start + first, _BLOCK + lags) for start in starts]), size)
    matches = irfft(heard * blocks.conj(), size)[:, :lags]
    return np.asarray(matches / np.sqrt(np.mean(matches**2, axis=1, keepdims=True) + TINY))


def _sum_along(matches: Array, shifts: Array) -> Array:
    total = np.zeros(matches.shape[1], np.float32)
    for row, shift in zip(matches, np.round(shifts).astype(int).tolist(), strict=True):
        if shift >= 0:
            total[: len(row) - shift] += row[shift:]
        else:
            total[-shift:] += row[:shift]
    return total


def _strongest_line(matches: Array, times: Array) -> tuple[float, int]:
    """The drift and the lag along which the blocks agree most."""
    best = (-1.0, 0.0, 0)
    for drift in sorted(_DRIFTS.tolist(), key=abs):
        total = np.abs(_sum_along(matches, drift * times))
        lag = int(total.argmax())
        if total[lag] > best[0]:
            best = float(total[lag]), drift, lag
    return best[1:]


def _refine_drift(near: Array, shifts: Array, times: Array, rough: float) -> float:
    """To a fraction of a sample over the whole turn, by the phases of the early echoes too."""
    spectra = rfft(near * np.hanning(near.shape[1]))
    turns = 2j * np.pi * rfftfreq(near.shape[1])
    used = slice(0, len(turns) * 2 * _BAND[1] // ANALYSIS_RATE)

    def agreement(drift: float) -> float:
        turned = spectra[:, used] * np.exp(np.outer(drift * times - shifts, turns[used]))
        return float(np.sum(np.abs(turned.sum(axis=0)) ** 2))

    scores = np.array([agreement(rough + step) for step in _FINE_DRIFTS])
    best = int(np.clip(scores.argmax(), 1, len(scores) - 2))
    before, at, after = scores[best - 1 : best + 2]
    between = np.clip((after - before) / (2 * (2 * at - before - after) + TINY), -1, 1)
    return float(rough + _FINE_DRIFTS[best] + between * (_FINE_DRIFTS[1] - _FINE_DRIFTS[0]))


def _first_arrival(match: Array, strongest: int) -> int:
    """The direct sound, which an echo off a wall may outdo."""
    first = max(0, strongest - _DIRECT_LEAD)
    lead = np.abs(match[first : strongest + 1])
    before = np.abs(match[max(0, first - count(0.1)) : first + 1])
    enough = max(_DIRECT_SHARE * lead[-1], min(2 * before.max(), lead[-1]))
    rise = int(np.argmax(lead >= enough))
    return first + rise + int(lead[rise : rise + count(0.001)].argmax())
