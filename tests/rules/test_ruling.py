from itertools import product

import pytest

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.ruling import Take, TurnFacts, rule
from karuta_trainer.rules.turn_data import facts_from_data, ruling_to_data
from karuta_trainer.text import set_language, word
from tests.rules.turn_table import TURNS

SUBSETS = [frozenset(), frozenset({Side.A}), frozenset({Side.B}), frozenset(Side)]
PLAIN = {"read": "A", "cards": {"A": 25, "B": 25}, "take": "A", "touched": {"A": ["A"], "B": []}}


def every_turn():
    for read, a, b, take, by_a, by_b, early, missing in product(
        (None, *Side), (1, 2, 9), (1, 2, 9), (None, *Take), SUBSETS, SUBSETS, SUBSETS, (False, True)
    ):
        if read is not None or not (take or missing):
            yield TurnFacts(read, PerSide(a, b), take, PerSide(by_a, by_b), early, missing)


def mirrored(facts):
    def flip(sides):
        return frozenset(side.other for side in sides)

    return TurnFacts(
        facts.read and facts.read.other,
        PerSide(facts.cards.b, facts.cards.a),
        {Take.A: Take.B, Take.B: Take.A}.get(facts.take, facts.take),
        PerSide(flip(facts.touched.b), flip(facts.touched.a)),
        flip(facts.false_start),
        facts.missing,
    )


@pytest.mark.parametrize(("turn", "expected"), TURNS)
def test_listed_turns(turn, expected):
    assert ruling_to_data(rule(facts_from_data(turn, 1))) == expected


def test_every_possible_turn_conserves_cards_and_favours_neither_side():
    for facts in every_turn():
        ruling, opposite = rule(facts), rule(mirrored(facts))
        after = ruling.cards
        assert after.a + after.b == facts.cards.a + facts.cards.b - (facts.read is not None)
        assert min(after.a, after.b) >= 0
        assert max(after.a, after.b) > 0
        assert ruling.sends <= 2
        assert (opposite.cards.b, opposite.cards.a) == (after.a, after.b)
        assert opposite.outcome is ruling.outcome


def test_every_ruling_has_a_reason_of_one_sentence_in_both_languages():
    reasons = [rule(facts).reason() for facts in every_turn() if facts.cards == PerSide(9, 9)]
    assert all(word(reason).count(".") == 1 for reason in reasons)
    set_language("ja")
    assert all(word(reason).endswith("ん。") or "枚送ります" in word(reason) for reason in reasons)


def test_a_reason_says_who_and_why():
    turn = PLAIN | {"take": "B", "touched": {"A": ["B"], "B": ["A"]}}
    assert word(rule(facts_from_data(turn, 1)).reason(PerSide("East", "West"))) == (
        "West took a card from East's territory, and East faulted by touching the territory "
        "that did not hold it, so West sends two cards."
    )


def test_a_turn_as_people_type_it():
    typed = {"Read": "ａ", "CARDS": {"a": "２５", "b": 25.0}, "take": " a", "touched": {"a": ["a"]}}
    assert facts_from_data(typed | {"remark": 1}, 1) == facts_from_data(PLAIN, 1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"read": "C"}, '"read" is "C"'),
        ({"read": "ghost"}, "a ghost has no card"),
        ({"cards": {"A": 0, "B": 3}}, '"cards.A" is 0'),
        ({"cards": {"A": True, "B": 3}}, '"cards.A" is true'),
        ({"cards": {"A": 2.5, "B": 3}}, '"cards.A" is 2.5'),
        ({"cards": {"A": 3}}, '"cards.B" is null'),
        ({"cards": {"A": 60, "B": 60}}, "<= 100"),
        ({"touched": {"A": "A"}}, '"touched.A" is "A"'),
        ({"touched": []}, '"touched" is []'),
        ({"missing": "no"}, "true | false"),
        ({"falsestart": ["A"]}, 'Rename it to "false_start"'),
    ],
)
def test_a_malformed_turn_is_named(change, words):
    with pytest.raises(KarutaError) as raised:
        facts_from_data(PLAIN | change, 7)
    assert word(raised.value).startswith("Turn 7")
    assert words in word(raised.value)
