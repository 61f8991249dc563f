import pytest

from karuta_trainer.parlour.koikoi.cards import IDS, OF_KIND, Kind, listed, read_cards
from karuta_trainer.parlour.koikoi.yaku import ALL_YAKU, Table, points, score_pile, within_reach
from karuta_trainer.reasons import KarutaError
from karuta_trainer.text import _, set_language, word


def test_the_deck():
    assert [cards.bit_count() for cards in OF_KIND.values()] == [5, 9, 10, 24]
    assert (len(IDS), len(set(IDS))) == (48, 36)


@pytest.mark.parametrize(
    ("pile", "standard", "classic"),
    [
        ("01-bright 03-bright 12-bright", 5, 6),
        ("01-bright 08-bright 11-bright", 0, 0),
        ("01-bright 03-bright 08-bright 12-bright", 8, 10),
        ("01-bright 03-bright 11-bright 12-bright", 7, 8),
        ("01-bright 03-bright 08-bright 11-bright 12-bright 09-animal", 20, 25),
        ("03-bright 08-bright 09-animal", 10, 10),
        ("02-animal 05-animal 06-animal 07-animal 10-animal 11-animal", 7, 7),
        ("01-ribbon 02-ribbon 03-ribbon 06-ribbon 09-ribbon 10-ribbon", 12, 12),
        ("09-animal " + "01-plain 02-plain 04-plain " * 2 + "12-plain " * 3, 0, 0),
        ("01-plain 02-plain 04-plain 05-plain " * 2 + "11-plain " + "12-plain " * 3, 3, 3),
        (" ".join(IDS), 61, 66),
        ("", 0, 0),
    ],
)
def test_worked_piles(pile, standard, classic):
    assert score_pile(pile.split(), "standard")[0] == standard
    assert score_pile(pile.split(), "classic")[0] == classic


@pytest.mark.parametrize(
    ("kinds", "table", "expected"),
    [
        ((Kind.BRIGHT, Kind.ANIMAL), Table.STANDARD, (16_384, 12_194, 99_168)),
        ((Kind.BRIGHT, Kind.ANIMAL), Table.CLASSIC, (16_384, 12_194, 106_848)),
        ((Kind.RIBBON,), Table.STANDARD, (1_024, 654, 2_548)),
        ((Kind.RIBBON,), Table.CLASSIC, (1_024, 654, 2_548)),
    ],
)
def test_every_subset(kinds, table, expected):
    piles = [0]
    for card in listed(sum(OF_KIND[kind] for kind in kinds)):
        piles += [pile | 1 << card for pile in piles]
    scores = [points(pile, table) for pile in piles]
    assert (len(scores), sum(map(bool, scores)), sum(scores)) == expected


def test_yaku_are_named_however_the_cards_are_typed():
    typed = ["3-Bright", " ０８－ｂｒｉｇｈｔ", "09_ANIMAL"]
    assert score_pile(typed, "standard") == (10, ["Flower Viewing", "Moon Viewing"])


def test_every_yaku_has_a_japanese_name():
    set_language("ja")
    assert [yaku.name for yaku in ALL_YAKU if _(yaku.name).isascii()] == []


@pytest.mark.parametrize(
    ("pile", "said"),
    [
        ("01-bright 13-plain", "“13-plain” is not a hanafuda card"),
        ("crane", "“crane” is not a hanafuda card"),
        ("02-bright", "That month has 02-animal, 02-ribbon, 02-plain"),
        ("01-bright 1-bright", "“1-bright” is given too often: the deck has only 1"),
        ("11-plain 11-plain", "“11-plain” is given too often"),
        ("12-plain " * 4, "“12-plain” is given too often: the deck has only 3"),
    ],
)
def test_a_bad_card_is_named(pile, said):
    with pytest.raises(KarutaError) as raised:
        score_pile(pile.split(), "standard")
    assert said in word(raised.value)


@pytest.mark.parametrize(
    ("pile", "rivals", "expected"),
    [
        ("", "", []),
        ("08-bright", "", [("Moon Viewing", 1), ("Three Brights", 2)]),
        ("08-bright", "09-animal 01-bright 03-bright", []),
        ("01-bright 12-bright 11-bright", "", [("Three Brights", 1)]),
        ("01-ribbon 02-ribbon 06-ribbon", "09-ribbon", [("Red Poetry Ribbons", 1), ("Ribbons", 2)]),
    ],
)
def test_yaku_within_reach(pile, rivals, expected):
    found = within_reach(read_cards(pile.split()), read_cards(rivals.split()))
    assert [(each.yaku.name, each.missing) for each in found] == expected
