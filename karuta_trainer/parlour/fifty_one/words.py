"""The cards' names, in the player's language."""

from karuta_trainer.parlour.fifty_one.cards import Card
from karuta_trainer.text import N_, _

_SUIT_NAMES = {"S": N_("spades"), "H": N_("hearts"), "C": N_("clubs"), "D": N_("diamonds")}


def suit_name(suit: str) -> str:
    return _(_SUIT_NAMES[suit])


def card_name(card: Card) -> str:
    return _("{rank} of {suit}", rank=card[:-1], suit=suit_name(card[-1]))
