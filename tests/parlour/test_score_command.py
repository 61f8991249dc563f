import json

import pytest
from click.testing import CliRunner

from karuta_trainer.cli import karuta


def score(line):
    return CliRunner().invoke(karuta, ["parlour", "score", *line.split(" ")])


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("fifty-one AS KS QS JS 10S", 51),
        ("fifty-one ah,kh,9h\t4c,2d", 24),
        ("fifty-one A♠ ♠K ＱＳ J♠\ufe0f TS", 51),
        ("fifty-one AS AH AD 9C 2C", -22),
        ("hohpai 1-2 3-6 4-5 1-4 2-6 3-5", 5),
        ("hohpai 2-1 63 ４－５ 1–4 2:6、3-5", 5),
        ("hohpai --tok-scoring 1-2 3-6 4-5 1-4 2-6 3-5", 4),
        ("hohpai 6-6 6-6 3-6 5-5 2-5 3-5", 2),
        ("hohpai --no-sok 6-6 6-6 3-6 5-5 2-5 3-5", 0),
        ("hohpai 6-6 3-6 1-1 5-6 5-6 3-5", 0),
    ],
)
def test_hands(line, points):
    assert json.loads(score(f"{line} --json").stdout) == {"points": points}


@pytest.mark.parametrize(("table", "points"), [("standard", 5), ("classic", 6)])
def test_a_capture_pile(table, points):
    result = score(f"koikoi --table {table} 01-bright 03-bright 12-bright --json")
    assert json.loads(result.stdout) == {"points": points, "yaku": ["Three Brights"]}


@pytest.mark.parametrize("dash", "‐‑‒–—−ー－")
def test_cards_and_tiles_take_the_same_dashes(dash):
    for line in ("koikoi 03-bright 09-animal", "hohpai 1-2 3-6 4-5 1-4 2-6 3-5"):
        assert score(line.replace("-", dash)).stdout.startswith("5 points")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("koikoi 01-plain", "0 points (no yaku)"),
        ("fifty-one 2C 3C 4C AD 5S", "-3 points (counting diamonds)"),
        ("hohpai 1-4 2-4 3-4 4-4 4-5 4-6", "4 points (Straight with 4s)"),
    ],
)
def test_output_for_people(line, said):
    assert score(line).stdout == said + "\n"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("koikoi 01-bright 13-plain", "13-plain"),
        ("koikoi 01-bright 03-bright 03-bright", "03-bright"),
        ("fifty-one AS KS QS JS 11S", "“11S” is not a card"),
        ("fifty-one AS KS QS 9H 9H", "“9H” is given twice"),
        ("fifty-one AS KS", "five cards, not 2"),
        ("hohpai 1-2 3-7", "“3-7” is not a tile"),
        ("hohpai 1-2 2-1 4-5 1-4 2-6 3-5", "“2-1” is given too often"),
        ("hohpai 6-6 6-6 6-6 1-4 2-6 3-5", "“6-6” is given too often"),
        ("hohpai --short-set 6-6 1-1 2-2 1-4 2-6 3-5", "“6-6” is not in the short set"),
        ("hohpai 1-2", "six tiles, not 1"),
        ("hohpai --tok-scoring --culin-straights 1-2", "Choose one"),
    ],
)
def test_bad_input_is_named(line, named):
    result = score(f"{line} --json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr
