"""Answers and stores for these tests."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from karuta_trainer.rules.swing import InputKind
from karuta_trainer.storage.answers import Answers
from karuta_trainer.storage.profiles import Profiles
from karuta_trainer.training.answer import Answer, Sense, Verdict

MONDAY = datetime(2025, 3, 3, 20, tzinfo=timezone(timedelta(hours=9)))
KIMI_HA, KIMI_O = 15, 50


def answer(poem=1, seconds=0.5, day=0, **changes):
    at = MONDAY + timedelta(days=day)
    usual = Answer(at, poem, Sense.EAR, Verdict.RIGHT, seconds, True, InputKind.MOUSE, "chant", 2)
    return replace(usual, **changes)


def mistake(poem, taken, **changes):
    return answer(poem, verdict=Verdict.WRONG, confused_with=taken, **changes)


def record(store, given, drill="take", variant=""):
    answers = Answers(store, Profiles(store).current().id)
    with store.transaction():
        run_id = answers.start_run(drill, variant, MONDAY)
        for each in given:
            answers.add(run_id, each)
    return run_id


def slow_on_kimi():
    """Six cards at 500 ms, and きみがためは at 800 ms and then taken for its sister."""
    usual = [answer(poem) for poem in range(1, 7) for _ in range(3)]
    return [*usual, *[answer(KIMI_HA, 0.8)] * 3, mistake(KIMI_HA, KIMI_O)]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())
