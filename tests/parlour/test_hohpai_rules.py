from dataclasses import replace
from random import Random

import pytest

from karuta_trainer.parlour.hohpai.hands import outs, points
from karuta_trainer.parlour.hohpai.options import Option, tile_set
from karuta_trainer.parlour.hohpai.players import easy, normal, outs_without
from karuta_trainer.parlour.hohpai.rules import DRAW, NEXT_DEAL, PASS, TAKE, WIN, Act, Move, start
from karuta_trainer.parlour.hohpai.tiles import FACES, FULL_SET, parse_hand
from karuta_trainer.reasons import KarutaError

*FIVE, COMPLETING = parse_hand(["1-4", "2-4", "3-4", "4-4", "4-5", "4-6"])  # Worth 4.
USELESS, ITS_TWIN = (tile for tile in FULL_SET if FACES[tile] == (1, 1))


def waiting(*names, discard=COMPLETING, stock=(COMPLETING, USELESS)):
    """Seat 1 of three is to move, one tile short of the straight with fours."""
    game = start(1, 3, frozenset(names))
    hands = ((), tuple(FIVE), ())
    return replace(game, first=0, turns_played=1, hands=hands, discards=(discard,), stock=stock)


def random_table(chance):
    seats = chance.choice([3, 4])
    names = {option for option in Option if chance.random() < 0.35}
    names.discard(chance.choice([Option.TOK_SCORING, Option.CULIN_STRAIGHTS]))
    return seats, frozenset(names if seats == 3 else names - {Option.SHORT_SET})


@pytest.mark.parametrize(
    ("seats", "names", "stock"), [(3, (), 16), (4, (), 11), (3, ["short-set"], 8)]
)
def test_the_deal(seats, names, stock):
    games = [start(seed, seats, frozenset(names)) for seed in range(30)]
    assert {game.first for game in games} == set(range(seats))
    for game in games:
        assert [len(hand) for hand in game.hands] == [5 + (s == game.turn) for s in range(seats)]
        assert len(game.stock) == stock
        assert DRAW not in game.legal_moves()


@pytest.mark.parametrize(
    ("seats", "names", "code"),
    [
        (2, (), "parlour.seats"),
        (5, (), "parlour.seats"),
        (4, ["short-set"], "hohpai.short_set_seats"),
        (3, ["tok-scoring", "culin-straights"], "hohpai.two_scorings"),
    ],
)
def test_impossible_tables_are_refused(seats, names, code):
    with pytest.raises(KarutaError, match=code):
        start(1, seats, frozenset(names))


def test_a_taken_discard_and_its_twin_cannot_be_thrown_back():
    game = waiting(discard=USELESS)
    game = replace(game, hands=((), (ITS_TWIN, *FIVE[1:]), ())).apply(TAKE)
    assert {move.tile for move in game.legal_moves()} == set(FIVE[1:])


def test_a_win_is_optional_and_pays_only_the_winner_who_then_begins():
    game = waiting().apply(DRAW)
    assert len(game.legal_moves()) == 7
    game = game.apply(WIN)
    assert game.scores == (0, 4, 0)
    assert game.apply(NEXT_DEAL).turn == 1


def test_with_the_stock_empty_only_a_win_takes_the_discard():
    assert waiting(stock=()).legal_moves() == [TAKE, PASS]
    assert waiting(stock=()).apply(TAKE).legal_moves() == [WIN]
    game = waiting(stock=(), discard=USELESS)
    assert game.legal_moves() == [PASS]
    drawn = game.apply(PASS)
    assert (drawn.between_deals, drawn.win, drawn.scores) == (True, None, (0, 0, 0))
    assert (drawn.apply(NEXT_DEAL).deal, drawn.apply(NEXT_DEAL).turn) == (2, 0)


def test_the_reshuffle_comes_before_the_discard():
    game = waiting("reshuffle", discard=USELESS, stock=(ITS_TWIN,)).apply(DRAW)
    game = game.apply(Move(Act.DISCARD, ITS_TWIN))
    assert (game.stock, game.discards) == ((USELESS,), (ITS_TWIN,))


def test_a_deal_is_drawn_after_200_turns():
    game, turns = start(1, 3), 0
    while not game.between_deals:
        move = TAKE if TAKE in game.legal_moves() else game.legal_moves()[-1]
        game, turns = game.apply(move), turns + (move.act is Act.DISCARD)
    assert (turns, game.win) == (200, None)


def test_tok_settlement():
    game = waiting("tok-settlement")
    assert (game.scores, game.jackpot) == ((-1, -1, -1), 3)
    by_discard, by_stock = game.apply(TAKE).apply(WIN), game.apply(DRAW).apply(WIN)
    assert (by_discard.scores, by_discard.jackpot) == ((-5, 3, -1), 3)
    assert by_discard.apply(NEXT_DEAL).jackpot == 6
    assert (by_stock.scores, by_stock.jackpot) == ((-5, 10, -5), 0)
    dealt = replace(game, turns_played=0, hands=((*FIVE, COMPLETING), (), ())).apply(WIN)
    assert dealt.scores == (10, -5, -5)


def test_a_tied_match_is_shared():
    game = replace(start(1, 3), deal=8, between_deals=True, scores=(6, 2, 6))
    assert (game.winners, game.legal_moves()) == ((0, 2), [])


@pytest.mark.parametrize("seed", range(16))
def test_tiles_are_conserved_and_only_legal_moves_accepted(seed):
    chance = Random(seed)
    game = start(seed, *random_table(chance))
    every_move = [DRAW, TAKE, WIN, PASS, NEXT_DEAL, *(Move(Act.DISCARD, t) for t in FULL_SET)]
    while not game.over:
        legal = game.legal_moves()
        if WIN in legal:
            assert points(game.hands[game.turn], game.options)
        with pytest.raises(KarutaError, match="illegal_move"):
            game.apply(chance.choice([move for move in every_move if move not in legal]))
        game = game.apply(WIN if WIN in legal else chance.choice(legal))
        assert tuple(sorted(sum(game.hands, game.stock + game.discards))) == tile_set(game.options)
        assert all(len(hand) == 5 for seat, hand in enumerate(game.hands) if seat != game.turn)
        if Option.TOK_SETTLEMENT in game.options:
            assert sum(game.scores) + game.jackpot == 0


@pytest.mark.parametrize("seed", range(16))
def test_every_match_between_computers_ends(seed):
    chance = Random(seed)
    seats, names = random_table(chance)
    game, players = start(seed, seats, names), chance.choices([easy, normal], k=seats)
    for _move in range(8 * 402):
        if not game.over:
            move = NEXT_DEAL if game.between_deals else players[game.turn](game.view(), chance)
            game = game.apply(move)
    assert (game.over, game.deal) == (True, 8)


@pytest.mark.parametrize("player", [easy, normal])
def test_both_levels_win_when_they_can(player):
    game = waiting()
    assert player(game.view(), Random(0)) == TAKE
    assert player(game.apply(TAKE).view(), Random(0)) == WIN


def test_normal_takes_only_to_raise_its_outs_and_keeps_the_most():
    takes = 0
    for seed in range(60):
        game = start(seed, 3)
        game = game.apply(game.legal_moves()[-1])
        before = len(outs(game.view().hand, game.options))
        move = normal(game.view(), Random(seed))
        six = game.apply(TAKE).view().hand
        best = max(len(outs_without(six, tile, game.options)) for tile in six)
        if not game.view().discard_wins:
            assert move == (TAKE if best > before else DRAW)
            assert easy(game.view(), Random(seed)) == DRAW
            if move == TAKE:
                thrown = normal(game.apply(TAKE).view(), Random(seed)).tile
                assert len(outs_without(six, thrown, game.options)) == best
                takes += 1
    assert takes > 5


def test_a_view_does_not_depend_on_hidden_tiles():
    game = start(5, 4)
    hands = tuple(hand if seat == game.turn else () for seat, hand in enumerate(game.hands))
    assert replace(game, hands=hands, stock=game.stock[::-1], seed=0).view() == game.view()
