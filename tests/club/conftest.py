from datetime import date

import pytest

from karuta_trainer.activities.club.session import EventSession, individuals
from karuta_trainer.club.event import Entrant, Options
from karuta_trainer.club.players import Player
from karuta_trainer.storage.club import ClubStore
from karuta_trainer.storage.database import Store


@pytest.fixture
def club():
    with Store() as store:
        yield ClubStore(store)


@pytest.fixture
def begin(club, poems):
    """Starts an event of new players, one for each letter of `grades`."""

    def begun(grades, squad=0, **options):
        club.save_players(Player(f"p{n}", grade, f"club{n % 3}") for n, grade in enumerate(grades))
        players = club.players()[-len(grades) :]
        entrants = individuals(players)
        if squad:
            ids = [player.id for player in players]
            starts = range(0, len(ids), squad)
            entrants = [Entrant(tuple(ids[n : n + squad]), team=f"t{n}") for n in starts]
        day = date(2025, 7, 5)
        return EventSession.begin(club, poems, "Cup", day, Options(**options), entrants, 1)

    return begun
