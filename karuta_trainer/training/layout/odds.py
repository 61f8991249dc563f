"""Exact chances over every deal of 25 cards from the hundred."""

from math import comb

from karuta_trainer.rules.deal import FULL_HAND
from karuta_trainer.rules.poems import ALL_CARDS

_DECK = len(ALL_CARDS)
_DEALS = comb(_DECK, FULL_HAND)


def mean_dealt(cards: int) -> float:
    """How many of so many particular cards an average hand holds."""
    return cards * FULL_HAND / _DECK


def chance_of_at_least(dealt: int, cards: int) -> float:
    """That a hand holds `dealt` or more of so many particular cards."""
    hands = (
        comb(cards, held) * comb(_DECK - cards, FULL_HAND - held)
        for held in range(dealt, FULL_HAND + 1)
    )
    return sum(hands) / _DEALS


def chance_of_company(cards: int) -> float:
    """That a hand which holds one card also holds any of so many others."""
    return 1 - comb(_DECK - 1 - cards, FULL_HAND - 1) / comb(_DECK - 1, FULL_HAND - 1)
