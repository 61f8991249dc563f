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
        CREATE TABLE summary_cards (
            profile_id INTEGER NOT NULL, sense TEXT NOT NULL, poem INTEGER NOT NULL,
            asked INTEGER NOT NULL, known INTEGER NOT NULL,
            stability REAL NOT NULL, difficulty REAL NOT NULL,
            reviewed_on TEXT NOT NULL, due_on TEXT NOT NULL, lapsed INTEGER NOT NULL,
            PRIMARY KEY (profile_id, sense, poem)
        ) WITHOUT ROWID;
        CREATE TABLE summary_confusions (
            profile_id INTEGER NOT NULL, sense TEXT NOT NULL, poem INTEGER NOT NULL,
            mistaken INTEGER NOT NULL, count INTEGER NOT NULL, last_on TEXT NOT NULL,
            unsettled INTEGER NOT NULL,
            PRIMARY KEY (profile_id, sense, poem, mistaken)
        ) WITHOUT ROWID;
        CREATE INDEX summary_confusions_unsettled
            ON summary_confusions (profile_id, sense, poem, unsettled) WHERE unsettled > 0;
        CREATE TABLE summary_conditions (
            id INTEGER PRIMARY KEY,
            profile_id INTEGER NOT NULL, sense TEXT NOT NULL, task TEXT NOT NULL,
            input_kind TEXT NOT NULL, voice TEXT NOT NULL, basis TEXT NOT NULL,
            count INTEGER NOT NULL DEFAULT 0, last_on TEXT NOT NULL DEFAULT '',
            UNIQUE (profile_id, sense, task, input_kind, voice, basis)
        );
        CREATE TABLE summary_times (
            condition_id INTEGER NOT NULL, facet TEXT NOT NULL, key INTEGER NOT NULL,
            times BLOB NOT NULL,
            PRIMARY KEY (condition_id, facet, key)
        );
    """)
