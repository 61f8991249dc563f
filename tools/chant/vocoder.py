"""Sounds sung envelopes with the WORLD vocoder."""

import numpy as np
import pyworld  # type: ignore[import-not-found]

from tools.chant.diction import SungMora
from tools.chant.envelope import FREQUENCIES, SAMPLE_RATE, Floats
from tools.chant.phonemes import BUZZED, FRAMES_PER_SECOND, VOICELESS

FRAME_SAMPLES = SAMPLE_RATE // FRAMES_PER_SECOND

_BANDS = (0, 3000, 6000, 12_000)
_CLEAR = 10 ** (np.interp(FREQUENCIES, _BANDS, (-60, -25, -10, -2)) / 20)
_BUZZING = 10 ** (np.interp(FREQUENCIES, _BANDS, (-40, -3, -1, -1)) / 20)
_VOICE_LINGERS = 2  # frames into a voiceless consonant, while the vowel before it dies away
_VOICED_ATTACK = 3  # frames
_RUN_UP = 4  # frames, so that the vocoder is already sounding at the first mark


def vocode(sung: list[SungMora], pitch: Floats, fade_seconds: float) -> Floats:
    """Samples from the first mora's start to the end of the last."""
    envelopes = np.vstack([frames for part in sung for frames in (part.consonant, part.vowel)])
    pitch = pitch.copy()
    noise = np.tile(_CLEAR, (len(pitch), 1))
    start = 0
    for part in sung:
        vowel_start = start + len(part.consonant)
        if part.mora.consonant in VOICELESS:
            pitch[start + _VOICE_LINGERS if start else 0 : vowel_start] = 0
        elif part.mora.consonant in BUZZED:
            noise[start:vowel_start] = _BUZZING
        start = vowel_start + len(part.vowel)
    frames = np.clip(np.arange(-_RUN_UP, len(pitch) + 1), 0, len(pitch) - 1)
    power = 10 ** (envelopes[frames] / 10)
    samples: Floats = pyworld.synthesize(
        pitch[frames], power, noise[frames], SAMPLE_RATE, 1000 / FRAMES_PER_SECOND
    )[_RUN_UP * FRAME_SAMPLES :][: len(pitch) * FRAME_SAMPLES]
    attack = FRAME_SAMPLES * (1 if sung[0].mora.consonant in VOICELESS else _VOICED_ATTACK)
    samples[:attack] *= np.linspace(0, 1, attack)
    fade = round(fade_seconds * SAMPLE_RATE)
    samples[-fade:] *= np.cos(np.linspace(0, np.pi / 2, fade))
    return samples
