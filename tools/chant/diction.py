"""A reader's diction: sounds that the speaking voice slurs are made distinct."""

from dataclasses import dataclass, replace

import numpy as np

from tools.chant.envelope import (
    FREQUENCIES,
    Floats,
    at_level,
    blend,
    capped,
    ease,
    level,
    stretched,
)
from tools.chant.phonemes import BUZZED, VOWEL_FRAMES, Mora, to_frames

STEADY = (10, 13)  # the frames of a spoken vowel that neither neighbour colours much

_VOWEL_DB = {"a": -19.0, "o": -19.5, "e": -20.0, "i": -22.0, "u": -22.0, "N": -24.0}
_LOUDEST_CONSONANT_DB = -24.0
_NOISE_DB = {
    "s": -32.0, "sh": -28.0, "ts": -30.0, "ch": -28.0, "h": -36.0, "f": -38.0,
    "k": -34.0, "ky": -33.0, "t": -36.0,
}  # fmt: skip
# The audible part of a verse's first consonant. A longer ts turns つ into す.
_FIRST_MS = {
    "k": 55, "ky": 65, "t": 30, "ts": 45, "ch": 40, "m": 50, "n": 45, "y": 50, "s": 90, "sh": 90,
    "h": 65, "f": 65, "w": 60,
}  # fmt: skip
_VOICE_BAR = np.interp(FREQUENCIES, (0, 300, 600, 1200, 12_000), (0, 0, -20, -60, -80))
_VOICE_BAR_DB = -32.0
_BUZZ_LIFT = np.interp(FREQUENCIES, (1500, 3000), (0, 1))
_BUZZ_DB = -32.0
_W_NARROWING = 0.5
_W_SOFTER_DB = 5.0
_W_MUFFLING_DB = 25.0
_W_CLOSING_FRAMES = 9
_W_OPENING_FRAMES = 14
_REPEAT_DIP_DB = 20.0


@dataclass(frozen=True)
class SungMora:
    """Envelopes in decibels, by frame and frequency."""

    mora: Mora
    consonant: Floats
    vowel: Floats


def enunciate(spoken: list[SungMora]) -> list[SungMora]:
    parts = levelled([with_attack(spoken[0]), *spoken[1:]])
    for index, part in enumerate(parts):
        before = parts[index - 1] if index else None
        if part.mora.consonant in _NOISE_DB:
            parts[index] = _with_clear_noise(part)
        elif part.mora.consonant in BUZZED:
            parts[index] = _with_buzz(part)
        elif part.mora.consonant == "w":
            parts[index] = _with_glide(part, before)
        elif before and part.mora == Mora("", before.mora.vowel):
            parts[index] = _repeated(part)
    return parts


def with_attack(first: SungMora) -> SungMora:
    """Without the silence that the model hides in a first phoneme, so the sound starts on time."""
    if not first.mora.consonant:
        levels = level(first.vowel)
        audible = first.vowel[int(np.argmax(levels > levels.max() - 12)) :]
        return replace(first, vowel=stretched(audible, VOWEL_FRAMES))
    levels = level(first.consonant)
    audible = first.consonant[int(np.argmax(levels > np.sort(levels)[-3] - 15)) :]
    milliseconds = _FIRST_MS.get(first.mora.consonant)
    length = to_frames(milliseconds / 1000) if milliseconds else len(first.consonant)
    return replace(first, consonant=stretched(audible, length))


def levelled(parts: list[SungMora]) -> list[SungMora]:
    """Speech fades along a sentence, and a chant does not: every vowel gets its fixed level."""
    evened = []
    last_gain = None
    for part in parts:
        target = _VOWEL_DB[part.mora.vowel]
        gain = target - level(part.vowel[: STEADY[1] + 1]).max()
        approach = np.linspace(gain if last_gain is None else last_gain, gain, len(part.consonant))
        steady = np.arange(STEADY[0], STEADY[1] + 1)
        lift = np.interp(
            np.arange(VOWEL_FRAMES),
            (0, *steady, VOWEL_FRAMES),
            (gain, *(target - level(part.vowel[steady])), gain),
        )
        consonant = capped(part.consonant + approach[:, None], _LOUDEST_CONSONANT_DB)
        evened.append(SungMora(part.mora, consonant, capped(part.vowel + lift[:, None], target)))
        last_gain = gain
    return evened


def _with_clear_noise(part: SungMora) -> SungMora:
    """Every burst and hiss of one kind is equally strong, wherever it stands."""
    target = _NOISE_DB[part.mora.consonant]
    # The last frames already belong to the vowel.
    noise = level(part.consonant[len(part.consonant) // 3 : -2]).max()
    gain = min(target - noise, 15)
    return replace(part, consonant=capped(part.consonant + gain, target + 2))


def _with_buzz(part: SungMora) -> SungMora:
    """ざ and じ keep both voice and friction; without the one they are ち, without the other だ."""
    hiss = level(part.consonant[:-2] - 60 * (1 - _BUZZ_LIFT)).max()
    lifted = part.consonant + np.clip(_BUZZ_DB - hiss, -12, 12) * _BUZZ_LIFT
    return replace(part, consonant=np.maximum(lifted, at_level(_VOICE_BAR, _VOICE_BAR_DB)))


def _with_glide(part: SungMora, before: SungMora | None) -> SungMora:
    """わ as lips that round on one vowel and open on the next. The model's w is a hum, like m."""
    length = len(part.consonant)
    frames = np.arange(length + STEADY[0])
    closing = ease(frames / _W_CLOSING_FRAMES) if before else 1.0
    rounding = closing * ease((length - frames) / _W_OPENING_FRAMES + 0.5)
    source = before.vowel[STEADY[1]] if before else part.vowel[STEADY[0]]
    vowels = blend(source, part.vowel[STEADY[0]], ease(frames / length))
    glide = np.array([_rounded(*frame) for frame in zip(vowels, rounding, strict=True)])
    loudness = np.linspace(level(source), level(part.vowel[STEADY[0]]), len(frames))
    glide = at_level(glide, loudness - _W_SOFTER_DB * rounding)
    return SungMora(part.mora, glide[:length], np.vstack([glide[length:], part.vowel[STEADY[0] :]]))


def _rounded(vowel: Floats, amount: float) -> Floats:
    """Rounded lips pull the first two formants down and muffle the rest."""
    lowered = (0, 2300 * (1 - _W_NARROWING * amount), 3500, 12_000)
    source = np.interp(FREQUENCIES, lowered, (0, 2300, 3500, 12_000))
    muffling = np.interp(FREQUENCIES, (500, 2000), (0, _W_MUFFLING_DB * amount))
    rounded: Floats = np.interp(source, FREQUENCIES, vowel) - muffling
    return rounded


def _repeated(part: SungMora) -> SungMora:
    """The second お of おお gets a pulse of its own, or nothing would tell when it comes."""
    frames = np.arange(VOWEL_FRAMES)
    dip = _REPEAT_DIP_DB * (ease(frames / 4) - ease((frames - 4) / (STEADY[0] - 4)))
    return replace(part, vowel=part.vowel - dip[:, None])
