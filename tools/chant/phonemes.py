"""Morae as the phonemes of a Japanese HTS voice, and how long each consonant is spoken."""

from dataclasses import dataclass

from karuta_trainer.rules.kana import by_sound, to_romaji

FRAMES_PER_SECOND = 200
VOWEL_FRAMES = 26
VOICELESS = frozenset({"k", "ky", "s", "sh", "t", "ts", "ch", "h", "f"})
BUZZED = frozenset({"z", "j"})

_CONSONANT_MS = {
    "": 0, "s": 100, "sh": 100, "ts": 95, "ch": 90, "ky": 80, "k": 75, "h": 75, "f": 75, "j": 75,
    "m": 65, "y": 65, "z": 80, "t": 60, "n": 60, "w": 90, "g": 55, "b": 55, "d": 45, "r": 35,
}  # fmt: skip


@dataclass(frozen=True)
class Mora:
    """`consonant` is empty for a lone vowel, and for ん, whose `vowel` is N."""

    consonant: str
    vowel: str

    @property
    def consonant_frames(self) -> int:
        return to_frames(_CONSONANT_MS[self.consonant] / 1000)


def to_mora(kana: str) -> Mora:
    if kana == "ん":
        return Mora("", "N")
    romaji = to_romaji(by_sound(kana))
    return Mora(romaji[:-1], romaji[-1])


def to_frames(seconds: float) -> int:
    return round(seconds * FRAMES_PER_SECOND)
