"""Triplets, straights, what a hand is worth, and which tiles would complete one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import combinations

from karuta_trainer.parlour.hohpai.options import Option, Options, tile_set
from karuta_trainer.parlour.hohpai.tiles import (
    FACES,
    HAND_SIZE,
    MILITARY,
    VALUES,
    Face,
    Tile,
    faces_of,
)

Faces = tuple[Face, ...]  # In order.


class Triplet(Enum):
    FULL_DRAGON = auto()
    BIG_DRAGON = auto()
    SMALL_DRAGON = auto()
    KAO = auto()
    FIVE_SONS = auto()
    COINCIDENCE = auto()
    SPLIT = auto()


_DRAGONS: dict[tuple[int, ...], Triplet] = {
    (1, 2, 3, 4, 5, 6): Triplet.FULL_DRAGON,
    (4, 4, 5, 5, 6, 6): Triplet.BIG_DRAGON,
    (1, 1, 2, 2, 3, 3): Triplet.SMALL_DRAGON,
    (2, 2, 3, 3, 6, 6): Triplet.KAO,
}
_STRAIGHTS = {tuple(sorted((min(v, w), max(v, w)) for w in VALUES)): v for v in VALUES}
_STRAIGHT_POINTS = {1: 3, 2: 5, 3: 4, 4: 4, 5: 3, 6: 3}
_TOK_STRAIGHT_POINTS = _STRAIGHT_POINTS | {2: 7}
_CULIN_STRAIGHT_POINTS = dict.fromkeys(VALUES, 3) | {2: 5, 5: 4}
_HALVES = [
    ((0, *pair), tuple(index for index in range(1, HAND_SIZE) if index not in pair))
    for pair in combinations(range(1, HAND_SIZE), 2)
]


@dataclass(frozen=True)
class Reading:
    """A way to win: two `triplets` (the first three `faces`, then the rest), or a straight."""

    points: int
    faces: Faces
    triplets: tuple[Triplet, ...] = ()
    straight: int | None = None


@cache
def triplet(faces: Faces) -> Triplet | None:
    values = tuple(sorted(value for face in faces for value in face))
    commonest, count = Counter(values).most_common(1)[0]
    if count == 5:
        return Triplet.FIVE_SONS
    if count == 4 and sum(values) == 5 * commonest:
        return Triplet.COINCIDENCE
    if count == 3 and len(set(values)) == 2:
        return Triplet.SPLIT
    return _DRAGONS.get(values)


@cache
def valid_triplets(options: Options) -> frozenset[Triplet]:
    valid = set(Triplet)
    if Option.NO_SOK in options:
        valid -= {Triplet.FIVE_SONS, Triplet.COINCIDENCE}
    if options & {Option.NO_SPLIT, Option.TOK_SCORING}:
        valid.remove(Triplet.SPLIT)
    return frozenset(valid)


def best_reading(faces: Faces, options: Options) -> Reading | None:
    """How six tiles win the most, if they win at all."""
    return max(_readings(faces, options), key=lambda reading: reading.points, default=None)


def points(hand: Iterable[Tile], options: Options) -> int:
    reading = best_reading(faces_of(hand), options)
    return reading.points if reading else 0


def outs(five: Sequence[Tile], options: Options) -> list[Tile]:
    """The other tiles of the set that would complete a win, wherever they are."""
    winning = _completing_faces(faces_of(five), options)
    return [tile for tile in tile_set(options) if FACES[tile] in winning and tile not in five]


@lru_cache(maxsize=1 << 16)
def _completing_faces(five: Faces, options: Options) -> frozenset[Face]:
    return frozenset(
        face for face in set(FACES) if any(_readings(tuple(sorted((*five, face))), options))
    )


def _readings(faces: Faces, options: Options) -> Iterator[Reading]:
    if faces in _STRAIGHTS:
        value = _STRAIGHTS[faces]
        yield Reading(_straight_points(value, options), faces, straight=value)
    valid = valid_triplets(options)
    for (a, b, c), (d, e, f) in _HALVES:
        first = triplet(left := (faces[a], faces[b], faces[c]))
        if first is None or first not in valid:
            continue
        second = triplet(right := (faces[d], faces[e], faces[f]))
        if second is not None and second in valid:
            worth = _pair_points(first, second, faces, options)
            yield Reading(worth, left + right, (first, second))


def _straight_points(value: int, options: Options) -> int:
    if Option.TOK_SCORING in options:
        return _TOK_STRAIGHT_POINTS[value]
    if Option.CULIN_STRAIGHTS in options:
        return _CULIN_STRAIGHT_POINTS[value]
    return _STRAIGHT_POINTS[value]


def _pair_points(first: Triplet, second: Triplet, faces: Faces, options: Options) -> int:
    if Option.TOK_SCORING in options:
        return 2 + (first, second).count(Triplet.FULL_DRAGON)
    if first is not second or first not in _DRAGONS.values():
        return 2
    all_military = all(face in MILITARY for face in faces)
    return 5 if first is Triplet.FULL_DRAGON and all_military else 3
