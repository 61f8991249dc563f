"""Turns spoken envelopes into sung ones: even in loudness, and stretched to the score."""

from dataclasses import dataclass

import numpy as np

from tools.chant.hts import Floats, speak
from tools.chant.phonemes import FRICATIVES, VOICELESS, VOWEL_FRAMES, Mora, to_frames
from tools.chant.score import Score
from tools.chant.singer import Singer

_STEADY = (11, 14)  # the frames of a spoken vowel that neither neighbour colours much
_VOWEL_DB = {"a": -22.0, "o": -22.5, "e": -23.0, "i": -25.0, "u": -25.0, "N": -27.0}
_VOICELESS_LIFT_DB = 4.0
_LOUDEST_CONSONANT_DB = -27.0
_FIRST_TS_FRAMES = to_frames(0.04)  # any longer, and つ sounds like す


@dataclass(frozen=True)
class SungMora:
    """Envelopes in decibels, by frame and frequency."""

    mora: Mora
    consonant: Floats
    vowel: Floats


def articulate(score: Score, singer: Singer, forks: frozenset[int]) -> list[SungMora]:
    """`forks` are the morae at which another poem, the same until then, goes its own way."""
    spoken = _levelled(speak(singer.htsvoice, score.phrases, singer.formant_scale), score.morae)
    spoken[0] = _attack(spoken[0])
    sung = []
    for index, (part, length) in enumerate(zip(spoken, score.lengths, strict=True)):
        stays = index + 1 in forks or index + 1 == len(spoken)
        vowel = _sustain(part.vowel, length - len(part.consonant), stays)
        sung.append(SungMora(part.mora, part.consonant, vowel))
    return sung


def level(envelopes: Floats) -> Floats:
    """The power of each frame, in decibels."""
    decibels: Floats = 10 * np.log10(np.mean(10 ** (envelopes / 10), axis=-1))
    return decibels


def _levelled(envelopes: Floats, morae: tuple[Mora, ...]) -> list[SungMora]:
    """Speech fades along a sentence, and a chant does not: every vowel gets its fixed level."""
    ends = np.cumsum([mora.consonant_frames + VOWEL_FRAMES for mora in morae])
    centres = ends - VOWEL_FRAMES + sum(_STEADY) // 2
    gains = np.array([_VOWEL_DB[mora.vowel] for mora in morae]) - level(envelopes[centres])
    envelopes = envelopes + np.interp(np.arange(len(envelopes)), centres, gains)[:, None]
    parts = []
    for mora, frames in zip(morae, np.split(envelopes, ends[:-1]), strict=True):
        consonant, vowel = np.split(frames, [mora.consonant_frames])
        if mora.consonant in VOICELESS:
            lift = np.clip(np.arange(len(consonant)) / 4, 0, 1) * _VOICELESS_LIFT_DB
            consonant = consonant + lift[:, None]
        vowel = _capped(vowel, _VOWEL_DB[mora.vowel])
        parts.append(SungMora(mora, _capped(consonant, _LOUDEST_CONSONANT_DB), vowel))
    return parts


def _capped(envelopes: Floats, ceiling: float) -> Floats:
    return envelopes - np.maximum(level(envelopes) - ceiling, 0)[:, None]


def _attack(first: SungMora) -> SungMora:
    """Without the silence that the model hides in a first phoneme, so the sound starts on time."""
    mora, target = first.mora, _VOWEL_DB[first.mora.vowel]
    if not mora.consonant:
        start = min(int(np.argmax(level(first.vowel) > target - 12)), _STEADY[0] - 2)
        rise = _resample(first.vowel, np.linspace(start, _STEADY[0], _STEADY[0], endpoint=False))
        return SungMora(mora, first.consonant, np.vstack([rise, first.vowel[_STEADY[0] :]]))
    levels = level(first.consonant)
    consonant = first.consonant[int(np.argmax(levels >= min(target - 30, levels.max() - 6))) :]
    if mora.consonant in FRICATIVES:
        consonant = _resample(consonant, np.linspace(0, len(consonant) - 1, mora.consonant_frames))
    elif mora.consonant == "ts":
        consonant = consonant[-_FIRST_TS_FRAMES:]
    return SungMora(mora, consonant, first.vowel)


def _sustain(vowel: Floats, length: int, stays: bool) -> Floats:
    """Stretch only the steady part. A vowel that `stays` never moves toward the next sound."""
    early, late = _STEADY
    last = late if stays else len(vowel) - 1
    if length <= last + 1:
        return _resample(vowel, np.linspace(0, last, length))
    knots = (0, early, length - 1 - (last - late), length - 1)
    return _resample(vowel, np.interp(np.arange(length), knots, (0, early, late, last)))


def _resample(envelopes: Floats, positions: Floats) -> Floats:
    below = positions.astype(int)
    above = np.minimum(below + 1, len(envelopes) - 1)
    share = (positions - below)[:, None]
    blended: Floats = envelopes[below] * (1 - share) + envelopes[above] * share
    return blended
