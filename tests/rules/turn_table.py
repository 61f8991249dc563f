"""Reads `turns.txt` into the JSON shapes of `karuta rule`."""

from pathlib import Path


def _maybe(cell):
    return None if cell == "-" else cell


def _pair(cell):
    return dict(zip("AB", map(int, cell.split("-")), strict=True))


def _parse(line):
    happened, ruled = (half.split() for half in line.split("=>"))
    cards, read, take, by_a, by_b, *otherwise = happened
    turn = {
        "read": read,
        "cards": _pair(cards),
        "take": _maybe(take),
        "touched": {"A": list(by_a.strip("-")), "B": list(by_b.strip("-"))},
        "false_start": [side for word in otherwise for side in word.partition("early:")[2]],
        "missing": "missing" in otherwise,
    }
    taker, faults, send, after, winner, name = ruled
    ruling = {
        "taker": _maybe(taker),
        "faults": _pair(faults),
        "sender": _maybe(send[0]),
        "sends": int(send[1:] or 0),
        "cards": _pair(after),
        "winner": _maybe(winner),
        "name": _maybe(name),
    }
    return turn, ruling


LINES = Path(__file__).with_name("turns.txt").read_text(encoding="utf-8").splitlines()
TURNS = [_parse(line) for line in LINES if not line.startswith("#")]
