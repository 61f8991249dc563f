import numpy as np
import pytest

from karuta_trainer.sound.strikes.detect import first_strike
from karuta_trainer.sound.strikes.signals import ANALYSIS_RATE, count


@pytest.mark.parametrize(
    ("hertz", "decibels", "struck"), [(400, -22, False), (400, -10, True), (2500, -22, True)]
)
def test_a_faint_sound_at_the_voices_pitch_is_its_remains(hertz, decibels, struck):
    time = np.arange(count(6)) / ANALYSIS_RATE
    echo = np.sqrt(2) * np.sin(2 * np.pi * 650 * time) * (time < 2.5)
    blip = np.sqrt(2) * np.sin(2 * np.pi * hertz * time) * np.exp(-(((time - 3) / 0.02) ** 2))
    rest = np.random.default_rng(0).normal(0, 0.01, len(time)) + blip * 10 ** (decibels / 20)
    found = first_strike(rest.astype(np.float32), echo.astype(np.float32), 2.8, 5)
    assert (found is not None) == struck
