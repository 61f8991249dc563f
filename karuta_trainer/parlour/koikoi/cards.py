"""The 48 hanafuda. A card is a number from 0 to 47, and a set of cards is a bit mask."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum

from karuta_trainer.reasons import KarutaError

Card = int
Cards = int


class Kind(StrEnum):
    BRIGHT = "bright"
    ANIMAL = "animal"
    RIBBON = "ribbon"
    PLAIN = "plain"


_MONTHS = "brpp arpp brpp arpp arpp arpp arpp bapp arpp arpp barp bppp"
_INITIALS = {kind.value[0]: kind for kind in Kind}
_FACE_VALUES = {Kind.BRIGHT: 20, Kind.ANIMAL: 10, Kind.RIBBON: 5, Kind.PLAIN: 1}

DECK = range(48)
WHOLE_DECK: Cards = (1 << len(DECK)) - 1
KINDS = tuple(_INITIALS[initial] for initial in _MONTHS.replace(" ", ""))
FACE_VALUES = tuple(_FACE_VALUES[kind] for kind in KINDS)


def month(card: Card) -> int:
    """From 1 to 12."""
    return card // 4 + 1


def same_month(card: Card) -> Cards:
    return 0b1111 << (card & ~3)


def mask(cards: Iterable[Card]) -> Cards:
    return sum(1 << card for card in cards)


def listed(cards: Cards) -> list[Card]:
    """In the order of the months."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return found


# A month's plains share one id.
IDS = tuple(f"{month(card):02}-{KINDS[card]}" for card in DECK)
OF_KIND = {kind: mask(card for card in DECK if KINDS[card] is kind) for kind in Kind}


def read_cards(ids: Iterable[str]) -> Cards:
    """Cards from ids like `03-bright`. Case, width and the month's leading zero do not matter."""
    cards = 0
    for typed in ids:
        plain = unicodedata.normalize("NFKC", typed).strip().lower()
        parts = re.fullmatch(r"([0-9]{1,2})[-‐‒−–—ー_]([a-z]+)", plain)
        wanted = f"{int(parts[1]):02}-{parts[2]}" if parts else ""
        copies = mask(card for card in DECK if IDS[card] == wanted)
        if not copies:
            raise _unknown(typed, wanted[:2])
        if not copies & ~cards:
            raise KarutaError("koikoi.repeated_card", card=typed, copies=copies.bit_count())
        cards |= 1 << listed(copies & ~cards)[0]
    return cards


def _unknown(typed: str, month_digits: str) -> KarutaError:
    of_month = dict.fromkeys(each for each in IDS if each[:2] == month_digits)
    if of_month:
        return KarutaError("koikoi.not_in_month", card=typed, cards=", ".join(of_month))
    return KarutaError("koikoi.unknown_card", card=typed)
