from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from math import prod
from random import Random

import pytest

from karuta_trainer.parlour.fifty_one.cards import DECK, RANKS, SUITS, VALUE, score
from karuta_trainer.parlour.fifty_one.players import LEVELS
from karuta_trainer.parlour.fifty_one.rules import CLEAR, END_TURN, STOP, Act, Move, View, start
from karuta_trainer.reasons import KarutaError


def hand(text):
    return tuple(text.split())


def take_turn(game, ending=END_TURN):
    game = game.apply(game.view().swaps()[0])
    return game.apply(ending) if game.has_swapped else game


def holdings(suit, size):
    """One holding for each total that `size` cards of the suit can make, and how many make it."""
    by_total = {}
    for cards in combinations([rank + suit for rank in RANKS], size):
        by_total.setdefault(sum(VALUE[card] for card in cards), []).append(cards)
    return [(alike[0], len(alike)) for alike in by_total.values()]


def test_the_scores_of_all_hands():
    table = {(suit, size): holdings(suit, size) for suit in SUITS for size in range(6)}
    counts = Counter()
    for sizes in product(range(6), repeat=4):
        if sum(sizes) == 5:
            for parts in product(*(table[key] for key in zip(SUITS, sizes, strict=True))):
                cards, ways = zip(*parts, strict=True)
                counts[score(sum(cards, ()))] += prod(ways)
    assert counts.total() == 2_598_960
    assert sum(points * ways for points, ways in counts.items()) == 1_726_408
    assert sum(ways for points, ways in counts.items() if points < 0) == 1_319_688
    assert counts[0] == 111_216
    assert sorted(counts.items())[-3:] == [(49, 20), (50, 16), (51, 4)]
    assert sorted(counts.items())[:2] == [(-22, 16), (-21, 232)]


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("AS KS QS JS 10S", 51),
        ("AH KH 9H 4C 2D", 24),
        ("2C 3C 4C AD 5S", -3),
        ("AS AH AD 9C 2C", -22),
    ],
)
def test_worked_hands(cards, points):
    assert score(hand(cards)) == points


def test_the_dealers_left_begins_and_anyone_may_deal():
    games = [start(seed, 4) for seed in range(40)]
    assert {game.dealer for game in games} == {0, 1, 2, 3}
    assert all(game.turn == (game.dealer + 1) % 4 for game in games)


@pytest.mark.parametrize("seats", [1, 6])
def test_other_tables_are_refused(seats):
    with pytest.raises(KarutaError, match=r"parlour\.seats"):
        start(1, seats)


def test_clearing_waits_for_the_second_turn_and_comes_once_before_the_swap():
    game = start(1, 3)
    for _turn in range(3):
        assert CLEAR not in game.legal_moves()
        game = take_turn(game)
    assert CLEAR not in game.apply(game.view().swaps()[0]).legal_moves()
    cleared = game.apply(CLEAR)
    assert (cleared.layout, cleared.aside) == (game.stock[:5], game.layout)
    assert {move.act for move in cleared.legal_moves()} == {Act.SWAP}


def test_a_dry_stock_is_refilled_from_earlier_clears_only():
    game = replace(start(2, 5), turns_played=5)
    for _clear in range(4):
        game = take_turn(game.apply(CLEAR))
    assert len(game.stock) == 2
    after = game.apply(CLEAR)
    assert after.layout[:2] == game.stock
    assert after.aside == game.layout
    assert sorted(after.layout[2:] + after.stock) == sorted(game.aside)
    assert after.layout[2:] + after.stock != game.aside


def test_the_given_card_fills_the_gap():
    game = start(3, 2)
    take, give = game.layout[3], game.view().hand[1]
    after = game.apply(Move(Act.SWAP, take, give))
    assert (after.layout[3], after.view().hand[1]) == (give, take)


def test_after_a_stop_each_other_player_has_one_turn_and_cannot_call():
    game = start(4, 4)
    caller, game = game.turn, take_turn(game, STOP)
    for step in (1, 2, 3):
        assert (game.over, game.turn) == (False, (caller + step) % 4)
        assert {move.act for move in game.legal_moves()} == {Act.SWAP}  # Still their first turn.
        game = game.apply(game.view().swaps()[0])
    assert game.over
    assert game.legal_moves() == []


@pytest.mark.parametrize(
    ("tops", "winners"), [("AKK", (0,)), ("AAK", (1,)), ("AAA", (1, 2)), ("KAA", (1, 2))]
)
def test_the_caller_loses_a_tie(tops, winners):
    hands = tuple(
        tuple(rank + suit for rank in top + "2345") for top, suit in zip(tops, "SHC", strict=True)
    )
    game = replace(start(1, 3), hands=hands, dealer=2, caller=0, turns_played=3)
    assert game.winners == winners


@pytest.mark.parametrize("seed", range(24))
def test_cards_are_conserved_and_only_legal_moves_accepted(seed):
    chance, game = Random(seed), start(seed, 2 + seed % 4)
    while not game.over:
        legal = game.legal_moves()
        own = game.view().hand
        tries = [CLEAR, STOP, END_TURN, Move(Act.SWAP, own[0], own[1])]
        tries += [Move(Act.SWAP, game.stock[0], own[0]), Move(Act.SWAP, *game.layout[:2])]
        for move in tries:
            if move not in legal:
                with pytest.raises(KarutaError, match="illegal_move"):
                    game.apply(move)
        weights = [{CLEAR: 50, STOP: 0.03}.get(move, 1) for move in legal]
        game = game.apply(chance.choices(legal, weights)[0])
        assert sorted(sum(game.hands, game.layout + game.stock + game.aside)) == sorted(DECK)
        assert {len(cards) for cards in (game.layout, *game.hands)} == {5}


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_every_game_between_computers_ends(seats):
    for seed in range(40):
        chance, game = Random(seed), start(seed, seats)
        players = chance.choices(list(LEVELS.values()), k=seats)
        while not game.over:
            assert game.turns_played < 13 * seats
            game = game.apply(players[game.turn](game.view(), chance))
        assert game.winners


def test_a_view_does_not_depend_on_hidden_cards():
    game = start(5, 3)
    hands = tuple(cards if seat == game.turn else () for seat, cards in enumerate(game.hands))
    assert replace(game, hands=hands, stock=(), seed=0).view() == game.view()


@pytest.mark.parametrize(
    ("best_card", "clearing"),
    [("2H", {"normal", "expert"}), ("6S", {"expert"}), ("7S", {"expert"}), ("8S", set())],
)
def test_who_clears(best_card, clearing):
    view = View(hand("AS KS QS JS 2D"), hand(f"{best_card} 9H 9C 9D 8C"), 2, True, False)
    assert {name for name, play in LEVELS.items() if play(view, Random(0)) == CLEAR} == clearing


@pytest.mark.parametrize(
    ("cards", "turn", "stopping"),
    [
        ("AH KH 9H 4C 2D", 11, set()),
        ("AH KH 9H 3C 2D", 1, {"easy"}),
        ("AH KH 9H 7H 2D", 1, {"easy", "normal"}),
        ("AH KH 9H 7H 3H", 1, set(LEVELS)),
        ("AS AH AD 9C 2C", 12, set(LEVELS)),
    ],
)
def test_who_stops(cards, turn, stopping):
    view = View(hand(cards), (), turn, False, True)
    assert {name for name, play in LEVELS.items() if play(view, Random(0)) == STOP} == stopping


def test_equally_good_swaps_are_chosen_at_random():
    view = View(hand("AS KS 9S 8S 2D"), hand("QS JS 10S 3H 4H"), 1, False, False)
    chosen = {LEVELS["easy"](view, Random(seed)) for seed in range(30)}
    assert chosen == {Move(Act.SWAP, take, "2D") for take in ("QS", "JS", "10S")}
