"""Readings for real cards, the judge's log of their mats, and the strikes heard in them."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.executescript("""
        CREATE TABLE readings (
            id INTEGER PRIMARY KEY,
            profile_id INTEGER NOT NULL REFERENCES profiles (id),
            started_at TEXT NOT NULL,
            plan TEXT NOT NULL,
            mats TEXT NOT NULL,
            progress TEXT NOT NULL
        );
        CREATE INDEX readings_by_profile ON readings (profile_id, id);
        CREATE TABLE judged_entries (
            reading_id INTEGER NOT NULL REFERENCES readings (id),
            position INTEGER NOT NULL,
            mat INTEGER NOT NULL,
            entry TEXT NOT NULL,
            PRIMARY KEY (reading_id, position)
        );
        CREATE TABLE reading_strikes (
            reading_id INTEGER NOT NULL REFERENCES readings (id),
            turn INTEGER NOT NULL,
            seconds REAL,
            PRIMARY KEY (reading_id, turn)
        );
    """)
