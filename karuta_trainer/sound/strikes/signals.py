"""The rate at which strikes are analysed, and the array work that the steps share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from karuta_trainer.sound.voice import Samples

Array: TypeAlias = NDArray[Any]

ANALYSIS_RATE = 16_000
TINY = 1e-20


def count(seconds: float) -> int:
    return round(seconds * ANALYSIS_RATE)


def fft_size(least: int) -> int:
    """A length of at least `least` whose transform is quick."""
    return min(odd << (max(least - 1, 1) // odd).bit_length() for odd in (1, 3, 5, 9, 15))


def cut(samples: Array, start: int, length: int) -> Samples:
    """`length` samples from `start`, with silence where there are none."""
    piece = np.zeros(length, np.float32)
    first, last = max(start, 0), min(start + length, len(samples))
    if first < last:
        piece[first - start : last - start] = samples[first:last]
    return piece


def moving_mean(values: Array, first: int, last: int) -> Array:
    """Along the first axis, the mean from `first` to `last` places on; the ends are repeated."""
    reach = max(abs(first), abs(last)) + 1
    padded = np.pad(values, [(reach, reach)] + [(0, 0)] * (values.ndim - 1), mode="edge")
    sums = np.cumsum(padded, axis=0, dtype=np.float64)
    spans = sums[reach + last :][: len(values)] - sums[reach + first - 1 :][: len(values)]
    return np.asarray(np.maximum(spans, 0) / (last - first + 1))


def block_power(samples: Samples, size: int) -> Array:
    blocks = samples[: len(samples) // size * size].reshape(-1, size)
    return np.asarray(np.einsum("ij,ij->i", blocks, blocks) / size)


def voice_power(samples: Samples) -> float:
    """The power of a voice while it sounds, its silences left out."""
    powers = block_power(samples, count(0.05))
    return float(powers[powers >= np.quantile(powers, 0.9) / 30].mean())
