"""Styles, evaluated sends, covering, the scale of strength and the adaptive opponent."""

import json
from dataclasses import replace
from math import inf, nan
from statistics import fmean

import pytest

from karuta_trainer.opponents.adaptive import Outcome, adapted_skill, adapted_strength
from karuta_trainer.opponents.levels import (
    LEVELS,
    ConfusedPair,
    SlowCorner,
    skill_from_data,
    skill_to_data,
)
from karuta_trainer.opponents.player import Opponent
from karuta_trainer.opponents.simulation import nominal_timing, simulate
from karuta_trainer.opponents.strength import STRONGEST, WEAKEST, skill_at, strength_of
from karuta_trainer.opponents.styles import Style, styled
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import Area, Board, PerSide, Side, Territory
from karuta_trainer.rules.kimariji import kimariji
from karuta_trainer.rules.match import View
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.rules.tally import tally

POEMS = load_poems()
CARD = {kimariji(POEMS, number): number for number in ALL_CARDS}


def test_each_style_shows_in_the_tally():
    across, faults = {}, {}
    for style in Style:
        skills = PerSide(styled(LEVELS["B"], style), LEVELS["B"])
        tallies = [tally(match, Side.A) for match in simulate(POEMS, skills, 12, seed=1)]
        across[style] = fmean(t.attacked / (t.attacked + t.defended) for t in tallies)
        faults[style] = fmean(t.faults for t in tallies)
    assert across[Style.ATTACKING] > across[Style.BALANCED] > across[Style.DEFENSIVE]
    assert faults[Style.GAMBLING] > 2 * faults[Style.BALANCED]


def test_upper_levels_send_by_evaluation_and_lower_ones_by_rule():
    own = {Area.LEFT_UPPER: ["はるす"], Area.RIGHT_LOWER: ["む", "す", "め", "ふ"]}
    a = Territory.of({area: [CARD[name] for name in names] for area, names in own.items()})
    view = View(Side.A, Board(a, Territory.of({Area.LEFT_LOWER: [CARD["せ"]]})), ALL_CARDS, 3, {})
    by_rule = Opponent(POEMS, replace(LEVELS["C"], judgement=1.0), Side.A, 0).choose_send(view)
    assert by_rule in a.blocks[Area.RIGHT_LOWER]
    assert Opponent(POEMS, LEVELS["A"], Side.A, 0).choose_send(view) == CARD["はるす"]


def test_of_two_parted_long_cards_it_covers_its_own():
    own, far = CARD["きみがためお"], CARD["きみがためは"]
    board = Board(*(Territory.of({Area.LEFT_LOWER: [card]}) for card in (own, far)))
    view = View(Side.A, board, ALL_CARDS, 3, {})

    def travel(card, covering):
        skill = replace(LEVELS["A"], covering=covering, haste=0, confusion=0, forgetting=0)
        (swing,) = Opponent(POEMS, skill, Side.A, 0).swings(view, card, nominal_timing(POEMS[card]))
        return swing.hits[0].at - swing.began

    assert travel(own, 1.0) < travel(own, 0.0) / 2
    assert travel(far, 1.0) == travel(far, 0.0)


def test_a_confused_pair_is_confused_in_one_territory_too():
    pair = CARD["あきか"], CARD["あきの"]
    own = Territory.of({Area.LEFT_LOWER: pair[:1], Area.RIGHT_LOWER: pair[1:]})
    view = View(Side.A, Board(own, Territory.of({Area.LEFT_LOWER: [CARD["す"]]})), ALL_CARDS, 3, {})
    skill = replace(LEVELS["D"], safe_point=1, forgetting=0, confusion=0, spread=0)
    skill = replace(skill, confused_pairs=(ConfusedPair(*pair, 0.5),))
    timing = nominal_timing(POEMS[pair[0]])
    hands = [Opponent(POEMS, skill, Side.A, n).swings(view, pair[0], timing) for n in range(300)]
    assert fmean(swings[0].hits[0].card == pair[1] for swings in hands) == pytest.approx(0.5, 0.2)


def test_the_scale_passes_through_the_levels():
    assert [skill_at(float(rung)) for rung in range(6)] == list(LEVELS.values())
    for strength in (WEAKEST, -0.5, 0.3, 2.5, 4.9, STRONGEST):
        assert strength_of(skill_at(strength)) == pytest.approx(strength, abs=0.02)


def test_the_adaptive_opponent_follows_results():
    assert adapted_skill([], start=2.0) == LEVELS["C"]
    assert adapted_strength([Outcome(2.0, -7)]) < 2 < adapted_strength([Outcome(2.0, 7)])
    assert adapted_strength([Outcome(2.0, -7), Outcome(2.0, 7)]) > 2
    assert adapted_strength([Outcome(WEAKEST, -40)] * 50) == WEAKEST


def test_the_adaptive_opponent_finds_the_player():
    outcomes = []
    for seed in range(12):
        strength = adapted_strength(outcomes)
        (match,) = simulate(POEMS, PerSide(LEVELS["B"], skill_at(strength)), 1, seed)
        outcomes.append(Outcome(strength, match.margin * (1 if match.winner is Side.A else -1)))
    assert fmean(outcome.strength for outcome in outcomes[-4:]) == pytest.approx(3, abs=0.6)


def test_a_skill_survives_json():
    corner = SlowCorner(True, Area.LEFT_UPPER, 0.2)
    skill = replace(LEVELS["B"], relearning=inf, slow_corners=(corner,))
    assert skill_from_data(json.loads(json.dumps(skill_to_data(skill), allow_nan=False))) == skill


@pytest.mark.parametrize(
    "damage",
    [
        {"thinking": nan},
        {"travel": "1"},
        {"tracking": 2},
        {"new": 1},
        {"slow_corners": [[1, 9, 1]]},
    ],
)
def test_a_damaged_skill_is_refused(damage):
    with pytest.raises((ValueError, TypeError)):
        skill_from_data(skill_to_data(LEVELS["B"]) | damage)
