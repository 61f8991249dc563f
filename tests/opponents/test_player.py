"""How a computer player's hand behaves in one turn."""

from dataclasses import replace
from itertools import combinations
from math import inf, nan
from random import Random
from statistics import mean, median

import pytest

from karuta_trainer.opponents.hearing import listen
from karuta_trainer.opponents.levels import LEVELS, ConfusedPair, Skill, SlowCorner
from karuta_trainer.opponents.player import Opponent
from karuta_trainer.opponents.simulation import nominal_timing, simulate
from karuta_trainer.reasons import KarutaError
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import Area, Board, PerSide, Side, Territory
from karuta_trainer.rules.kimariji import deciding_length, kimariji
from karuta_trainer.rules.match import View
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.rules.race import first_reach

POEMS = load_poems()
CARD = {kimariji(POEMS, number): number for number in ALL_CARDS}
STEADY = Skill(0.15, travel=0.1, search=1.0, recovery=0.4, spread=0, form_spread=0, pushing=0)
EAGER = replace(
    LEVELS["meijin"].scaled(3),
    tracking=0.7,
    forgetting=0.2,
    forgetting_moved=0.7,
    stale_reach=0.5,
    confusion=0.3,
    haste=0.5,
    safe_point=0.7,
)
VIEWS = [
    View(Side.B, turn.board, turn.unread, number, turn.moved_at)
    for match in simulate(POEMS, PerSide(LEVELS["C"], LEVELS["C"]), 4, seed=1)
    for number, turn in enumerate(match.turns)
    if number % 12 == 0
]


def view_of(own, other, read=()):
    """B's view of half-rows given as space-separated kimariji."""
    a, b = (
        Territory.of({area: [CARD[name] for name in names.split()] for area, names in side.items()})
        for side in (other, own)
    )
    unread = ALL_CARDS - {CARD[name] for name in read}
    return View(Side.B, Board(a, b), unread, 10, {})


def swings(skill, view, name, seed=0):
    poem = CARD[name]
    return Opponent(POEMS, skill, Side.B, seed).swings(view, poem, nominal_timing(POEMS[poem]))


def reaction(skill, view, name, seed=0):
    poem = CARD[name]
    decides = nominal_timing(POEMS[poem]).decides_at(deciding_length(POEMS, poem, view.unread))
    return first_reach(swings(skill, view, name, seed), poem).at - decides


def touched(skill, view, name, seed=0):
    return [view.board.owner(hit.card) for s in swings(skill, view, name, seed) for hit in s.hits]


SPLIT = view_of(
    {Area.LEFT_LOWER: "む あきの", Area.RIGHT_LOWER: "きみがためは ちは きみがためお"},
    {Area.LEFT_LOWER: "す あきか", Area.RIGHT_UPPER: "いまこ わたのはらや"},
)


@pytest.mark.parametrize("skill", [EAGER, LEVELS["meijin"], LEVELS["B"]])
def test_for_poems_that_open_alike_the_hand_does_the_same_until_they_part(skill):
    early_swings = 0
    for seed, view in enumerate(VIEWS):
        opponent = Opponent(POEMS, skill, Side.B, seed)
        timings = {poem: nominal_timing(POEMS[poem]) for poem in view.unread}
        hand = {poem: opponent.swings(view, poem, timings[poem]) for poem in view.unread}
        for poem in view.unread:
            for rival, shared in POEMS.rivals(poem):
                if rival in view.unread:
                    parts = timings[poem].morae[shared]
                    before = [swing for swing in hand[poem] if swing.began <= parts]
                    assert before == [swing for swing in hand[rival] if swing.began <= parts]
                    early_swings += len(before)
    assert early_swings > 0


def test_even_the_fastest_hand_waits_for_a_vowel_that_decides():
    instant = STEADY.scaled(1000)
    assert swings(instant, SPLIT, "す")[0].began > nominal_timing(POEMS[CARD["す"]]).vowels[0]
    view = view_of({Area.LEFT_LOWER: "なげき"}, {Area.LEFT_LOWER: "なげけ"})
    vowel = nominal_timing(POEMS[CARD["なげき"]]).vowels[2]
    assert swings(instant, view, "なげき")[0].began > vowel


@pytest.mark.parametrize(
    ("name", "by_vowel"), [("あきの", False), ("あらし", False), ("かぜそ", False), ("つき", True)]
)
def test_a_consonant_decides_only_if_it_differs(name, by_vowel):
    timing = nominal_timing(POEMS[CARD[name]])
    cue = listen(POEMS, CARD[name], timing, ALL_CARDS)[-1]
    assert cue.candidates == (CARD[name],)
    assert cue.clear == (timing.vowels if by_vowel else timing.morae)[len(name) - 1]


def test_the_nominal_timing_gives_no_poem_away():
    for poem in POEMS:
        timing = nominal_timing(poem)
        assert len(timing.morae) == len(timing.vowels) == len(poem.upper_morae)
        assert timing.morae[0] == 0
        assert sorted(set(timing.morae)) == list(timing.morae)
        assert timing.vowels[-1] < timing.length
        for rival, shared in POEMS.rivals(poem.number):
            other = nominal_timing(POEMS[rival])
            assert timing.morae[: shared + 1] == other.morae[: shared + 1]
            assert timing.vowels[:shared] == other.vowels[:shared]


@pytest.mark.parametrize("skill", [EAGER, LEVELS["E"], LEVELS["A"]])
def test_one_hand_always_reaches_a_live_card_in_the_end(skill):
    for seed, view in enumerate(VIEWS):
        opponent = Opponent(POEMS, skill, Side.B, seed)
        for card in view.board.cards:
            hand = opponent.swings(view, card, nominal_timing(POEMS[card]))
            assert first_reach(hand[-1:], card)
            times = [time for swing in hand for time in (swing.began, swing.hits[0].at)]
            assert times[0] > 0
            assert times == sorted(times)


def test_answers_do_not_depend_on_what_was_asked_before():
    used = Opponent(POEMS, EAGER, Side.B, 7)
    for view in Random(1).sample(VIEWS, len(VIEWS)):
        fresh = Opponent(POEMS, EAGER, Side.B, 7)
        card = view.board.a.cards[0]
        timing = nominal_timing(POEMS[card])
        assert used.swings(view, card, timing) == fresh.swings(view, card, timing)
        assert used.choose_send(view) == fresh.choose_send(view)


def test_far_cards_take_longer():
    assert reaction(STEADY, SPLIT, "す") > reaction(STEADY, SPLIT, "む") + 0.04


def test_at_the_safe_point_one_sweep_takes_sisters_that_share_a_half_row():
    good = replace(STEADY, safe_point=1.0)
    for name in ("きみがためは", "きみがためお"):
        assert len(swings(good, SPLIT, name)) == 1
        assert reaction(good, SPLIT, name) < -0.5 < 0 < reaction(STEADY, SPLIT, name)


def test_at_the_safe_point_sisters_lying_apart_are_tried_in_turn():
    view = view_of({Area.LEFT_LOWER: "きみがためは", Area.RIGHT_LOWER: "きみがためお"}, {})
    good = replace(STEADY, safe_point=1.0)
    tries = [len(swings(good, view, name)) for name in ("きみがためは", "きみがためお")]
    assert sorted(tries) == [1, 2]


def test_the_safe_point_never_brings_a_fault():
    good = replace(STEADY.scaled(3), safe_point=1.0, covering=1.0, pushing=0.5, tracking=0.5)
    for seed, view in enumerate(VIEWS):
        for name, poem in CARD.items():
            if poem in view.unread:
                assert set(touched(good, view, name, seed)) <= {view.board.owner(poem)}


def test_haste_gains_time_on_the_right_card_and_faults_on_its_ghost():
    rash = replace(STEADY, haste=1.0)
    assert reaction(rash, SPLIT, "いまこ") < reaction(STEADY, SPLIT, "いまこ")
    assert touched(rash, SPLIT, "いまは") == [Side.A]
    assert touched(STEADY, SPLIT, "いまは") == []


def test_a_covered_long_card_is_reached_sooner():
    covering = replace(STEADY, covering=1.0)
    assert reaction(covering, SPLIT, "わたのはらや") < reaction(STEADY, SPLIT, "わたのはらや")
    assert reaction(covering, SPLIT, "す") == reaction(STEADY, SPLIT, "す")


def test_an_attacking_player_is_faster_across_and_guards_its_last_card():
    attacker = replace(STEADY, attack=0.3)
    assert reaction(attacker, SPLIT, "す") < reaction(STEADY, SPLIT, "す")
    assert reaction(attacker, SPLIT, "む") > reaction(STEADY, SPLIT, "む")
    last = view_of({Area.LEFT_LOWER: "む"}, {Area.LEFT_LOWER: "す"})
    assert swings(attacker, last, "む")[0].began < swings(attacker, last, "す")[0].began


def test_a_slow_corner_slows_only_that_corner():
    slow = replace(STEADY, slow_corners=(SlowCorner(False, Area.LEFT_LOWER, 0.25),))
    lost = [reaction(slow, SPLIT, n) - reaction(STEADY, SPLIT, n) for n in ("す", "む", "いまこ")]
    assert lost == pytest.approx([0.25, 0, 0])


def test_a_player_who_does_not_track_the_reading_waits_for_the_full_kimariji():
    view = view_of({Area.LEFT_LOWER: "いまこ む"}, {Area.LEFT_LOWER: "す"}, read=("いまは", "いに"))
    lost = reaction(replace(STEADY, tracking=0), view, "いまこ") - reaction(STEADY, view, "いまこ")
    assert lost == pytest.approx(nominal_timing(POEMS[CARD["いまこ"]]).morae[2])


def test_a_confused_pair_is_confused_as_often_as_planted():
    muddled = replace(STEADY, confused_pairs=(ConfusedPair(CARD["あきの"], CARD["あきか"], 0.5),))
    for name in ("あきの", "あきか"):
        slips = mean(len(set(touched(muddled, SPLIT, name, seed))) == 2 for seed in range(400))
        assert slips == pytest.approx(0.5, abs=0.08)
    assert all(touched(muddled, SPLIT, "む", seed) == [Side.B] for seed in range(20))


def test_moved_cards_are_forgotten_as_often_as_planted_and_relearnt():
    forgetful = replace(STEADY, forgetting_moved=0.5)
    view = replace(SPLIT, moved_at={CARD["む"]: 10})
    later = replace(view, turns_played=10 + 24)

    def searches(skill, view, name):
        return mean(reaction(skill, view, name, seed) > 1 for seed in range(400))

    assert searches(forgetful, view, "む") == pytest.approx(0.5, abs=0.08)
    assert searches(forgetful, later, "む") == pytest.approx(0.125, abs=0.05)
    assert searches(replace(forgetful, relearning=inf), later, "む") == pytest.approx(0.5, abs=0.08)
    assert searches(forgetful, view, "す") == 0


def test_a_forgotten_move_can_send_the_hand_to_the_wrong_territory():
    stale = replace(STEADY, forgetting_moved=1.0, stale_reach=1.0)
    assert touched(stale, replace(SPLIT, moved_at={CARD["む"]: 10}), "む") == [Side.A, Side.B]


def test_the_speed_slider_scales_the_times():
    usual, fast = LEVELS["D"], LEVELS["D"].scaled(2.0)
    ratios = [reaction(fast, SPLIT, "す", n) / reaction(usual, SPLIT, "す", n) for n in range(50)]
    assert ratios == pytest.approx([0.5] * 50)


@pytest.mark.parametrize("speed", [0, -1, inf, nan])
def test_an_impossible_speed_is_refused(speed):
    with pytest.raises(KarutaError, match=r"opponent\.speed"):
        LEVELS["E"].scaled(speed)


def test_each_level_is_faster_than_the_one_before():
    assert list(LEVELS) == ["E", "D", "C", "B", "A", "meijin"]
    times = [median(reaction(s, SPLIT, "す", n) for n in range(100)) for s in LEVELS.values()]
    assert all(slower > faster for slower, faster in combinations(times, 2))


def test_form_differs_by_seed_and_by_side():
    forms = {Opponent(POEMS, LEVELS["C"], side, seed).form for side in Side for seed in range(20)}
    assert len(forms) == 40


@pytest.mark.parametrize(("read", "share"), [((), 0.5), (("あきか",), 0)])
def test_a_card_confused_with_an_unread_ghost_is_reached_late(read, share):
    muddled = replace(STEADY, confused_pairs=(ConfusedPair(CARD["あきの"], CARD["あきか"], 0.5),))
    view = view_of({Area.LEFT_LOWER: "あきの む"}, {Area.LEFT_LOWER: "す"}, read)
    late = mean(reaction(muddled, view, "あきの", seed) > 1 for seed in range(400))
    assert late == pytest.approx(share, abs=0.08)
