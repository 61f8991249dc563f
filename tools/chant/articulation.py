"""Stretches spoken morae to the lengths of the score."""

from dataclasses import replace

import numpy as np

from tools.chant.diction import STEADY, SungMora, enunciate
from tools.chant.envelope import Floats, frames_at
from tools.chant.hts import speak
from tools.chant.phonemes import VOWEL_FRAMES
from tools.chant.score import Score
from tools.chant.singer import Singer


def articulate(score: Score, singer: Singer, forks: frozenset[int]) -> list[SungMora]:
    """`forks` are the morae at which another poem, the same until then, goes its own way."""
    envelopes = speak(singer.htsvoice, score.phrases, singer.formant_scale)
    ends = np.cumsum([mora.consonant_frames + VOWEL_FRAMES for mora in score.morae])
    spoken = [
        SungMora(mora, *np.split(frames, [mora.consonant_frames]))
        for mora, frames in zip(score.morae, np.split(envelopes, ends[:-1]), strict=True)
    ]
    sung = []
    for index, (part, length) in enumerate(zip(enunciate(spoken), score.lengths, strict=True)):
        after = index + 1
        stays = after in forks or after == len(spoken) or score.morae[after].consonant == "w"
        sung.append(replace(part, vowel=sustain(part.vowel, length - len(part.consonant), stays)))
    return sung


def sustain(vowel: Floats, length: int, stays: bool) -> Floats:
    """Stretch only the steady part. A vowel that `stays` never moves toward the next sound."""
    early, late = STEADY
    last = late if stays else len(vowel) - 1
    if length <= last + 1:
        # A short vowel gives up its decay first, since its core is what names it.
        core = min(late, length * 2 // 3)
        knots = np.interp(np.arange(length), (0, core, length - 1), (0, late, last))
        return frames_at(vowel, knots)
    times = (0, early, length - 1 - (last - late), length - 1)
    return frames_at(vowel, np.interp(np.arange(length), times, (0, early, late, last)))
