from functools import partial
from itertools import pairwise
from random import Random

import pytest

from karuta_trainer.opponents.placement import arrange, pairs_of
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.board import Area, Board, Territory
from karuta_trainer.rules.kimariji import deciding_length, kimariji, sisters
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.training.drills.calls import Dealer, Ghosts
from karuta_trainer.training.drills.questions import Ask, look_alikes, questions, worth_asking
from karuta_trainer.training.drills.spelling import card_named, sounds_of
from karuta_trainer.training.drills.summary import out_of_order


@pytest.fixture(params=range(4))
def dealer(request, poems):
    return Dealer(poems, Random(request.param), partial(arrange, poems))


def test_sisters_lie_as_asked(dealer, poems):
    for split in (True, False):
        board = dealer.sister_board(ALL_CARDS, 8, long=True, split=split)
        assert len(board.cards) == 8
        for card in board.cards:
            (sister,) = pairs_of(poems, card, board)
            assert (board.owner(card) is not board.owner(sister)) == split


def test_a_review_keeps_its_order_and_reads_only_sisters_as_ghosts(dealer, poems):
    cards = [*range(1, 101), 7, 7]
    calls = dealer.review(cards)
    assert [call.poem for call in calls if not call.is_ghost] == cards
    ghosts = [call for call in calls if call.is_ghost]
    assert len(ghosts) > 20
    assert all(any(g.poem in sisters(poems, card) for card in g.board.cards) for g in ghosts)
    assert all(after.fresh == (after.board != call.board) for call, after in pairwise(calls))


def test_a_full_run_shortens_the_kimariji_and_empties_the_board(dealer, poems):
    board = dealer.board(ALL_CARDS, 50)
    calls = dealer.clearing(board, ALL_CARDS)
    read = [call.poem for call in calls]
    assert set(board.cards) <= set(read)
    assert len(set(read)) == len(read)
    assert calls[-1].board.cards == (calls[-1].poem,)
    assert all(call.unread == ALL_CARDS - set(read[:n]) for n, call in enumerate(calls))
    assert {call.basis for call in calls} == {"shortened"}


@pytest.mark.parametrize("size", [2, 50])
def test_every_move_changes_a_half_row_and_loses_no_card(dealer, size):
    before = dealer.board(ALL_CARDS, size)
    for call in dealer.following(before, 100):
        homes = [
            (side := board.owner(call.moved), board[side].place_of(call.moved).area)
            for board in (before, call.board)
        ]
        assert homes[0] != homes[1]
        assert sorted(call.board.cards) == sorted(before.cards)
        assert not call.is_ghost
        before = call.board


def test_a_board_without_ghosts_is_its_own_deck(dealer):
    board = dealer.board({1, 2, 3}, 10)
    assert {call.unread for call in dealer.taking(board, 9, Ghosts.NONE)} == {frozenset({1, 2, 3})}


def test_a_set_that_cannot_serve_is_refused(poems):
    dealer = Dealer(poems, Random(0), partial(arrange, poems))
    for code, attempt in {
        "too_few_cards": lambda: dealer.board({1}, 10),
        "no_sisters": lambda: dealer.sister_board({1, 87}, 8, long=False, split=True),
        "nothing_shortens": lambda: worth_asking(poems, Ask.NOW, {87}),
        "no_look_alikes": lambda: worth_asking(poems, Ask.LOOK_ALIKE, {87}),
    }.items():
        with pytest.raises(KarutaError, match=code):
            attempt()


@pytest.mark.parametrize("ask", Ask)
def test_each_question_has_its_answer_among_different_choices(poems, ask):
    for question in questions(poems, ask, worth_asking(poems, ask, ALL_CARDS), Random(1)):
        assert question.right in question.choices
        assert len(set(question.choices)) == len(question.choices) >= 3
        unread = ALL_CARDS - set(question.read)
        assert question.card in unread
        assert question.length == deciding_length(poems, question.card, unread)


def test_what_now_reaches_every_length_and_look_alikes_are_alike(poems):
    assert {q.length for q in questions(poems, Ask.NOW, [31] * 60, Random(1))} == {1, 2, 3, 6}
    assert (look_alikes(poems, 1)[0], look_alikes(poems, 26)[0]) == (15, 56)


def test_every_kimariji_can_be_typed_as_it_is_shown(poems):
    for poem in poems:
        length = deciding_length(poems, poem.number)
        old = "".join(poem.kana)[:length]
        for typed in (kimariji(poems, poem.number), poem.opening_romaji(length), old):
            assert card_named(poems, sounds_of(typed)) == poem.number, typed


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        (44, "ooko|ōko|ouko|ohko|あふこ|オーコ|ｵｵｺ"),
        (35, "hitoha|hitowa|HITO WA|hi-to-ha|ｈｉｔｏｈａ"),
        (62, "yowo|yoo|よお"),
        (39, "asaji|asazi|asadi|あさぢ"),
        (71, "yuu|yū|ゆふ|ゆー"),
        (22, "fu|hu| ふ　"),
        (None, "chi|chihaya"),
    ],
)
def test_common_spellings(poems, card, spellings):
    assert {card_named(poems, sounds_of(typed)) for typed in spellings.split("|")} == {card}


def test_order_is_judged_among_the_cards_that_are_in_their_half_row():
    dealt, rebuilt = (
        Board(Territory.of({Area.LEFT_LOWER: cards})) for cards in ((1, 2, 3, 4), (9, 2, 4, 3))
    )
    assert out_of_order(dealt, rebuilt) == {3, 4}
