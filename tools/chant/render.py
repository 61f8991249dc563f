"""Sings verses, so that poems with the same opening are one sound until they part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

import numpy as np

from karuta_trainer.rules.kimariji import deciding_length
from karuta_trainer.rules.poems import ALL_CARDS, OPENING, Poems
from tools.chant.articulation import articulate
from tools.chant.diction import SungMora
from tools.chant.envelope import SAMPLE_RATE, Floats, blend
from tools.chant.phonemes import FRAMES_PER_SECOND
from tools.chant.score import Score, lower_score, upper_score
from tools.chant.singer import Singer, melody
from tools.chant.vocoder import FRAME_SAMPLES, vocode

MARGIN_SECONDS = 0.04  # of silence at each end: two whole Opus packets

_INTO_CONSONANT = 4  # frames over which a shared vowel gives way to the poem's own sound
_INTO_VOWEL = 8


@dataclass(frozen=True)
class Verse:
    """Mono samples at `SAMPLE_RATE`, and marks in seconds from the first sample."""

    name: str
    samples: Floats
    morae: tuple[float, ...]
    vowels: tuple[float, ...]
    end: float


@dataclass(frozen=True)
class _Take:
    score: Score
    sung: list[SungMora]
    samples: Floats


def upper_scores(poems: Poems) -> list[Score]:
    runs_on = {n for n in ALL_CARDS if deciding_length(poems, n) > len(poems[n].reading[0])}
    return [upper_score(poems[n], n in runs_on) for n in (*sorted(ALL_CARDS), OPENING)]


def lower_scores(poems: Poems) -> list[Score]:
    return [lower_score(poems[n]) for n in (*sorted(ALL_CARDS), OPENING)]


def sing(score: Score, singer: Singer) -> Verse:
    """One verse by itself, in any rhythm."""
    return _verse(_take(score, singer, frozenset(), []))


def sing_alike(scores: Sequence[Score], singer: Singer) -> Iterator[Verse]:
    """Verses whose common openings are the same samples. Their rhythms must agree that far."""

    def first_sound(score: Score) -> str:
        return repr(score.morae[0])

    for _sound, group in groupby(sorted(scores, key=first_sound), key=first_sound):
        family = list(group)
        takes: list[_Take] = []
        for score in family:
            forks = frozenset(_common(score, other) for other in family if other is not score)
            takes.append(_take(score, singer, forks, takes))
            yield _verse(takes[-1])


def _take(score: Score, singer: Singer, forks: frozenset[int], earlier: list[_Take]) -> _Take:
    sung = articulate(score, singer, forks)
    model = max(earlier, key=lambda take: _common(score, take.score), default=None)
    shared = _common(score, model.score) if model else 0
    if model:
        sung[:shared] = model.sung[:shared]
    for fork in forks:
        if fork >= shared:
            sung[fork] = _entered_from(sung[fork - 1].vowel[-1], sung[fork])
    samples = vocode(sung, melody(score, singer), score.fade_seconds)
    if model:
        # The vocoder looks ahead a little, so equal frames alone would leak the poem early.
        parting = score.starts[shared] * FRAME_SAMPLES
        own = np.clip((np.arange(parting + FRAME_SAMPLES) - parting) / FRAME_SAMPLES, 0, 1)
        samples[: len(own)] = own * samples[: len(own)] + (1 - own) * model.samples[: len(own)]
    return _Take(score, sung, samples)


def _entered_from(held: Floats, part: SungMora) -> SungMora:
    if part.mora.consonant == "w":
        return part  # its glide already sets out from the held vowel
    frames = np.vstack([part.consonant, part.vowel])
    steps = _INTO_VOWEL if part.mora.consonant in ("", "y") else _INTO_CONSONANT
    frames[:steps] = blend(held, frames[:steps], np.linspace(0, 1, steps + 2)[1:-1])
    return SungMora(part.mora, *np.split(frames, [len(part.consonant)]))


def _common(first: Score, second: Score) -> int:
    pairs = zip(first.morae, second.morae, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _verse(take: _Take) -> Verse:
    def seconds(frame: int) -> float:
        return round(MARGIN_SECONDS + frame / FRAMES_PER_SECOND, 3)

    *starts, end = take.score.starts
    vowels = (start + len(part.consonant) for start, part in zip(starts, take.sung, strict=True))
    return Verse(
        take.score.name,
        np.pad(take.samples, round(MARGIN_SECONDS * SAMPLE_RATE)),
        tuple(map(seconds, starts)),
        tuple(map(seconds, vowels)),
        seconds(end),
    )
