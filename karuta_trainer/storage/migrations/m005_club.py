"""The club's roster, and its events with their draws and results."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.executescript("""
        CREATE TABLE club_players (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            class TEXT,
            club TEXT NOT NULL,
            dan INTEGER,
            active INTEGER NOT NULL
        );
        CREATE TABLE club_events (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            day TEXT NOT NULL,
            revision INTEGER NOT NULL,
            event TEXT NOT NULL
        );
    """)
