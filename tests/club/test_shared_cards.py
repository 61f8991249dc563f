from random import Random

import pytest

from karuta_trainer.club.shared_cards import (
    Scheme,
    draw_shared,
    ghosts_to_leave_out,
    parse_message,
    parse_shared,
)
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.poems import ALL_CARDS


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("一の位1.3.5.6.7", {1, 93, 57}, {100, 12}),
        ("十の位０．２．４．６．８", {1, 9, 100, 89}, {10, 99}),
        ("ones 02468", {100, 2}, {1}),
        ("1.4.5　41抜き", {14, 1, 59}, {41, 100}),
        ("1.4.5　41(こひ)抜き", {14}, {41}),
        ("0.4.5 100抜き", {9, 10}, {100}),
        ("① イ,ウ,オ,カ,コ", {12, 2, 10, 3, 20}, {1, 100}),
        ("さしすせそ", {100, 1}, {3}),
    ],
)
def test_notations(text, inside, outside):
    cards = parse_shared(text).cards
    assert len(cards) == 50
    assert cards & (inside | outside) == inside


@pytest.mark.parametrize("scheme", Scheme)
def test_drawn_rules_name_fifty_and_read_back(scheme):
    for seed in range(60):
        shared = draw_shared(scheme, Random(seed))
        assert len(shared.cards) == 50
        assert parse_shared(str(shared)) == shared
        if scheme is not Scheme.THREE_DIGITS:
            assert shared.other_fifty().cards == ALL_CARDS - shared.cards


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("一の位1.3.5", "wrong_count"),
        ("一の位1.1.3.5.7", "wrong_count"),
        ("1.4.5 22抜き", "not_among"),
        ("アイウエサ", "mixed_rows"),
        ("1.3.5.6.7", "unknown_rule"),
    ],
)
def test_bad_rules(text, code):
    with pytest.raises(KarutaError, match=code):
        parse_shared(text)


def test_a_message_names_several_rounds():
    rules = parse_message(
        "【7/5 公民館】\n1試合目：一の位1.3.5.6.7\n3試合目：1.4.5　41(こひ)抜き", 0
    )
    assert {n: str(rule) for n, rule in rules.items()} == {0: "一の位1.3.5.6.7", 2: "1.4.5　41抜き"}


def test_ghosts_close_to_a_card_in_play_are_still_read(poems):
    cards = parse_shared("一の位1.3.5.6.7").cards
    left_out = ghosts_to_leave_out(poems, cards, 30, True, Random(0))
    assert len(left_out) == 30
    assert not left_out & cards
    assert not left_out & {50, 64}  # Their six-sound sisters, 15 and 31, are in play.
