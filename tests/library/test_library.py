import pytest
from hypothesis import given
from hypothesis import strategies as st

from karuta_trainer.reasons import KarutaError
from karuta_trainer.resources import load_senses
from karuta_trainer.rules.kimariji import deciding_length
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.storage.card_sets import CardSets
from karuta_trainer.storage.database import Store
from karuta_trainer.storage.profiles import Profiles
from karuta_trainer.training.library.ready_made import ready_made
from karuta_trainer.training.library.search import search
from karuta_trainer.training.library.spelling import card_name
from karuta_trainer.training.library.tree import kimariji_tree
from karuta_trainer.training.library.wasuramoti import CardSet, format_sets, parse_sets

ONE_SOUND = [18, 22, 57, 70, 77, 81, 87]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ちはや", [17]),
        ("ﾁﾊﾔ", [17]),
        ("Tihaya", [17]),
        ("chihayab", [17]),
        ("こひすてふ", [41]),
        ("からくれなゐに", [17]),
        ("竜田", [17, 69]),
        ("紫式部", [57]),
        ("Sei Shonagon", [62]),
        ("saigyō", [86]),
        ("０７", [7]),
        ("3-5", [3, 4, 5]),
        ("0", [0]),
        ("むすめふさほせ", ONE_SOUND),
        ("cuckoo", [81]),
        ("101", []),
        ("(*[", []),
    ],
)
def test_search(poems, query, found):
    assert search(poems, query, load_senses("en")) == found


@pytest.mark.parametrize("romaji", [False, True])
def test_every_kimariji_finds_its_poem_first(poems, romaji):
    for card in ALL_CARDS:
        assert search(poems, card_name(poems, card, romaji), {})[0] == card


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_poem_has_a_sense_of_its_own_that_the_font_can_show(language):
    senses = load_senses(language)
    assert sorted(senses) == list(range(101))
    assert len(set(senses.values())) == 101
    for sense in senses.values():
        assert 15 < len(sense) < 110
        sense.replace("Ō", "O").encode("cp932")


def test_the_trees_leaves_are_the_kimariji(poems):
    def leaves(branches):
        for branch in branches:
            assert len(branch.branches) != 1
            yield from leaves(branch.branches) if branch.branches else [branch]

    tree = kimariji_tree(poems)
    assert len(tree) == 27
    assert sorted(branch.cards[0] for branch in tree[:7]) == ONE_SOUND
    assert sorted((leaf.cards[0], leaf.length) for leaf in leaves(tree)) == [
        (card, deciding_length(poems, card)) for card in range(1, 101)
    ]


def test_ready_made_sets(poems):
    families = ready_made(poems)
    assert [[len(ready.cards) for ready in family.sets] for family in families] == [
        [20] * 5,
        [7, 42, 37, 6, 2, 6],
        [7, 10, 12, 16, 5, 12, 14, 8, 16],
    ]
    for family in families:
        assert frozenset().union(*(ready.cards for ready in family.sets)) == ALL_CARDS


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("AABEAAAAAAJAIII= 一字", ONE_SOUND),
        ("Ag== first", [1]),
        ("AIAIAAAABAAAAAAB きみ なにわ", [15, 19, 50, 88]),
        ("AAAAAAAAAAAAAAAAEA== last", [100]),
        ("_v______________Hw== 全部", ALL_CARDS),
    ],
)
def test_wasuramotis_lines_both_ways(line, cards):
    card_set = CardSet(line.split(" ", 1)[1], frozenset(cards))
    assert parse_sets(line).sets == (card_set,)
    assert format_sets([card_set]) == line


def test_wasuramotis_links_count_from_another_bit():
    link = "wasuramoti://fudaset/eyJ0IjpbeyJhIjoic2YifV19"
    assert parse_sets(link).sets == (CardSet("a", frozenset(range(1, 11))),)


def test_bad_lines_are_reported_and_the_rest_kept():
    lines = [
        "Ag no padding",
        "",
        "Ag==",
        "AQ== zero",
        "AA== none",
        "あ x",
        "wasuramoti://fudaset/MQ",
    ]
    pasted = parse_sets("\r\n".join([*lines, "AAAAAAAAAAAAAAAAIA== 101", "BA==\u3000二"]))
    assert [(s.name, set(s.cards)) for s in pasted.sets] == [("no padding", {1}), ("二", {2})]
    assert [skip.params["line"] for skip in pasted.skipped] == [3, 4, 5, 6, 7, 8]


@given(st.text())
def test_any_text_can_be_searched_for_or_pasted(poems, text):
    assert set(search(poems, text, {})) <= set(range(101))
    assert all(card_set.cards <= ALL_CARDS for card_set in parse_sets(text).sets)


def test_pasted_sets_overwrite_none_and_are_not_doubled():
    with Store() as store:
        sets = CardSets(store, Profiles(store).current().id)
        sets.add("Weak'; --", frozenset({1}))
        pasted = parse_sets("Ag== weak'; --\nBA== WEAK'; --").sets
        assert [card_set.name for card_set in sets.merge(pasted)] == ["WEAK'; -- (2)"]
        assert sets.merge(pasted) == []
        with pytest.raises(KarutaError, match=r"name\.taken"):
            sets.add(" weak';  -- ", frozenset({3}))
        assert [card_set.cards for card_set in sets.all()] == [{1}, {2}]
