"""Putting a backup in place of the present data. Nothing changes until it has been checked."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from karuta_trainer.reasons import KarutaError
from karuta_trainer.storage import backups, migrations
from karuta_trainer.storage.archive import (
    VOICES,
    ZIP_MARK,
    Report,
    check_room,
    quietly,
    unpack_backup,
    write_backup,
)
from karuta_trainer.storage.database import checked_version, explained
from karuta_trainer.storage.home import DATA_FILE

_SQLITE_MARK = b"SQLite format 3\0"


def restore(home: Path, backup: Path, now: datetime, report: Report = quietly) -> Path | None:
    """Returns where the data that was replaced is kept, if there was any.

    The data file is rewritten in one transaction, so a Store that is open simply sees the new
    data. An automatic `.db` copy holds no voices, and leaves the present ones alone.
    """
    zipped, data_file = _is_zipped(backup), home / DATA_FILE
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".restore-", dir=home) as name:
            staged = Path(name)
            if zipped:
                unpack_backup(backup, staged, report)
            else:
                check_room(backup, staged, backup.stat().st_size)
                shutil.copyfile(backup, staged / DATA_FILE)
            _check_and_upgrade(staged / DATA_FILE, backup)
            damaged = _is_damaged(data_file)
            kept = _keep_present(home, damaged, now, report)
            with _voices_swapped(home, staged):
                if damaged:
                    data_file.write_bytes(b"")  # SQLite will not write over what it cannot read.
                _overwrite(data_file, staged / DATA_FILE)
            return kept
    except OSError as error:
        raise KarutaError("file.unwritable", path=home, cause=error.strerror or error) from None


def _is_zipped(backup: Path) -> bool:
    start = _read_start(backup, len(_SQLITE_MARK))
    if not start.startswith((ZIP_MARK, _SQLITE_MARK)):
        raise KarutaError("backup.foreign", path=backup)
    return start.startswith(ZIP_MARK)


def _read_start(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        raise KarutaError("file.not_found", path=path) from None
    except OSError as error:
        raise KarutaError("file.unreadable", path=path, cause=error.strerror) from None


def _check_and_upgrade(copy: Path, backup: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as connection:
            version = _version(connection, backup)
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            db = Database(connection, execute_plugins=False)
            with db.atomic():
                migrations.upgrade(db, version)
            if lacking := _expected_columns() - _columns(db):
                raise sqlite3.DatabaseError(f"no such column: {min(lacking)}")
            if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.DatabaseError(f"FOREIGN KEY: {orphan[0]}, {orphan[2]}")
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise KarutaError("backup.damaged", path=backup, cause=error) from None


def _version(connection: sqlite3.Connection, backup: Path) -> int:
    try:
        version = checked_version(connection, backup, thorough=False)
    except KarutaError as error:
        if error.reason.code != "data.foreign":
            raise
        version = 0
    if version < 1:
        raise KarutaError("backup.foreign", path=backup)
    return version


def _expected_columns() -> set[str]:
    with closing(Database(memory=True, execute_plugins=False)) as db:
        migrations.upgrade(db, 0)
        return _columns(db)


def _columns(db: Database) -> set[str]:
    return {f"{table.name}.{column.name}" for table in db.tables for column in table.columns}


def _is_damaged(data_file: Path) -> bool:
    """A file that is only busy or out of reach is not damaged, and stops the restore."""
    if not data_file.exists():
        return False
    try:
        with explained(data_file), closing(sqlite3.connect(data_file)) as connection:
            backups.check_pages(connection)
    except KarutaError as error:
        if error.reason.code != "data.damaged":
            raise
        return True
    except UnicodeDecodeError:
        return True
    return False


def _keep_present(home: Path, damaged: bool, now: datetime, report: Report) -> Path | None:
    """Sound data is kept as a backup, so restoring that undoes this. The rest is kept as it is."""
    data_file, voices = home / DATA_FILE, home / VOICES
    if not data_file.exists() and not voices.exists():
        return None
    folder = backups.folder_of(data_file)
    folder.mkdir(exist_ok=True)
    kept = folder / f"before-restore-{now:%Y%m%d-%H%M%S-%f}"
    if data_file.exists() and not damaged:
        write_backup(home, kept.with_suffix(".zip"), report)
        return kept.with_suffix(".zip")
    kept.mkdir()
    if data_file.exists():
        shutil.copyfile(data_file, kept / DATA_FILE)
    if voices.exists():
        shutil.copytree(voices, kept / VOICES)
    return kept


@contextmanager
def _voices_swapped(home: Path, staged: Path) -> Iterator[None]:
    """The present voices come back if the block fails."""
    present, incoming = home / VOICES, staged / VOICES
    moves = []
    if incoming.exists():
        moves = [(present, staged / "replaced"), (incoming, present)]
    made = []
    try:
        for source, target in moves:
            if source.exists():
                source.rename(target)
                made.append((source, target))
        yield
    except BaseException:
        for source, target in reversed(made):
            target.rename(source)
        raise


def _overwrite(data_file: Path, checked: Path) -> None:
    def stop_if_busy(status: int, _remaining: int, _total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # It would retry for ever.
            raise KarutaError("data.busy", path=data_file, cause="database is locked")

    with (
        explained(data_file),
        closing(sqlite3.connect(checked)) as source,
        closing(sqlite3.connect(data_file)) as target,
    ):
        source.backup(target, progress=stop_if_busy)
