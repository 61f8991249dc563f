from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from karuta_trainer.parlour.koikoi.players import PLAYERS, Level, choose
from karuta_trainer.parlour.koikoi.ranking import Result, leaderboard
from karuta_trainer.parlour.koikoi.round import Rules
from karuta_trainer.parlour.koikoi.session import GAME, Session, results
from karuta_trainer.parlour.koikoi.yaku import Table
from karuta_trainer.reasons import KarutaError
from karuta_trainer.storage.database import Store
from karuta_trainer.storage.parlour_games import ParlourGames
from karuta_trainer.storage.profiles import Profiles

NOW = datetime(2026, 1, 3, tzinfo=UTC)
WIN = Result("Aki", Level.NORMAL, Rules(), 31, 10, False, NOW)


@pytest.fixture
def games():
    with Store() as store:
        yield ParlourGames(store, GAME, Profiles(store).named(None).id)


def test_a_match_resumes_from_any_move_and_remembers_a_hint(games):
    session = Session.begin(games, Level.EASY, Rules(), 1, NOW)
    advised, chance = session.hint()
    assert advised in session.match.legal_moves()
    assert 0 < chance < 1
    for _move in range(30):
        session.make(choose(PLAYERS[Level.EXPERT], session.match))
        resumed = Session(games, games.unfinished())
        assert (resumed.match, resumed.level, resumed.ranked) == (session.match, Level.EASY, False)
        session = resumed
    assert results(games) == []


def test_a_log_that_breaks_the_rules_is_reported(games):
    Session.begin(games, Level.EASY, Rules(), 1, NOW)
    games.append(games.unfinished().id, 0, "stop")
    with pytest.raises(KarutaError, match=r"parlour\.damaged"):
        Session(games, games.unfinished())


def test_ranking_points():
    assert [replace(WIN, level=level).ranking_points for level in Level] == [10, 30, 100, 300]
    for change in (
        {"rival_total": 31},
        {"total": 9},
        {"hinted": True},
        {"rules": Rules(Table.CLASSIC)},
        {"rules": Rules(double_at_seven=True)},
    ):
        assert replace(WIN, **change).ranking_points == 0


def test_the_leaderboard_holds_each_players_best():
    stronger = replace(WIN, player="Fuyu", level=Level.EXPERT, rival_total=29)
    wider = replace(WIN, player="Haru", rival_total=0)
    later = replace(WIN, player="Natsu", date=NOW + timedelta(days=1))
    others = [replace(WIN, player="Fuyu"), replace(WIN, player="Yuki", total=0)]
    assert leaderboard([later, *others, WIN, wider, stronger]) == [stronger, wider, WIN, later]
