import pytest
from hypothesis import given
from hypothesis import strategies as st

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.cardset import format_cards, parse_cards
from karuta_trainer.rules.kimariji import deciding_length, kimariji
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.text import word


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("きみ なにわ", {15, 19, 50, 88}),
        ("67,9,96", {9, 67, 96}),
        ("６７、９　９６", {9, 67, 96}),
        ("ちはやぶる", {17}),
        ("ちはやふる", {17}),
        ("秋の田", {1}),
        ("むすめふさほせ", {18, 22, 57, 70, 77, 81, 87}),
        ("musumefusahose", {18, 22, 57, 70, 77, 81, 87}),
        ("うつしもゆ", {74, 65, 23, 13, 40, 37, 100, 66, 71, 46}),
        ("むらさめの", {87}),
        *((text, range(21, 31)) for text in ("21..30", "21-30", "21〜30", "２１～３０", "21 - 30")),
        ("95..200", range(95, 101)),
        ("07", {7}),
        ("17番", {17}),
        ("8?", range(80, 90)),
        ("?", range(1, 10)),
        ("?0", range(10, 100, 10)),
        ("＊０", range(10, 101, 10)),
        ("1*", {1, *range(10, 20), 100}),
        ("???", {100}),
        ("[1-3]5", {15, 25, 35}),
        ("なには", {19, 88}),
        ("キミ", {15, 50}),
        ("Kimi", {15, 50}),
        ("hitoha hitowa", {35}),
        ("kazewo kazeo", {48}),
        ("あふこ おうこ ōko", {44}),
        ("をぐ こひ", {26, 41}),
        ("わか\u3099い", {8}),
        ("1..3きみ5", {1, 2, 3, 5, 15, 50}),
        ("all", ALL_CARDS),
    ],
)
def test_sets(poems, text, cards):
    assert parse_cards(poems, text) == set(cards)


def test_sizes(poems):
    assert len(parse_cards(poems, "あ")) == 16
    assert len(parse_cards(poems, "きみ なにわ 21..30 8? *[13579]")) == 61


@pytest.mark.parametrize(
    "token", ["101", "0", "30..21", "ぬ", "きみた", "xyz", "[12", "5..", "-3", "漢字", "9" * 5000]
)
def test_a_token_that_names_no_poem_is_quoted(poems, token):
    with pytest.raises(KarutaError) as raised:
        parse_cards(poems, f"きみ {token}")
    assert f"“{token[:40]}”" in word(raised.value)


@pytest.mark.parametrize(
    ("text", "code"), [(" ,", "cardset.empty"), ("1 " * 9999, "cardset.too_long")]
)
def test_empty_and_endless_text_is_refused(poems, text, code):
    with pytest.raises(KarutaError, match=code):
        parse_cards(poems, text)


def test_each_card_is_named_by_its_kimariji_in_kana_and_romaji(poems):
    for card in ALL_CARDS:
        romaji = poems[card].opening_romaji(deciding_length(poems, card))
        assert parse_cards(poems, kimariji(poems, card)) == parse_cards(poems, romaji) == {card}


def test_a_set_is_written_with_the_fewest_openings(poems):
    assert format_cards(poems, {15, 19, 50, 88}) == "きみ なにわ"


@given(st.sets(st.sampled_from(sorted(ALL_CARDS)), min_size=1))
def test_what_is_written_reads_back(poems, cards):
    assert parse_cards(poems, format_cards(poems, cards)) == cards
