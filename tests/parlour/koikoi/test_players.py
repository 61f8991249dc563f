from dataclasses import replace
from random import Random

import numpy as np
import pytest

from karuta_trainer.parlour.koikoi.cards import DECK, IDS, listed, mask, month
from karuta_trainer.parlour.koikoi.match import Match
from karuta_trainer.parlour.koikoi.players import PLAYERS, Level, choose, expert_worth, play_match
from karuta_trainer.parlour.koikoi.playouts import OWN, Playouts, coded_points, pile_code
from karuta_trainer.parlour.koikoi.round import DRAW, KOIKOI, STOP, Outcome, Phase, Rules
from karuta_trainer.parlour.koikoi.search import guess
from karuta_trainer.parlour.koikoi.yaku import Table, points
from tests.parlour.koikoi.positions import position


def positions(rules, seed):
    match = Match.begin(rules, seed)
    while not match.over:
        yield match
        match = match.apply(choose(PLAYERS[Level.EXPERT], match))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", [Rules(), Rules(Table.CLASSIC, double_at_seven=True)])
def test_matches_between_computer_players_end(level, rules):
    players = (PLAYERS[level], PLAYERS[Level.EXPERT])
    for seed in range(1 if level is Level.MASTER else 8):
        assert play_match(rules, seed, players).over


@pytest.mark.parametrize("level", Level)
def test_the_hidden_cards_change_no_choice(level):
    chance = Random(1)
    for match in list(positions(Rules(), 5))[:70]:
        now, rival = match.round, 1 - match.round.mover
        hidden, held = [*listed(now.hands[rival]), *now.stock], now.hands[rival].bit_count()
        chance.shuffle(hidden)
        hands = [now.hands[now.mover]] * 2
        hands[rival] = mask(hidden[:held])
        other = replace(match, round=replace(now, hands=tuple(hands), stock=tuple(hidden[held:])))
        assert other.view() == match.view()
        assert choose(PLAYERS[level], other) == choose(PLAYERS[level], match)


def played(level, now):
    return {IDS[PLAYERS[level](Match(0, now).view(), Random(n)).card] for n in range(20)}


def test_what_each_level_captures():
    hand, field = "01-bright 10-animal 04-plain", "01-plain 10-plain"
    now = position(hand, field, "", pile="06-animal 07-animal")
    assert played(Level.EASY, now) == {"01-bright", "10-animal"}
    assert played(Level.NORMAL, now) == {"01-bright"}
    assert played(Level.EXPERT, now) == {"10-animal"}


def test_what_each_level_gives_up():
    now = position("01-ribbon 04-ribbon 12-bright", "02-plain", "")
    assert played(Level.EASY, now) == {"01-ribbon", "04-ribbon", "12-bright"}
    assert played(Level.NORMAL, now) == {"01-ribbon", "04-ribbon"}
    assert played(Level.EXPERT, now) == {"04-ribbon"}


def test_experts_worth_of_the_sake_cup():
    cup, curtain = IDS.index("09-animal"), 1 << IDS.index("03-bright")
    assert expert_worth(0, 0)[cup] == 10 + 4 * 5
    assert expert_worth(curtain, 0)[cup] == expert_worth(0, curtain)[cup] == 10 + 10 + 2 * 5


ONE_POINT, FIVE_POINTS = "02-animal 04-animal 05-animal 08-animal 11-animal", "03-bright 09-animal"


@pytest.mark.parametrize(
    ("level", "pile", "cards", "total", "expected"),
    [
        (Level.EASY, ONE_POINT, 5, 0, STOP),
        (Level.NORMAL, ONE_POINT, 3, 0, KOIKOI),
        (Level.NORMAL, ONE_POINT, 2, 0, STOP),
        (Level.NORMAL, FIVE_POINTS, 5, 0, STOP),
        (Level.NORMAL, ONE_POINT, 5, 29, STOP),
        (Level.EXPERT, FIVE_POINTS, 2, 24, KOIKOI),
        (Level.EXPERT, FIVE_POINTS, 1, 0, STOP),
        (Level.EXPERT, FIVE_POINTS, 5, 25, STOP),
        (Level.EXPERT, FIVE_POINTS + " 08-bright", 5, 0, STOP),
        (Level.MASTER, FIVE_POINTS, 5, 25, STOP),
        (Level.MASTER, ONE_POINT, 5, 0, KOIKOI),
    ],
)
def test_stop_or_koikoi(level, pile, cards, total, expected):
    hand = " ".join(["06-animal", "07-animal", "10-animal", "01-plain", "12-plain"][:cards])
    rival_hand = " ".join(f"0{n}-ribbon" for n in range(1, cards + 1))
    now = position(hand, "06-plain 07-plain", "", pile, rival_hand, phase=Phase.DECIDE)
    assert choose(PLAYERS[level], Match(0, now, (Outcome(0, total, True),))) == expected


def test_master_takes_a_certain_win_though_playing_on_looks_safe():
    now = position("08-bright", "08-plain", "", FIVE_POINTS, "12-plain", phase=Phase.DECIDE)
    assert choose(PLAYERS[Level.MASTER], Match(0, now, (Outcome(0, 25, True),))) == STOP


@pytest.mark.parametrize("table", Table)
def test_coded_piles_score_as_the_rules_do(table):
    chance = Random(2)
    piles = [mask(chance.sample(DECK, size)) for size in range(49) for _ in range(10)]
    coded = coded_points(np.array([pile_code(pile) for pile in piles]), table)
    assert coded.tolist() == [points(pile, table) for pile in piles]


@pytest.mark.parametrize("rules", [Rules(double_at_seven=True), Rules(Table.CLASSIC)])
def test_a_playout_of_the_last_turns_pays_what_the_rules_do(rules):
    """With one card each and no choice of capture, only one thing can happen."""
    compared = set()
    for match in (m for seed in range(25) for m in positions(rules, seed)):
        now, seat = match.round, match.round.mover
        if now.phase is not Phase.DRAW or now.hands[seat]:
            continue
        end = now.apply(DRAW)
        while len(end.legal_moves()) == 1:
            end = end.apply(end.legal_moves()[0])
        if end.outcome is None:
            continue
        own, rivals, stock = (
            np.array(cards, dtype=np.int64).reshape(-1, 1)
            for cards in ([], listed(now.hands[1 - seat]), now.stock)
        )
        piles = np.array([pile_code(now.piles[seat])])
        games = Playouts(match.view(), (own, rivals), stock, np.array([now.field]), piles)
        games.draw(OWN)
        games.check(OWN)
        games.finish()
        assert games.gains[0] == end.outcome.points * (1 if end.outcome.winner == seat else -1)
        compared.add(games.gains[0])
    assert min(compared) < -1 < 1 < max(compared)


def test_guesses_use_the_unseen_cards_and_heed_a_capture_not_made():
    now = position("04-plain 05-plain 06-plain", "01-bright", "07-plain", rival_hand="09-plain")
    view = Match(0, now.apply(now.legal_moves()[0]).apply(DRAW)).view()
    hands, stocks = guess(view, np.random.default_rng(0), 2000)
    assert (listed(view.unseen) == np.sort(np.vstack([hands, stocks]), axis=0).T).all()
    assert (month(hands) == 1).sum() < (month(hands) == 2).sum() / 5
