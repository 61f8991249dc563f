"""The 32 Chinese dominoes. A tile is a number, so that the two copies of a face stay apart."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from karuta_trainer.reasons import KarutaError

Tile = int
Face = tuple[int, int]  # The lower value first.

HAND_SIZE = 6
VALUES = range(1, 7)
CIVIL = (*((value, value) for value in VALUES), (1, 3), (1, 5), (1, 6), (4, 6), (5, 6))
MILITARY = ((1, 2), (1, 4), (2, 3), (2, 4), (2, 5), (2, 6), (3, 4), (3, 5), (3, 6), (4, 5))
FACES: tuple[Face, ...] = tuple(sorted(CIVIL * 2 + MILITARY))
FULL_SET = tuple(range(len(FACES)))
SHORT_SET = tuple(t for t in FULL_SET if FACES[t] not in {(3, 3), (4, 4), (5, 5), (6, 6)})

_WRITTEN = re.compile(r"([1-6])[-‐‑‒–—−ー:/|.]?([1-6])")


def faces_of(tiles: Iterable[Tile]) -> tuple[Face, ...]:
    return tuple(sorted(FACES[tile] for tile in tiles))


def written(face: Face) -> str:
    return f"{face[0]}-{face[1]}"


def parse_hand(words: Sequence[str], tiles: Sequence[Tile] = FULL_SET) -> tuple[Tile, ...]:
    """Six of `tiles`, each written like 1-3 or 3-1."""
    hand: list[Tile] = []
    for typed in words:
        found = _WRITTEN.fullmatch(unicodedata.normalize("NFKC", typed))
        if found is None:
            raise KarutaError("hohpai.unknown_tile", tile=typed)
        face = tuple(sorted(map(int, found.groups())))
        copies = [tile for tile in tiles if FACES[tile] == face]
        if not copies:
            raise KarutaError("hohpai.not_in_short_set", tile=typed)
        spare = [tile for tile in copies if tile not in hand]
        if not spare:
            raise KarutaError("hohpai.repeated_tile", tile=typed, copies=len(copies))
        hand.append(spare[0])
    if len(hand) != HAND_SIZE:
        raise KarutaError("hohpai.hand_size", count=len(hand))
    return tuple(hand)
