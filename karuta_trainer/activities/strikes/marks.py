"""The marks file of a saved reading, as `karuta read --marks` writes it."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.sound.script import Mark
from karuta_trainer.sound.strikes.turn import Moments
from karuta_trainer.storage.files import read_json

_LONGEST_VERSE = 30
_LONGEST_READING = 24 * 3600
_USUAL_VERSE = 4.0  # For marks that give no morae.


def marks_text(marks: Iterable[Mark]) -> str:
    entries = [asdict(mark) for mark in marks]
    for entry in entries:
        if not entry["approximate"]:
            del entry["approximate"]
    return json.dumps(entries, ensure_ascii=False, indent=1)


def read_marks(path: Path) -> list[tuple[int, Moments]]:
    """Each poem and its moments, in reading order."""
    entries = read_json(path)
    if not isinstance(entries, list) or not entries:
        raise KarutaError("strikes.not_marks", path=path)
    marks: list[tuple[int, Moments]] = []
    for number, entry in enumerate(entries, 1):
        try:
            marks.append(_parse(entry, marks[-1][1].upper if marks else -1))
        except (KeyError, TypeError, ValueError, OverflowError):
            raise KarutaError("strikes.bad_mark", path=path, number=number) from None
    return marks


def _parse(entry: Any, after: float) -> tuple[int, Moments]:
    poem, upper, decides = float(entry["poem"]), float(entry["upper"]), float(entry["decides"])
    last = max(map(float, entry.get("morae") or [decides + _USUAL_VERSE]))
    in_order = after < upper <= decides <= last <= upper + _LONGEST_VERSE
    if poem not in ALL_CARDS or not in_order or not 0 <= upper < _LONGEST_READING:
        raise ValueError("not a poem's moments")
    return math.floor(poem), Moments(upper, decides, last, entry.get("approximate") is True)
