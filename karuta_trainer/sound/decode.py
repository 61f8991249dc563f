"""Turns a voice's sound file into mono samples at the one rate that the program plays."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from karuta_trainer.reasons import KarutaError
from karuta_trainer.sound.voice import LONGEST_FILE, RATE, Samples


def decode(path: Path) -> Samples:
    with _opened(path) as file:
        frames = file.read(dtype="float32", always_2d=True)
        return resample(frames.mean(axis=1), file.samplerate, RATE)


def duration(path: Path) -> float:
    """In seconds, without decoding."""
    with _opened(path) as file:
        return float(file.frames / file.samplerate)


def resample(samples: Samples, rate: float, to_rate: float) -> Samples:
    """Change the rate without moving any sound in time."""
    if rate == to_rate:
        return samples
    return np.asarray(soxr.resample(samples, rate, to_rate), dtype=np.float32)


def faded(samples: Samples, rise: float, fall: float) -> Samples:
    """A copy that fades in and out over these many seconds."""
    samples = samples.copy()
    for end, seconds in ((samples, rise), (samples[::-1], fall)):
        count = min(len(samples), round(seconds * RATE))
        end[:count] *= np.linspace(0, 1, count, dtype=np.float32)
    return samples


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with soundfile.SoundFile(path) as file:
            if file.frames > LONGEST_FILE * file.samplerate:  # As a cut-off Ogg file claims to be.
                raise ValueError("too long")
            yield file
    except (OSError, ValueError, soundfile.SoundFileError) as error:
        raise KarutaError("sound.file_unreadable", path=path) from error
