"""The parlour's games, each a seed and a log of moves."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.executescript("""
        CREATE TABLE parlour_games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            profile_id INTEGER NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
            game TEXT NOT NULL,
            started_at TEXT NOT NULL,
            seed INTEGER NOT NULL,
            options TEXT NOT NULL,
            result TEXT
        );
        CREATE INDEX parlour_games_by_player ON parlour_games (game, profile_id);
        CREATE TABLE parlour_moves (
            game_id INTEGER NOT NULL REFERENCES parlour_games (id) ON DELETE CASCADE,
            position INTEGER NOT NULL,
            move TEXT NOT NULL,
            PRIMARY KEY (game_id, position)
        ) WITHOUT ROWID;
    """)
