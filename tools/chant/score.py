"""What is sung and for how long: a verse's morae in the rhythm of a real reader."""

from dataclasses import dataclass, replace
from itertools import accumulate

from karuta_trainer.rules.kana import split_morae
from karuta_trainer.rules.poems import Poem
from tools.chant.phonemes import FRAMES_PER_SECOND, Mora, to_frames, to_mora

UPPER_SECONDS = 6.0
LOWER_SECONDS = 5.0
LAST_VOWEL_SECONDS = 3.0
HOLD_FRAMES = to_frames(0.5)

# Milliseconds per mora: those counted from the phrase's start, and those from its end.
# The first phrase keeps to Opus's 20 ms packets, so that no packet straddles a deciding mora.
_PHRASES = (
    ((160, 240, 200), (280, 860)),
    ((220, 210, 200, 210, 210), (250, 650)),
    ((220, 240, 230), (790, 880)),
    ((200, 260, 220, 250, 220), (250, 820)),
    ((230, 220, 190), (270, 930, 300, 2680)),
)
_EXTRA_MORA_MS = 220
_SHORTEST_VOWEL = to_frames(0.06)


@dataclass(frozen=True)
class Score:
    """One verse. `lengths` are in frames; `dips` are the morae that are sung low."""

    name: str
    phrases: tuple[tuple[Mora, ...], ...]
    lengths: tuple[int, ...]
    dips: tuple[int, ...]
    fade_seconds: float

    @property
    def morae(self) -> tuple[Mora, ...]:
        return tuple(mora for phrase in self.phrases for mora in phrase)

    @property
    def starts(self) -> tuple[int, ...]:
        """The first frame of each mora, and then the verse's length."""
        return (0, *accumulate(self.lengths))

    def with_seconds(self, seconds: list[float]) -> "Score":
        """The same verse in another rhythm, given as the length of each mora."""
        lengths = (
            max(to_frames(length), mora.consonant_frames + _SHORTEST_VOWEL)
            for length, mora in zip(seconds, self.morae, strict=True)
        )
        return replace(self, lengths=tuple(lengths))

    @property
    def seconds(self) -> list[float]:
        return [length / FRAMES_PER_SECOND for length in self.lengths]


def upper_score(poem: Poem, runs_on: bool) -> Score:
    """A 大山札 `runs_on`: its first phrase has no hold and its second no dip."""
    phrases = _phrases(poem.reading[:3])
    lengths = _lengths(phrases, first=0)
    second, third = accumulate(len(phrase) for phrase in phrases[:2])
    if runs_on:
        lengths[second - 1] = to_frames(_EXTRA_MORA_MS / 1000)
    lengths = _fit(lengths, to_frames(UPPER_SECONDS))
    dips = (0, third) if runs_on else (0, second, third)
    return Score(f"{poem.number:03}_1", phrases, tuple(lengths), dips, fade_seconds=0.2)


def lower_score(poem: Poem) -> Score:
    phrases = _phrases(poem.reading[3:])
    last_consonant = phrases[-1][-1].consonant_frames
    lengths = _fit(_lengths(phrases, first=3)[:-1], to_frames(LOWER_SECONDS) - last_consonant)
    lengths.append(last_consonant + to_frames(LAST_VOWEL_SECONDS))
    dips = (0, len(phrases[0]))
    return Score(f"{poem.number:03}_2", phrases, tuple(lengths), dips, fade_seconds=1.0)


def _phrases(reading: tuple[str, ...]) -> tuple[tuple[Mora, ...], ...]:
    return tuple(tuple(to_mora(kana) for kana in split_morae(phrase)) for phrase in reading)


def _lengths(phrases: tuple[tuple[Mora, ...], ...], first: int) -> list[int]:
    milliseconds: list[int] = []
    for phrase, (head, tail) in zip(phrases, _PHRASES[first:], strict=False):
        running = len(phrase) - len(tail)
        milliseconds += [*(*head, *[_EXTRA_MORA_MS] * running)[:running], *tail]
    return [to_frames(length / 1000) for length in milliseconds]


def _fit(lengths: list[int], total: int) -> list[int]:
    """Only the holds give or take, so the morae of a kimariji never tell what follows them."""
    holds = [index for index, length in enumerate(lengths) if length >= HOLD_FRAMES]
    scale = 1 + (total - sum(lengths)) / sum(lengths[index] for index in holds)
    fitted = [round(n * scale) if index in holds else n for index, n in enumerate(lengths)]
    fitted[holds[-1]] += total - sum(fitted)
    return fitted
