from collections import Counter
from itertools import combinations
from math import comb

import pytest

from karuta_trainer.parlour.hohpai.hands import Triplet, best_reading, outs, points, triplet
from karuta_trainer.parlour.hohpai.options import DEFAULT, read_options, tile_set
from karuta_trainer.parlour.hohpai.tiles import CIVIL, FACES, FULL_SET, faces_of, parse_hand


def every_hand(tiles):
    """Each different six faces, and how many hands of these tiles show them."""
    hands = [((), 1)]
    for face, copies in Counter(faces_of(tiles)).items():
        hands += [
            (faces + (face,) * count, ways * comb(copies, count))
            for faces, ways in hands
            for count in range(1, min(copies, 6 - len(faces)) + 1)
        ]
    return [(faces, ways) for faces, ways in hands if len(faces) == 6]


def by_points(hands, options):
    counts = Counter()
    for faces, ways in hands:
        if reading := best_reading(faces, options):
            counts[reading.points] += ways
    return counts


@pytest.fixture(scope="module")
def winning():
    hands = every_hand(FULL_SET)
    assert sum(ways for _faces, ways in hands) == 906_192
    return [(faces, ways) for faces, ways in hands if best_reading(faces, DEFAULT)]


def test_the_set():
    assert (len(FACES), len(set(FACES))) == (32, 21)
    assert {face for face in FACES if FACES.count(face) == 2} == set(CIVIL)


def test_triplets_among_all_sets_of_three():
    counts = Counter(triplet(faces) for faces in combinations(FACES, 3))
    assert counts.total() == 4960
    assert [counts[kind] for kind in Triplet] == [33, 16, 12, 9, 40, 38, 80]


@pytest.mark.parametrize(
    ("names", "total", "counts"),
    [
        ("", 17_016, {2: 16_585, 3: 420, 4: 8, 5: 3}),
        ("no-sok", 7_127, {2: 6_696, 3: 420, 4: 8, 5: 3}),
        ("no-split", 7_732, {2: 7_301, 3: 420, 4: 8, 5: 3}),
        ("no-sok no-split", 1_786, {2: 1_355, 3: 420, 4: 8, 5: 3}),
        ("tok-scoring", 7_732, {2: 4_345, 3: 3_071, 4: 314, 7: 2}),
    ],
)
def test_winning_hands(winning, names, total, counts):
    found = by_points(winning, read_options(names.split()))
    assert (found.total(), found) == (total, counts)


def test_winning_hands_of_the_short_set():
    options = read_options(["short-set"])
    hands = every_hand(tile_set(options))
    assert sum(ways for _faces, ways in hands) == 134_596
    assert by_points(hands, options) == {2: 863, 3: 321, 5: 3}


def test_straights(winning):
    ways_of, culin = Counter(), {}
    for faces, ways in winning:
        if value := best_reading(faces, DEFAULT).straight:
            ways_of[value] += ways
            culin[value] = best_reading(faces, read_options(["culin-straights"])).points
            for three in combinations(faces, 3):
                rest = tuple(face for face in faces if face not in three)
                assert not (triplet(three) and triplet(rest))
    assert [ways_of[value] for value in range(1, 7)] == [16, 2, 4, 4, 8, 16]
    assert [culin[value] for value in range(1, 7)] == [3, 5, 3, 3, 4, 3]


@pytest.mark.parametrize(
    ("tiles", "worth"),
    [
        ("1-2 3-6 4-5 1-4 2-6 3-5", 5),
        ("1-4 2-4 3-4 4-4 4-5 4-6", 4),
        ("1-1 2-2 3-3 1-2 1-3 2-3", 3),
        ("1-1 2-2 3-3 4-4 5-5 6-6", 2),
        ("6-6 6-6 3-6 5-5 2-5 3-5", 2),
        ("6-6 3-6 1-1 5-6 5-6 3-5", 0),
    ],
)
def test_worked_hands(tiles, worth):
    assert points(parse_hand(tiles.split()), DEFAULT) == worth


@pytest.mark.parametrize("names", ["", "no-sok", "short-set"])
def test_outs_are_the_tiles_that_win(names):
    options = read_options(names.split())
    tiles, found = tile_set(options), 0
    for five in list(combinations(tiles, 5))[::499]:
        winners = [tile for tile in tiles if tile not in five and points((*five, tile), options)]
        assert outs(five, options) == winners
        found += len(winners)
    assert found > 10
