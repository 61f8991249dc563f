"""Runs and their answers, and the summaries that are derived from them."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.executescript("""
        CREATE TABLE runs (
            id INTEGER PRIMARY KEY,
            profile_id INTEGER NOT NULL REFERENCES profiles (id),
            drill TEXT NOT NULL,
            variant TEXT NOT NULL,
            started_at TEXT NOT NULL,
            seconds REAL,
            paused INTEGER NOT NULL DEFAULT 0,
            sets_record INTEGER NOT NULL DEFAULT 0,
            match_id INTEGER UNIQUE REFERENCES matches (id),
            turns_seen INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX runs_by_record ON runs (profile_id, drill, variant, seconds) WHERE sets_record;
        CREATE TABLE answers (
            id INTEGER PRIMARY KEY,
            run_id INTEGER NOT NULL REFERENCES runs (id),
            at TEXT NOT NULL,
            poem INTEGER NOT NULL,
            sense TEXT NOT NULL,
            verdict TEXT NOT NULL,
            seconds REAL,
            timed INTEGER NOT NULL,
            input_kind TEXT NOT NULL,
            voice TEXT NOT NULL,
            kimariji_length INTEGER NOT NULL,
            basis TEXT NOT NULL,
            confused_with INTEGER,
            side TEXT,
            area INTEGER,
            depth INTEGER,
            ghost INTEGER NOT NULL
        );
        CREATE INDEX answers_by_run ON answers (run_id);
    """)
