from dataclasses import replace
from itertools import combinations_with_replacement, pairwise
from math import comb, factorial, prod
from random import Random

import pytest

from karuta_trainer.parlour.koikoi.cards import DECK, listed, month, read_cards
from karuta_trainer.parlour.koikoi.match import DEAL, Match, draw_for_deal, replay
from karuta_trainer.parlour.koikoi.round import (
    DRAW,
    KOIKOI,
    STOP,
    Action,
    Move,
    Outcome,
    Phase,
    Rules,
    must_redeal,
)
from karuta_trainer.parlour.koikoi.yaku import Table
from karuta_trainer.reasons import KarutaError
from tests.parlour.koikoi.positions import position

STANDARD, CLASSIC = Rules(), Rules(Table.CLASSIC)
EVERY_RULES = [Rules(table, double) for table in Table for double in (False, True)]


def turn(now):
    return now.apply(now.legal_moves()[0]).apply(DRAW)


def random_match(rules, seed):
    """Each position with the move made in it, and last the end with None."""
    match, chance = Match.begin(rules, seed), Random(seed)
    while moves := match.legal_moves():
        move = chance.choice(moves)
        yield match, move
        match = match.apply(move)
    yield match, None


def test_the_fields_that_force_a_redeal():
    fields = redealt = 0
    for counts in combinations_with_replacement(range(5), 12):
        if sum(counts) == 8:
            orders = factorial(12) // prod(factorial(counts.count(n)) for n in range(5))
            ways = orders * prod(comb(4, count) for count in counts)
            fields += ways
            redealt += ways * must_redeal(sum(2**n - 1 << 4 * m for m, n in enumerate(counts)))
    assert (fields, redealt) == (377_348_994, 1_628_946)


def test_no_such_field_is_dealt():
    assert not any(must_redeal(Match.begin(STANDARD, seed).round.field) for seed in range(2000))


@pytest.mark.parametrize(
    ("field", "taken"),
    [
        ("02-plain", [0]),
        ("01-ribbon 02-plain", [2]),
        ("01-ribbon 01-plain", [2, 2]),
        ("01-ribbon 01-plain 01-plain", [4]),
    ],
)
def test_settling_a_card(field, taken):
    now = position("01-bright", field, "05-plain")
    assert [now.apply(move).piles[0].bit_count() for move in now.legal_moves()] == taken


def test_a_stock_card_with_two_matches_waits_for_a_choice():
    now = turn(position("05-plain", "01-ribbon 01-plain", "01-bright", rival_hand="06-plain"))
    assert (now.phase, now.mover) == (Phase.PICK, 0)
    after = now.apply(now.legal_moves()[0])
    assert (after.piles[0], after.mover) == (read_cards(["01-bright", "01-ribbon"]), 1)


def viewing(hand="09-animal 12-plain", **others):
    others = {"pile": "03-bright", "rival_hand": "06-plain 07-plain"} | others
    return position(hand, "09-plain", "05-plain 04-plain 02-plain 10-plain", **others)


def test_the_choice_comes_after_the_stock_card():
    played = viewing().apply(viewing().legal_moves()[0])
    assert played.legal_moves() == [DRAW]
    assert played.apply(DRAW).legal_moves() == [STOP, KOIKOI]
    assert played.apply(DRAW).apply(STOP).outcome == Outcome(0, 5, stopped=True)


def test_a_rise_on_the_last_card_stops():
    assert turn(viewing("09-animal")).outcome == Outcome(0, 5, stopped=True)


@pytest.mark.parametrize(("rules", "winner", "points"), [(STANDARD, None, 0), (CLASSIC, 0, 1)])
def test_an_unrewarded_koikoi(rules, winner, points):
    now = turn(turn(turn(turn(viewing(rules=rules)).apply(KOIKOI))))
    assert now.outcome == Outcome(winner, points, stopped=False)


@pytest.mark.parametrize(
    ("rules", "pile", "calls", "pot"),
    [
        (STANDARD, "03-bright", (1, 2), 40),
        (CLASSIC, "03-bright", (1, 2), 5),
        (Rules(double_at_seven=True), "03-bright", (1, 0), 10),
        (Rules(double_at_seven=True), "03-bright 08-bright", (0, 1), 40),
        (Rules(Table.CLASSIC, True), "03-bright 08-bright", (0, 1), 20),
    ],
)
def test_the_pot(rules, pile, calls, pot):
    assert turn(viewing(rules=rules, pile=pile, calls=calls)).apply(STOP).outcome.points == pot


def test_doubling_begins_at_exactly_seven():
    assert [Rules(double_at_seven=True).pot(points, 0) for points in (6, 7)] == [6, 14]


def test_the_earlier_month_deals_first_in_classic():
    for seed in range(60):
        months = [month(card) for card in draw_for_deal(seed)]
        dealer = Match.begin(CLASSIC, seed).round.dealer
        assert months[dealer] < months[1 - dealer]


def test_equal_totals_draw_the_match():
    last = turn(viewing("09-animal"))
    match = Match(0, last, (Outcome(1, 5, True), *[Outcome(None, 0, False)] * 10))
    assert (match.over, match.winner) == (True, None)
    assert not replace(match, earlier=match.earlier[:-1]).over


@pytest.mark.parametrize("rules", EVERY_RULES)
def test_random_matches_keep_every_card_and_end_by_the_rules(rules):
    for seed in range(12):
        steps = list(random_match(rules, seed))
        for match, _move in steps:
            now = match.round
            cards = [c for held in (*now.hands, *now.piles, now.field) for c in listed(held)]
            turned = [] if now.turned is None else [now.turned]
            assert sorted([*cards, *now.stock, *turned]) == list(DECK)
        for (before, move), (after, _next) in pairwise(steps):
            if move == DEAL and rules.table is Table.STANDARD:
                assert after.round.dealer == after.round.mover == len(after.earlier) % 2
                assert max(before.total(0), before.total(1)) < 30
            elif move == DEAL:
                assert after.round.dealer == after.round.mover == before.round.outcome.winner
        end = steps[-1][0]
        reached = rules.table is Table.STANDARD and max(end.total(0), end.total(1)) >= 30
        assert end.round_number == 12 or (reached and end.round_number < 12)
        assert end.winner is None or end.total(end.winner) > end.total(1 - end.winner)
        assert replay(rules, seed, [str(move) for _match, move in steps[:-1]]) == end


def test_only_legal_moves_are_accepted():
    chance = Random(0)
    for match, _move in random_match(STANDARD, 3):
        now = match.round
        tried = [DRAW, STOP, KOIKOI, DEAL]
        for card in (*listed(now.hands[0] | now.hands[1]), now.stock[0], now.turned or 0):
            fits = sum(1 << each for each in listed(now.field) if month(each) == month(card))
            for takes in (0, fits, fits & -fits, 1 << chance.choice(DECK)):
                tried += [Move(Action.PLAY, card, takes), Move(Action.PICK, card, takes)]
        for move in tried:
            if is_legal(match, move):
                match.apply(move)
            else:
                with pytest.raises(KarutaError):
                    match.apply(move)


def is_legal(match, move):
    now = match.round
    if move.action not in (Action.PLAY, Action.PICK):
        needs = {DRAW: Phase.DRAW, STOP: Phase.DECIDE, KOIKOI: Phase.DECIDE, DEAL: Phase.OVER}
        return now.phase is needs[move] and not match.over
    held = now.phase is Phase.PLAY and move.card in listed(now.hands[now.mover])
    if not (held if move.action is Action.PLAY else move.card == now.turned):
        return False
    fits = [each for each in listed(now.field) if month(each) == month(move.card)]
    return listed(move.takes) in ([[each] for each in fits] if len(fits) == 2 else [fits])
