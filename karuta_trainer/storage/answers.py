"""Runs of a drill and their answers, each committed as it is given."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from karuta_trainer.rules.board import Area, Place, Side
from karuta_trainer.rules.swing import InputKind
from karuta_trainer.storage.database import Store
from karuta_trainer.training.answer import Answer, Basis, Sense, Verdict

COLUMNS = (
    "at, poem, sense, verdict, seconds, timed, input_kind, voice, kimariji_length, basis, "
    "confused_with, side, area, depth, ghost"
)


@dataclass(frozen=True)
class Run:
    """A finished run that may stand as a record."""

    id: int
    started_at: datetime
    seconds: float


class Answers:
    """One profile's answers."""

    def __init__(self, store: Store, profile_id: int) -> None:
        self._store, self._profile_id = store, profile_id

    def start_run(self, drill: str, variant: str, at: datetime) -> int:
        """Records are compared within one drill and variant."""
        with self._store.transaction() as db:
            cursor = db.execute(
                "INSERT INTO runs (profile_id, drill, variant, started_at) VALUES (?, ?, ?, ?)",
                (self._profile_id, drill, variant, at.isoformat(timespec="seconds")),
            )
        return cursor.lastrowid or 0

    def add(self, run_id: int, answer: Answer) -> None:
        with self._store.transaction() as db:
            row = (run_id, *to_row(answer))
            db.execute(f"INSERT INTO answers (run_id, {COLUMNS}) VALUES (?{', ?' * 15})", row)

    def finish_run(self, run_id: int, seconds: float | None, *, paused: bool) -> None:
        """A run that was paused, or that holds an unreliable time, sets no record."""
        with self._store.transaction() as db:
            unreliable = db.execute(
                "SELECT 1 FROM answers WHERE run_id = ? AND seconds IS NOT NULL AND NOT timed",
                (run_id,),
            ).fetchone()
            db.execute(
                "UPDATE runs SET seconds = ?, paused = ?, sets_record = ? WHERE id = ?",
                (seconds, paused, seconds is not None and not paused and not unreliable, run_id),
            )

    def best_runs(self, drill: str, variant: str, limit: int) -> list[Run]:
        """Personal bests, the fastest first."""
        rows = self._store.db.execute(
            "SELECT id, started_at, seconds FROM runs"
            " WHERE profile_id = ? AND drill = ? AND variant = ? AND sets_record"
            " ORDER BY seconds, id LIMIT ?",
            (self._profile_id, drill, variant, limit),
        )
        return [Run(run_id, datetime.fromisoformat(at), seconds) for run_id, at, seconds in rows]

    def run_answers(self, run_id: int) -> list[Answer]:
        query = f"SELECT {COLUMNS} FROM answers WHERE run_id = ? ORDER BY id"
        return [from_row(row) for row in self._store.db.execute(query, (run_id,))]

    def times_by_area(self) -> dict[tuple[Side, Area], tuple[float, int]]:
        """Median seconds and count by ear, for the most used input, voice and basis."""
        from statistics import median

        rows = self._store.db.execute(
            "SELECT input_kind, voice, basis, side, area, answers.seconds FROM answers"
            " JOIN runs ON runs.id = run_id WHERE profile_id = ? AND sense = 'ear' AND timed"
            " AND verdict = 'right' AND area IS NOT NULL AND side IS NOT NULL"
            " AND answers.seconds IS NOT NULL",
            (self._profile_id,),
        ).fetchall()
        ways = [row[:3] for row in rows]
        usual = max(set(ways), key=ways.count, default=None)
        times: dict[tuple[Side, Area], list[float]] = {}
        for row in rows:
            if row[:3] == usual:
                times.setdefault((Side(row[3]), Area(row[4])), []).append(row[5])
        return {key: (median(values), len(values)) for key, values in times.items()}


def to_row(answer: Answer) -> tuple[Any, ...]:
    area, depth = answer.place or (None, None)
    return (
        answer.at.isoformat(timespec="milliseconds"),
        answer.poem,
        answer.sense,
        answer.verdict,
        answer.seconds,
        answer.timed,
        answer.input_kind,
        answer.voice,
        answer.kimariji_length,
        answer.basis,
        answer.confused_with,
        answer.side,
        area,
        depth,
        answer.ghost,
    )


def from_row(row: tuple[Any, ...]) -> Answer:
    at, poem, sense, verdict, seconds, timed, kind, voice, length, basis = row[:10]
    confused_with, side, area, depth, ghost = row[10:]
    return Answer(
        datetime.fromisoformat(at),
        poem,
        Sense(sense),
        Verdict(verdict),
        seconds,
        bool(timed),
        InputKind(kind),
        voice,
        length,
        Basis(basis),
        confused_with,
        Side(side) if side else None,
        None if area is None else Place(Area(area), depth),
        bool(ghost),
    )
