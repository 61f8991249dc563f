"""Turns a voice's sound file into mono samples at the one rate that the program plays."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from karuta_trainer.reasons import KarutaError
from karuta_trainer.sound.voice import RATE, Samples


def decode(path: Path) -> Samples:
    try:
        frames, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except (OSError, ValueError, soundfile.SoundFileError) as error:
        raise KarutaError("sound.file_unreadable", path=path) from error
    return resample(frames.mean(axis=1), rate, RATE)


def resample(samples: Samples, rate: float, to_rate: float) -> Samples:
    """Change the rate without moving any sound in time."""
    if rate == to_rate:
        return samples
    return np.asarray(soxr.resample(samples, rate, to_rate), dtype=np.float32)
