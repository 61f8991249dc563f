"""Personal layouts, named card sets and mnemonics."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.executescript("""
        CREATE TABLE layouts (
            id INTEGER PRIMARY KEY,
            profile_id INTEGER NOT NULL REFERENCES profiles (id),
            name TEXT NOT NULL,
            blocks TEXT NOT NULL,
            active INTEGER NOT NULL DEFAULT 0,
            UNIQUE (profile_id, name)
        );
        CREATE TABLE card_sets (
            id INTEGER PRIMARY KEY,
            profile_id INTEGER NOT NULL REFERENCES profiles (id),
            name TEXT NOT NULL,
            cards TEXT NOT NULL,
            UNIQUE (profile_id, name)
        );
        CREATE TABLE mnemonics (
            profile_id INTEGER NOT NULL REFERENCES profiles (id),
            poem INTEGER NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (profile_id, poem)
        );
    """)
