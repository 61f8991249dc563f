"""A verse as a listener has it: a shrinking set of poems that can still be meant."""

from collections.abc import Container
from functools import cache
from typing import NamedTuple

from karuta_trainer.rules.kana import to_romaji
from karuta_trainer.rules.poems import Poems
from karuta_trainer.rules.verse import VerseTiming

# Stops open with a closure, which tells a listener nothing.
_STOPS = frozenset("ktcpgdb")


class Cue(NamedTuple):
    """Mora number `length` starts at `starts` and, from `clear` on, leaves these `candidates`."""

    length: int
    starts: float
    clear: float
    candidates: tuple[int, ...]


def listen(poems: Poems, poem: int, timing: VerseTiming, expected: Container[int]) -> list[Cue]:
    """A cue for each mora, until only `poem` is left of those the listener still expects.

    Each cue depends only on the morae up to its own, so poems that open alike give equal cues.
    """
    morae = poems[poem].upper_morae
    rivals = [rival for rival in poems.rivals(poem) if rival[0] in expected]
    cues: list[Cue] = []
    while True:
        index = len(cues)
        parting = [poems[n].upper_morae[index] for n, shared in rivals if shared == index]
        rivals = [rival for rival in rivals if rival[1] > index]
        by_consonant = index > 0 and all(_consonant_tells(morae[index], m) for m in parting)
        clear = timing.morae[index] if by_consonant else timing.vowels[index]
        candidates = tuple(sorted([poem, *(n for n, _shared in rivals)]))
        cues.append(Cue(index + 1, timing.morae[index], clear, candidates))
        if not rivals:
            return cues


@cache
def _consonant_tells(mora: str, other: str) -> bool:
    """Whether the two differ from their first instant, as の and か do but す and せ do not."""
    first, second = to_romaji(mora)[0], to_romaji(other)[0]
    return first != second and not {first, second} <= _STOPS
