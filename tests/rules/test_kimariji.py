from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from karuta_trainer.rules.kana import to_hiragana, to_romaji, unvoiced
from karuta_trainer.rules.kimariji import (
    aim_length,
    deciding_length,
    kimariji,
    safe_length,
    shortened_by,
    sisters,
)
from karuta_trainer.rules.poems import ALL_CARDS

KIMI_HA, KIMI_O, KIRI, IMAKO, IMAHA, INI = 15, 50, 91, 21, 63, 61


def test_lengths_one_to_six(poems):
    counts = Counter(deciding_length(poems, card) for card in ALL_CARDS)
    assert [counts[length] for length in range(1, 7)] == [7, 42, 37, 6, 2, 6]


def test_particles_are_written_as_players_write_them(poems):
    written = [kimariji(poems, card) for card in (35, 48, 62, 63, 93, 44, 50)]
    assert written == ["ひとは", "かぜを", "よを", "いまは", "よのなかは", "おおこ", "きみがためお"]
    assert poems[35].opening_romaji(3) == "hitowa"


def test_kimariji_shorten_as_poems_are_read(poems):
    assert kimariji(poems, IMAHA, ALL_CARDS - {IMAKO}) == "いま"
    assert kimariji(poems, IMAHA, ALL_CARDS - {IMAKO, INI}) == "い"
    assert shortened_by(poems, IMAKO, ALL_CARDS) == {IMAHA: "いま"}
    assert shortened_by(poems, INI, ALL_CARDS) == {}
    assert sisters(poems, IMAHA) == (IMAKO,)


@given(st.sets(st.sampled_from(sorted(ALL_CARDS)), min_size=1))
def test_it_is_the_shortest_opening_of_no_other_unread_poem(poems, unread):
    def alone(card, length):
        opening = poems[card].upper_morae[:length]
        return [c for c in unread if poems[c].upper_morae[:length] == opening] == [card]

    for card in unread:
        assert deciding_length(poems, card, unread) == next(
            n for n in range(1, 7) if alone(card, n)
        )


@pytest.mark.parametrize(
    ("own", "other", "aim", "safe"),
    [({KIMI_HA, KIMI_O}, set(), 1, 2), ({KIMI_HA}, {KIMI_O}, 6, 6), ({KIMI_HA}, set(), 1, 6)],
)
def test_aim_and_safe_points(poems, own, other, aim, safe):
    assert kimariji(poems, KIRI) == "きり"
    assert aim_length(poems, KIMI_HA, other) == aim
    assert safe_length(poems, KIMI_HA, ALL_CARDS, own) == safe


def test_cards_bear_the_lower_verse_in_three_columns(poems):
    differ = [p.number for p in poems if p.torifuda != unvoiced("".join(p.kana[3:]))]
    assert differ == [89, 92]
    shapes = Counter(tuple(map(len, poem.columns)) for poem in poems)
    assert shapes == {(5, 5, 4): 88, (5, 5, 5): 11, (5, 5, 6): 1}


@pytest.mark.parametrize(
    ("typed", "kana"),
    [
        ("Chihaya", "ちはや"),
        ("tihaya", "ちはや"),
        ("TSUKU", "つく"),
        ("ōe", "おおえ"),
        ("ﾀｺﾞ", "たご"),
        ("ｈｕ", "ふ"),
        ("tennou", "てんのう"),
        ("sammi", "さんみ"),
        ("kyou", "きょう"),
    ],
)
def test_kana_as_typed(typed, kana):
    assert to_hiragana(typed) == kana


def test_every_upper_verse_survives_romaji(poems):
    for poem in poems:
        opening = "".join(poem.upper_morae[:6])
        assert to_hiragana(to_romaji(opening)) == opening
