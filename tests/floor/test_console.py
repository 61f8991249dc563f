import csv
import json
from datetime import datetime
from random import Random

import pytest

from karuta_trainer.activities.floor.console import Console, Question
from karuta_trainer.activities.floor.sheet import sheet_html, strike_text, write_sheet_csv
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.judged import Call, Called, LaidOut, Mat, Named, Result, replay
from karuta_trainer.rules.judged_layout import name_cards
from karuta_trainer.rules.judged_record import entry_from_data, entry_to_data
from karuta_trainer.rules.reading import ReadingPlan
from karuta_trainer.rules.ruling import Take, rule
from karuta_trainer.storage.database import Store
from karuta_trainer.storage.profiles import Profiles
from karuta_trainer.storage.readings import Readings

A, B = Side
NAMES = PerSide("Ann", "Ben")
PLAN = ReadingPlan(tuple(range(1, 91)))


@pytest.fixture
def readings():
    with Store() as store:
        yield Readings(store, Profiles(store).current().id)


@pytest.fixture
def judge(poems, readings):
    def judge(*counts, names=NAMES, on_result=None):
        mats = [Mat(names, PerSide(count, count)) for count in counts]
        reading = readings.create(PLAN, mats, 0, datetime(2026, 1, 2))
        console = Console(poems, readings, reading, on_result)
        console.reached = 20
        return console

    return judge


@pytest.mark.parametrize("seed", range(40))
def test_what_is_known_of_the_layout_is_true_of_the_floor(seed):
    """Sends are named or not at random; the log goes through JSON."""
    chance = Random(seed)
    dealt, order = chance.sample(range(1, 101), 30), chance.sample(range(1, 101), 100)
    floor = PerSide(set(dealt[:15]), set(dealt[15:]))
    log, truths = [LaidOut(PerSide(tuple(dealt[:15]), tuple(dealt[15:])))], []
    for turn, poem in enumerate(order):
        read = next((side for side in Side if poem in floor[side]), None)
        touched = (frozenset(s for s in Side if chance.random() < 0.1) for _ in Side)
        call = Call(read, read and chance.choice(list(Take)), PerSide(*touched))
        ruling = rule(call.facts(PerSide(len(floor.a), len(floor.b))))
        truths.append((ruling, PerSide(set(floor.a), set(floor.b))))
        floor[read or A].discard(poem)
        sent = chance.sample(sorted(floor[ruling.sender or A]), ruling.sends)
        for card in sent:
            floor[ruling.sender].remove(card)
            floor[ruling.sender.other].add(card)
        log += [Called(turn, call), Named(turn, tuple(c for c in sent if chance.random() < 0.8))]
        if ruling.winner:
            break
    stored = [entry_from_data(json.loads(json.dumps(entry_to_data(entry)))) for entry in log]
    assert stored == log
    match = replay(Mat(NAMES, PerSide(15, 15)), order, stored)
    assert match.result == Result(ruling.winner, len(floor[ruling.winner.other]))
    for turn, (truth, held) in zip(match.turns, truths, strict=True):
        assert turn.ruling == truth
        assert set(turn.board.cards) == held.a | held.b
        assert all(side in turn.holdings.may_lie_in(card) for side in Side for card in held[side])


def test_a_layout_knows_territories_and_ghosts_and_follows_sends(judge):
    console = judge(3)
    console.lay_out(PerSide("1 ３、hanano", "アマツ 4,14"))
    assert console.territory is A
    console.side(B)
    assert console.question is Question.SENT
    for text, code in (("3", "not_there"), ("4 14", "too_many_sent")):
        with pytest.raises(KarutaError, match=code):
            console.name_sent(text)
    console.name_sent("た")
    assert console.question is Question.GHOST
    console.side(A)
    assert len(console.match.turns) == 1
    console.ghost()
    console.side(A)
    assert (console.turn, console.territory) == (3, A)
    assert console.match.turns[0].sent == (4,)


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [
        ("1 あ", "3 4", "ambiguous"),
        ("1 あきの", "3 4", "twice"),
        ("1 2", "2 4", "twice"),
        ("1 2", "3", "count"),
        ("1 2", "3 99", "never_read"),
        ("1 ぬ", "3 4", "unknown"),
        ("1 " * 9000, "", "too_long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_wrong_layout_is_refused_whole(judge, first, second, code):
    console = judge(2)
    with pytest.raises(KarutaError, match=code):
        console.lay_out(PerSide(first, second))
    assert console.log == []


def test_every_kimariji_names_its_own_card(poems):
    from karuta_trainer.rules.kimariji import deciding_length

    for poem in poems:
        length = deciding_length(poems, poem.number)
        for text in (poem.opening(length), poem.opening_romaji(length)):
            assert name_cards(poems, text) == (poem.number,)


def test_mats_end_at_their_own_times_and_corrections_are_reported(judge, readings):
    results = []
    console = judge(1, 2, 9, on_result=lambda mat, _old, new: results.append((mat.cards.a, new)))
    console.ghost_everywhere()
    assert [len(match.turns) for match in console.matches] == [1, 1, 1]
    for side in (A, A, B, B):
        console.side(side)
    assert (results, console.mat) == ([(1, Result(A, 1))], 2)
    console.select(1)  # The third mat is left to count for itself.
    console.side(B)
    console.side(B)
    assert results[1:] == [(2, Result(B, 2))]
    console.select(2)
    console.declare(Result(A, 4))
    assert console.played_out
    console.select(0, 0)
    console.touch(A, A)
    console.keep_take()
    assert (results[-1], console.match.surplus) == ((1, Result(B, 2)), 1)
    console.undo()
    assert results[-1] == (1, Result(A, 1))
    console.undo()
    assert results[-1] == (9, None)
    assert not console.played_out
    assert [sheet.match for sheet in readings.judged_matches()] == console.matches


def test_a_strike_on_a_ghost_is_shown_and_never_ruled(judge, readings):
    console = judge(5)
    console.hear(0, 0.25)
    console.hear(1, None)
    console.ghost()
    (sheet,) = readings.judged_matches()
    assert sheet.match.cards == PerSide(5, 5)
    assert [strike_text(sheet, n) for n in range(3)] == ["+250 ms: possible fault", "not heard", ""]


def test_names_stay_text_on_a_sheet(judge, poems, tmp_path):
    console = judge(1, names=PerSide("=1+1", "<b>Ben"))
    console.side(A)
    console.side(A)
    write_sheet_csv(tmp_path / "a.csv", poems, console.sheet)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["Taken by"], row["Result"]) == ("'=1+1", "'=1+1 won by 1 card")
    assert "<b>" not in sheet_html(poems, console.sheet)


def test_a_damaged_log_is_named(judge, readings):
    judge(2).ghost()
    with Store() as other, other.transaction() as db:
        db.execute("UPDATE judged_entries SET entry = '{}'")
    with pytest.raises(KarutaError, match="reading_damaged"):
        readings.judged_matches()
