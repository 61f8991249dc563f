import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from types import SimpleNamespace

import pytest

from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.player import Opponent
from karuta_trainer.opponents.simulation import play_match
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.deal import deal
from karuta_trainer.storage import backups, migrations
from karuta_trainer.storage.database import Store
from karuta_trainer.storage.matches import Matches
from karuta_trainer.storage.profiles import Profiles


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


@pytest.fixture
def match(poems):
    return play_match(poems, deal(1), PerSide(*(Opponent(poems, LEVELS["C"], s, 1) for s in Side)))


@pytest.fixture
def data_file(match):
    with Store() as store:
        Matches(store, Profiles(store).current().id).create(match, {}, datetime(2026, 1, 1))
    return store.path


def test_a_match_comes_back_whole_and_belongs_to_one_profile(poems, match, data_file):
    with Store() as store:
        profiles = Profiles(store)
        matches = Matches(store, profiles.current().id)
        (entry,) = matches.history()
        assert matches.load(poems, entry.id) == match
        assert (entry.winner, entry.margin) == (match.winner, match.margin)
        other = profiles.add("'); DROP TABLE matches; --")
        assert Matches(store, other.id).history() == []
        assert profiles.named("ＰＬＡＹＥＲ") == profiles.current()
        with pytest.raises(KarutaError, match="taken"):
            profiles.rename(other, " player ")


def overwrite_middle(path):
    with path.open("rb+") as file:
        file.seek(path.stat().st_size - 8192)
        file.write(b"\xff" * 8192)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (overwrite_middle, "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "too_new"),
        (lambda path: run_sql(path, "PRAGMA application_id = 1"), "foreign"),
        (lambda path: path.chmod(0o444), "read_only"),
    ],
)
def test_an_unfit_file_is_refused_untouched(data_file, spoil, code):
    spoil(data_file)
    before = data_file.read_bytes()
    with pytest.raises(KarutaError, match=code):
        Store()
    assert data_file.read_bytes() == before


def test_a_damaged_record_is_named(poems, data_file):
    run_sql(data_file, "DELETE FROM match_events WHERE position = 5")
    with Store() as store, pytest.raises(KarutaError, match="match_damaged"):
        Matches(store, 1).load(poems, 1)


def test_two_windows_cannot_both_add_to_one_match(poems, match, data_file):
    with Store() as store:
        with pytest.raises(KarutaError, match="busy"):
            Matches(store, 1).append(1, match, 3)
        assert Matches(store, 1).load(poems, 1) == match


def test_steps_are_numbered_from_one_without_gaps():
    assert sorted(migrations.steps()) == list(range(1, migrations.latest_version() + 1))


@pytest.mark.parametrize("fails", [False, True])
def test_an_upgrade_is_backed_up_first_and_is_whole_or_nothing(data_file, monkeypatch, fails):
    def upgrade(db):
        db.executescript("CREATE TABLE later (x); SELECT " + ("nonsense" if fails else "1"))

    old = migrations.latest_version()
    steps = migrations.steps() | {old + 1: "later"}
    monkeypatch.setattr(migrations, "steps", lambda: steps)
    monkeypatch.setattr(migrations, "import_module", lambda _: SimpleNamespace(upgrade=upgrade))
    before = data_file.read_bytes()
    if fails:
        with pytest.raises(KarutaError):
            Store()
        assert data_file.read_bytes() == before
    else:
        with Store() as store:
            assert "later" in store.db.table_names()
    (copy,) = backups.folder_of(data_file).glob("before-*")
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (old,)
        assert connection.execute("SELECT count(*) FROM matches").fetchone() == (1,)


def test_daily_backups_follow_changes_and_never_copy_damage(data_file):
    def kept():
        return sorted(path.name for path in backups.folder_of(data_file).iterdir())

    backups.back_up_daily(data_file, date(2026, 3, 1))
    backups.back_up_daily(data_file, date(2026, 3, 2))
    assert kept() == ["daily-2026-03-01.db"]
    overwrite_middle(data_file)
    with pytest.raises(sqlite3.DatabaseError):
        backups.back_up_daily(data_file, date(2026, 3, 3))
    assert kept() == ["daily-2026-03-01.db"]


def test_thinning_keeps_days_then_weeks_then_months():
    today, kept = date(2026, 6, 30), set()
    for age in range(1000, -1, -1):
        kept = backups.days_to_keep({*kept, today - timedelta(age)})
    assert {today - timedelta(age) for age in range(7)} <= kept
    assert {date(2026, 5, 17), date(2025, 12, 31), date(2024, 7, 31)} <= kept
    assert len(kept) <= 7 + 8 + 24
