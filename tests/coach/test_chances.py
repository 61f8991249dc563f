from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from karuta_trainer.opponents.evaluation import lies, take_chance
from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.player import Opponent
from karuta_trainer.opponents.simulation import play_match
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.deal import deal
from karuta_trainer.rules.match import View
from karuta_trainer.rules.ruling import NOWHERE, Take, TurnFacts, rule
from karuta_trainer.training.coach.chances import Day, Matchup, match_positions
from karuta_trainer.training.coach.playouts import Position, play_out
from tests.coach.histories import POEMS, B, history


def exact_chance(cards, unread, takes, faults, known):
    """Every way the match can go on, each turn settled by the rules engine."""
    if 0 in (cards.a, cards.b):
        return float(cards.a == 0)
    if (cards, unread) not in known:
        live = cards.a + cards.b
        turns = [(None, None, unread - live)] + [
            (side, take, cards[side] * (takes[side] if take is Take.A else 1 - takes[side]))
            for side in Side
            for take in (Take.A, Take.B)
        ]
        rates = [faults[side] * (live + 8) / 35 for side in Side]
        total = 0.0
        for read, take, weight in (turn for turn in turns if turn[2]):
            wrong = frozenset({read.other if read else Side.A})
            for a, chance_a in ((wrong, rates[0]), (NOWHERE, 1 - rates[0])):
                for b, chance_b in ((wrong, rates[1]), (NOWHERE, 1 - rates[1])):
                    after = rule(TurnFacts(read, cards, take, PerSide(a, b))).cards
                    rest = exact_chance(after, unread - 1, takes, faults, known)
                    total += weight / unread * chance_a * chance_b * rest
        known[cards, unread] = total
    return known[cards, unread]


def test_play_outs_settle_turns_as_the_rules_engine_does():
    takes, faults = PerSide(0.7, 0.4), PerSide(0.3, 0.1)
    starts = [(PerSide(1, 1), 2), (PerSide(4, 3), 12), (PerSide(1, 5), 9), (PerSide(2, 2), 14)]
    positions = [Position(*start, takes, takes, faults, np.zeros(1)) for start in starts]
    exact = [exact_chance(*start, takes, faults, {}) for start in starts]
    assert play_out(positions, 40_000) == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize(("a", "b", "cards"), [("B", "C", (9, 6)), ("D", "D", (4, 6))])
def test_play_outs_agree_with_whole_matches_of_the_plain_engine(a, b, cards):
    skills = PerSide(LEVELS[a], LEVELS[b])
    matches = [
        play_match(
            POEMS,
            deal(seed, PerSide(*cards), ghosts=5),
            PerSide(*(Opponent(POEMS, skills[side], side, seed) for side in Side)),
        )
        for seed in range(400)
    ]
    matchup = Matchup.of(None, skills.b, skills.a)
    starts = [match_positions(match, matchup, [0])[0] for match in matches[:40]]
    said = fmean(play_out([start._replace(unread=sum(cards) + 5) for start in starts]))
    assert said == pytest.approx(fmean(m.winner is Side.A for m in matches), abs=0.06)


def test_the_closed_form_race_agrees_with_the_hands():
    said, took = [], []
    for match in history(LEVELS["C"], 6, B) + history():
        for number, turn in enumerate(match.turns):
            if owner := turn.ruling.facts.read:
                view = View(Side.A, turn.board, turn.unread, number, turn.moved_at)
                skill = B if match in history() else LEVELS["C"]
                said.append(take_chance(skill, B, lies(POEMS, view, owner)[turn.poem]))
                took.append(turn.ruling.taker is Side.A)
    said, took = np.array(said), np.array(took)
    for half in (said < np.median(said), said >= np.median(said)):
        assert said[half].mean() == pytest.approx(took[half].mean(), abs=0.07)


def test_an_edge_today_is_learnt_from_the_takes():
    match = history(LEVELS["meijin"], 6, B)[0]
    first, later = match_positions(match, Matchup.of(None, B), [0, 30])
    assert first.edges.mean() == pytest.approx(0, abs=0.01)
    assert later.edges.mean() > 0.3
    assert later.edges.std() < first.edges.std()


def test_a_position_does_not_depend_on_its_company():
    positions = match_positions(history()[0], Matchup.of(None, B), [0, 40, 70])
    assert play_out(positions) == [play_out([position])[0] for position in positions]


def test_players_without_form_or_spread_get_a_chance_too():
    steady = replace(B, spread=0.0, form_spread=0.0)
    (start,) = match_positions(history()[0], Matchup.of(None, steady, steady), [0])
    assert 0.1 < play_out([start])[0] < 0.9


@pytest.mark.parametrize(("early", "learns"), [(NOWHERE, True), (frozenset({Side.A}), False)])
def test_a_race_with_a_false_start_says_nothing_of_form(early, learns):
    day = Day(Matchup(PerSide(LEVELS["B"], LEVELS["B"]), 0))
    before = day._quantiles()
    day.see(rule(TurnFacts(Side.A, PerSide(9, 9), Take.A, false_start=early)), 0.5)
    assert (day._quantiles().mean() > before.mean()) == learns
