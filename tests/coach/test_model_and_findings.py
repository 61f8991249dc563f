import json
from dataclasses import replace
from itertools import product
from math import inf
from statistics import fmean

import pytest

from karuta_trainer.opponents.evaluation import TURNS_A_MATCH, Lie, take_chance
from karuta_trainer.opponents.levels import (
    LEVELS,
    ConfusedPair,
    SlowCorner,
    skill_from_data,
    skill_to_data,
)
from karuta_trainer.reasons import Reason
from karuta_trainer.rules.board import Area, PerSide, Place, Side
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.text import set_language, word
from karuta_trainer.training.coach.findings import findings
from karuta_trainer.training.coach.model import fit_player
from karuta_trainer.training.coach.results import Corner, Topic
from tests.coach.histories import CARD, B, history, made_with, marked, rewritten

CORNER = Corner(False, Area.RIGHT_LOWER)
PAIR = tuple(sorted((CARD["あきか"], CARD["あきの"])))
CORNERED = replace(B, slow_corners=(SlowCorner(*CORNER, 0.25),))
WEAK = {
    Topic.SLOW_CORNER: (CORNERED, 10),
    Topic.SHORTENING: (replace(B, tracking=0.0), 10),
    Topic.MOVED_CARDS: (replace(B, forgetting_moved=0.5, relearning=inf), 10),
    Topic.CONFUSED_PAIR: (replace(B, confused_pairs=(ConfusedPair(*PAIR, 0.5),)), 30),
    Topic.FAULTS: (replace(B, confusion=0.3), 10),
}


@pytest.mark.parametrize("topic", WEAK)
def test_a_planted_weakness_comes_first_and_can_be_stored(topic):
    first = findings(history(*WEAK[topic]))[0]
    assert first.topic is topic
    assert first.cards
    assert first.cost > 0
    assert first.corner == (CORNER if topic is Topic.SLOW_CORNER else None)
    assert topic is not Topic.CONFUSED_PAIR or first.cards == PAIR
    stored = Reason(first.reason.code, json.loads(json.dumps(first.reason.params)))
    english = word(stored)
    set_language("ja")
    assert word(first.reason) == word(stored) != english


def test_a_match_between_equals_is_as_long_as_fault_rates_suppose():
    turns = fmean(len(match.turns) for match in history(matches=30))
    assert turns == pytest.approx(TURNS_A_MATCH, abs=4)


def test_the_delay_of_a_slip_is_not_counted_twice():
    """The most confused level shows it most: its model would lose to the real one."""
    real = replace(LEVELS["E"], form_spread=0.0)
    histories = [history(real, 30, real, seed) for seed in (1, 2)]
    models = [fit_player(matches, side).skill() for matches in histories for side in Side]
    lies = [
        Lie(own, Place(area, 1), shortened=shortened, age=age)
        for own, area, shortened, age in product((True, False), Area, (0, 1), (None, None, 15))
    ]
    takes = [take_chance(model, real, lie) for model in models for lie in lies]
    assert fmean(takes) == pytest.approx(0.5, abs=0.02)


def test_a_sound_player_is_told_nothing():
    assert findings(history()) == findings(history(), Side.B) == findings([]) == []


def test_the_far_side_is_judged_from_its_own_seat():
    matches = history(B, 10, CORNERED)
    assert [finding.corner for finding in findings(matches, Side.B)] == [CORNER]


@pytest.mark.parametrize("name", ["E", "C", "meijin"])
def test_the_level_is_found_even_against_a_stronger_or_weaker_opponent(name):
    level = fit_player(history(LEVELS[name], 6, LEVELS["D" if name == "E" else "B"])).level
    assert level.name == name
    assert level.low < level.value < level.high < level.low + 1


def test_the_interval_narrows_with_matches():
    widths = [(m := fit_player(history()[:n]).level).high - m.low for n in (0, 1, 10)]
    assert widths[0] > 3 > widths[1] > 1.5 * widths[2]


def test_the_likeness_has_the_players_speed_and_habits():
    skill = fit_player(history(CORNERED, 10)).skill()
    assert skill.thinking + skill.travel == pytest.approx(B.thinking + B.travel, rel=0.15)
    ((own, area, delay),) = skill.slow_corners
    assert (Corner(own, area), delay) == (CORNER, pytest.approx(0.25, abs=0.08))
    assert skill_from_data(json.loads(json.dumps(skill_to_data(skill)))) == skill
    assert fit_player(history(skill, 6)).level.name == "B"


def test_times_by_corner_show_the_slow_one():
    seconds = fit_player(history(CORNERED, 10)).seconds_by_corner
    assert max(seconds, key=seconds.get) == CORNER


def test_nothing_is_learnt_from_swings_that_a_person_would_not_have_made():
    def stopping(match):
        closes = {turn.poem: turn.race.closes_at for turn in match.turns}

        def change(played):
            made = tuple(s for s in played.swings.a if s.began <= closes[played.poem])
            return replace(played, swings=PerSide(made, played.swings.b))

        return rewritten(match, change)

    matches = history()[:3]
    stopped = [stopping(match) for match in matches]
    assert [match.log for match in stopped] != [match.log for match in matches]
    assert fit_player(stopped).skill() == fit_player(matches).skill()


@pytest.mark.parametrize("marks", [{"assisted": True}, {"reliable": False}])
def test_untimed_turns_are_left_out(marks):
    model = fit_player([marked(match, **marks) for match in history()[:2]])
    assert (model.timed_cards, model.skill()) == (0, fit_player([]).skill())


def test_times_of_another_input_or_voice_are_counted_but_not_pooled():
    slow, latest = history(LEVELS["E"], 6, LEVELS["D"])[0], history()[0]
    alone = fit_player([latest])
    for other in (made_with(slow, InputKind.KEY), marked(slow, voice="another")):
        model = fit_player([other, latest])
        assert (model.seconds, model.conditions) == (alone.seconds, alone.conditions)
        assert model.left_out == fit_player([slow]).timed_cards > 0
