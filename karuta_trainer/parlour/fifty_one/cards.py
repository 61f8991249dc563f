"""The 52 cards, written as rank and suit ("AS", "10H"), and the worth of a hand."""

import unicodedata
from collections.abc import Iterable, Sequence

from karuta_trainer.reasons import KarutaError

Card = str
HAND_SIZE = 5
SUITS = "SHCD"
RANKS = ("A", "K", "Q", "J", *map(str, range(10, 1, -1)))
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
_RANK_VALUES = {"A": 11, "K": 10, "Q": 10, "J": 10}
VALUE = {card: _RANK_VALUES.get(card[:-1]) or int(card[:-1]) for card in DECK}
_SPELLINGS = str.maketrans(
    dict(zip("♠♥♣♦♤♡♧♢", SUITS * 2, strict=True)) | {"T": "10", "\ufe0e": "", "\ufe0f": ""}
)


def suit_totals(hand: Iterable[Card]) -> dict[str, int]:
    totals = dict.fromkeys(SUITS, 0)
    for card in hand:
        totals[card[-1]] += VALUE[card]
    return totals


def best_suit(hand: Iterable[Card]) -> str:
    totals = suit_totals(hand)
    return max(totals, key=totals.__getitem__)


def score(hand: Iterable[Card]) -> int:
    """The best suit's total, less all the other cards."""
    totals = suit_totals(hand).values()
    return 2 * max(totals) - sum(totals)


def swapped(cards: Sequence[Card], out: Card, into: Card) -> tuple[Card, ...]:
    return tuple(into if card == out else card for card in cards)


def parse_hand(words: Sequence[str]) -> tuple[Card, ...]:
    """Five different cards, in either case, with the suit as a letter or a sign at either end."""
    hand: list[Card] = []
    for typed in words:
        text = unicodedata.normalize("NFKC", typed).upper().translate(_SPELLINGS)
        card = text if text in VALUE else text[1:] + text[:1]
        if card not in VALUE:
            raise KarutaError("fifty_one.unknown_card", card=typed)
        if card in hand:
            raise KarutaError("fifty_one.repeated_card", card=typed)
        hand.append(card)
    if len(hand) != HAND_SIZE:
        raise KarutaError("fifty_one.hand_size", count=len(hand))
    return tuple(hand)
