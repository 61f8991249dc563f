"""Recordings of the test voices as a player might bring them, with the truth about each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from karuta_trainer.sound.align import Features, Span, analyse
from karuta_trainer.sound.voice import Half
from tools.test_voices.room import Room, recorded, with_lead_in
from tools.test_voices.takes import RATE, Take, read_takes

ROOMS = {
    "tuning": Room(echo_seconds=0.5, echo_db=4),
    "man": Room(echo_seconds=0.4, echo_db=5, noise_slope=1),
    "slurring-man": Room(echo_seconds=0.6, echo_db=6, noise_slope=0.5),
    "high-woman": Room(echo_seconds=0.5, echo_db=3, noise_slope=1.5),
    "low-man": Room(echo_seconds=0.5, echo_db=5, noise_slope=0.8),
}
HELD_OUT = ("low-man", "high-woman")  # Tune the aligner only on the others.
BEFORE = ("nothing", "breath", "knock")


@dataclass(frozen=True)
class Track:
    poem: int
    samples: np.ndarray
    upper: Span
    lower: Span

    def analysed(self) -> Features:
        return analyse(self.samples, RATE)


def key_of(take: Take) -> tuple[int, Half]:
    return int(take.name[:3]), Half(int(take.name[-1]))


def verse_files(voice: str, seed: int) -> Iterator[tuple[Take, str]]:
    """Each verse by itself, and what comes before it."""
    chance = np.random.default_rng(seed)
    for index, dry in enumerate(read_takes(voice)):
        before = BEFORE[index % len(BEFORE)]
        take, _noise = with_lead_in(dry, chance, before)
        yield take.moved(recorded(take.samples, ROOMS[voice], chance)), before


def cd_tracks(voice: str, seed: int) -> Iterator[Track]:
    """The hundred poems, shuffled. One in three has its lower verse twice."""
    chance = np.random.default_rng(seed)
    takes = {key_of(take): take for take in read_takes(voice)}
    for poem in chance.permutation(range(1, 101)).tolist():
        upper, _noise = with_lead_in(takes[poem, Half.UPPER], chance, chance.choice(BEFORE))
        lowers = [takes[poem, Half.LOWER]] * (2 if chance.random() < 1 / 3 else 1)
        gap = 0.4 * (9 / 0.4) ** chance.random()
        yield joined(poem, [upper, *lowers], gap, ROOMS[voice], chance)


def joined(
    poem: int, takes: list[Take], gap: float, room: Room, chance: np.random.Generator
) -> Track:
    """`gap` runs from the end of each take's last mora to the start of the next one's first."""
    samples = np.zeros(0, np.float32)
    spans: list[Span] = []
    for take in takes:
        start = round((spans[-1].end + gap - take.morae[0]) * RATE) if spans else 0
        samples = np.concatenate([np.pad(samples, (0, start))[:start], take.samples])
        spans.append(Span(start / RATE + take.morae[0], start / RATE + take.end))
    return Track(poem, recorded(np.pad(samples, (0, RATE)), room, chance), *spans[:2])
