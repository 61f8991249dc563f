"""An export, with the matches and answers also as sheets that a person can read."""

import json
from functools import partial
from pathlib import Path

from karuta_trainer.activities.match_options import MatchOptions
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import Area, Side
from karuta_trainer.rules.kimariji import kimariji
from karuta_trainer.storage.archive import Report, quietly
from karuta_trainer.storage.export import Row, Sheet, export

_MATCHES = ("player", "date", "opponent", "result", "margin", "turns", "watched", "match")
_ANSWERS = (
    *("player", "date", "drill", "sense", "poem", "kimariji", "verdict", "milliseconds", "timed"),
    *("input", "voice", "kimariji_length", "basis", "confused_with", "ghost", "territory"),
    *("area", "run", "match"),
)
_MATCH_QUERY = """
    SELECT name, started_at, options, winner, margin, turns, matches.id
    FROM matches JOIN profiles ON profiles.id = profile_id ORDER BY matches.id
"""
_ANSWER_QUERY = """
    SELECT name, at, drill, sense, poem, verdict, answers.seconds, timed, input_kind, voice,
        kimariji_length, basis, confused_with, ghost, side, area, run_id, match_id
    FROM answers JOIN runs ON runs.id = run_id JOIN profiles ON profiles.id = profile_id
    ORDER BY answers.id
"""
_TERRITORIES = {Side.A: "own", Side.B: "opponent's"}
_AREAS = {area.value: area.key for area in Area}


def export_history(data_file: Path, folder: Path, report: Report = quietly) -> list[Path]:
    poems = load_poems()
    names = {poem.number: kimariji(poems, poem.number) for poem in poems}
    sheets = {
        "matches.csv": Sheet(_MATCHES, _MATCH_QUERY, "matches", _match_cells),
        "answers.csv": Sheet(_ANSWERS, _ANSWER_QUERY, "answers", partial(_answer_cells, names)),
    }
    return export(data_file, folder, sheets, report)


def _match_cells(row: Row) -> Row:
    player, at, stored, winner, margin, turns, match_id = row
    options = MatchOptions.from_data(json.loads(stored))
    results = ("near side won", "far side won") if options.watch else ("won", "lost")
    result = dict(zip(Side, results, strict=True)).get(winner, "unfinished")
    return player, _local(at), options.opponent, result, margin, turns, int(options.watch), match_id


def _answer_cells(names: dict[int, str], row: Row) -> Row:
    player, at, drill, sense, poem, verdict, seconds, *how, other, ghost, side, area = row[:-2]
    taken = None if seconds is None else round(seconds * 1000)
    what = player, _local(at), drill, sense, poem, names.get(poem), verdict, taken
    return *what, *how, names.get(other), ghost, _TERRITORIES.get(side), _AREAS.get(area), *row[-2:]


def _local(at: str) -> str:
    """The player's own clock, in the form that a spreadsheet reads as a date."""
    return at[:19].replace("T", " ")
