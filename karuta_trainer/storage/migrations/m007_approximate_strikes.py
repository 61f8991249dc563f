"""Whether a strike was timed from a voice's doubtful marks."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.execute("ALTER TABLE reading_strikes ADD COLUMN approximate INTEGER NOT NULL DEFAULT 0")
