"""When the sounds of one verse come, as the rules and the opponents need to know it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VerseTiming:
    """Seconds from the verse's first sound, so `morae[0]` is 0.

    `vowels` holds the start of each mora's vowel. An `approximate` timing sets no records.
    """

    morae: tuple[float, ...]
    vowels: tuple[float, ...]
    length: float
    approximate: bool = False

    def decides_at(self, kimariji_length: int) -> float:
        """The start of the deciding mora, from which every reaction is counted."""
        return self.morae[kimariji_length - 1]
