"""Profiles, settings, and matches as a deal with a log."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.executescript("""
        CREATE TABLE profiles (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
        CREATE TABLE settings (
            profile_id INTEGER NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (profile_id, key)
        );
        CREATE TABLE matches (
            id INTEGER PRIMARY KEY,
            profile_id INTEGER NOT NULL REFERENCES profiles (id),
            started_at TEXT NOT NULL,
            deal TEXT NOT NULL,
            options TEXT NOT NULL,
            winner TEXT,
            margin INTEGER,
            turns INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX matches_by_profile ON matches (profile_id, id);
        CREATE TABLE match_events (
            match_id INTEGER NOT NULL REFERENCES matches (id),
            position INTEGER NOT NULL,
            event TEXT NOT NULL,
            PRIMARY KEY (match_id, position)
        );
    """)
