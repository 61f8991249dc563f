"""Who sings, and the melody they sing."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tools.chant.envelope import Floats, ease
from tools.chant.phonemes import FRAMES_PER_SECOND, to_frames
from tools.chant.score import HOLD_FRAMES, Score

_FALL_FRAMES = to_frames(0.04)
_RISE_FRAMES = to_frames(0.1)
_VIBRATO_DELAY = to_frames(0.15)
_VIBRATO_SWELL = to_frames(0.2)


@dataclass(frozen=True)
class Singer:
    """`formant_scale` under 1 lengthens the vocal tract, and over 1 shortens it."""

    htsvoice: Path
    note_hz: float = 262.0
    dip_semitones: float = 8.0
    vibrato_hz: float = 6.0
    vibrato_semitones: float = 0.5
    formant_scale: float = 1.0


def melody(score: Score, singer: Singer) -> Floats:
    """Hertz by frame: one level note, a low first mora in each phrase, and vibrato on holds."""
    starts = score.starts
    frames = np.arange(starts[-1])
    semitones = np.zeros(len(frames))
    for dip in score.dips:
        fallen = ease((frames - starts[dip]) / _FALL_FRAMES + 0.5) if dip else 1.0
        risen = ease((frames - starts[dip + 1]) / _RISE_FRAMES)
        semitones -= singer.dip_semitones * (fallen - risen)
    for start, length in zip(starts, score.lengths, strict=False):
        if length >= HOLD_FRAMES:
            since = frames - start - _VIBRATO_DELAY
            depth = ease(since / _VIBRATO_SWELL) * ease((start + length - frames) / _RISE_FRAMES)
            wave = np.sin(2 * np.pi * singer.vibrato_hz * since / FRAMES_PER_SECOND)
            semitones += singer.vibrato_semitones * depth * wave
    return singer.note_hz * np.exp2(semitones / 12)
