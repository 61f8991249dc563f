from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from karuta_trainer.club.draws import draw_round, round_robin, split_into_blocks
from karuta_trainer.club.pairing import pair_round
from karuta_trainer.reasons import KarutaError


def clubmate_pairs(clubs, pairs):
    return sum(bool(clubs[a]) and clubs[a] == clubs[b] for a, b in pairs)


def rosters(count, lots):
    yield [""] * count
    yield ["one"] * count
    yield [str(i % 2) for i in range(count)]
    for share in (0.2, 0.5, 0.7, 0.9):
        yield ["big" if lots.random() < share else lots.choice(("", *"abc")) for _ in range(count)]


def test_every_size_from_2_to_300():
    lots = Random(1)
    for count in range(2, 301):
        for clubs in rosters(count, lots):
            draw = draw_round(clubs, lots)
            lines = draw.bracket_order()
            assert sorted(each for line in lines for each in line) == list(range(count))
            assert len(lines).bit_count() == 1
            assert len(lines) < count <= 2 * len(lines)
            largest = max(Counter(filter(None, clubs)).values(), default=1)
            unavoidable = max(0, len(draw.pairs) - (count - largest))
            assert clubmate_pairs(clubs, draw.pairs) == unavoidable


def all_pairings(players, matches):
    if not matches:
        yield ()
        return
    for pair in combinations(players, 2):
        rest = [each for each in players if each > pair[0] and each != pair[1]]
        yield from ((pair, *more) for more in all_pairings(rest, matches - 1))


@given(st.lists(st.sampled_from(["", "a", "a", "b", "c"]), min_size=2, max_size=9), st.integers())
def test_no_other_draw_keeps_more_clubmates_apart(clubs, seed):
    pairs = draw_round(clubs, Random(seed)).pairs
    others = all_pairings(range(len(clubs)), len(pairs))
    assert clubmate_pairs(clubs, pairs) == min(clubmate_pairs(clubs, other) for other in others)


def test_74_players_give_10_matches_spread_over_the_bracket():
    draw = draw_round([""] * 74, Random(0))
    assert (len(draw.pairs), len(draw.byes)) == (10, 54)
    assert sum(len(line) == 2 for line in draw.bracket_order()[:32]) == 5


def test_byes_fall_by_lot():
    byes = Counter(bye for seed in range(600) for bye in draw_round("abcdef", Random(seed)).byes)
    assert all(160 < byes[player] < 240 for player in range(6))


def test_a_club_is_one_however_it_is_typed():
    for seed in range(20):
        pairs = draw_round(["Kyoto U", "ｋｙｏｔｏ u", "x", "y"], Random(seed)).pairs
        assert {0, 1} not in map(set, pairs)


def test_one_player_is_refused():
    with pytest.raises(KarutaError, match="too_few"):
        draw_round(["a"], Random(0))


@pytest.mark.parametrize("count", [2, 3, 6, 11])
def test_a_league_has_each_meeting_once(count):
    rounds = round_robin(count, Random(0))
    met = sorted(tuple(sorted(pair)) for draw in rounds for pair in draw.pairs)
    assert met == list(combinations(range(count), 2))
    for draw in rounds:
        assert sorted([*sum(draw.pairs, ()), *draw.byes]) == list(range(count))


def test_blocks_are_even_and_share_out_each_club():
    clubs = list("a" * 9 + "b" * 6 + "c" * 5)
    blocks = split_into_blocks(clubs, 8, Random(0))
    assert sorted(map(len, blocks)) == [6, 7, 7]
    assert [sum(clubs[i] == "a" for i in block) for block in blocks] == [3, 3, 3]


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (7, 4), (12, 6), (19, 6), (41, 6), (300, 3)])
def test_an_evening_has_no_repeat_and_nobody_rests_twice(count, rounds):
    lots, met, rests = Random(count), Counter(), Counter()
    ratings = {player: lots.gauss(1500, 250) for player in range(count)}
    for _ in range(rounds):
        draw = pair_round(ratings, met, Counter(), rests, lots)
        assert sorted([*sum(draw.pairs, ()), *draw.byes]) == list(range(count))
        met.update(map(frozenset, draw.pairs))
        rests.update(draw.byes)
    assert set(met.values()) | set(rests.values()) == {1}


def test_neighbours_in_strength_meet_unless_they_did_lately():
    ratings = {0: 1900, 1: 1100, 2: 1880, 3: 1120, 4: 1860, 5: 1840}
    assert pair_round(ratings, Counter(), Counter(), {}, Random(0)).pairs == (
        (0, 2),
        (4, 5),
        (3, 1),
    )
    pairs = pair_round(ratings, Counter(), Counter([frozenset((0, 2))]), {}, Random(0)).pairs
    assert (0, 2) not in pairs
    assert (3, 1) in pairs
