"""Card sets as the reading app wasuramoti puts them on the clipboard, and in its links."""

import json
import re
import unicodedata
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from karuta_trainer.reasons import KarutaError, Reason, reason
from karuta_trainer.rules.poems import ALL_CARDS

LONGEST_TEXT = 100_000
MOST_SETS = 300
_LINK = "wasuramoti://fudaset/"


@dataclass(frozen=True)
class CardSet:
    name: str
    cards: frozenset[int]


@dataclass(frozen=True)
class Pasted:
    sets: tuple[CardSet, ...]
    skipped: tuple[Reason, ...]


def format_sets(sets: Iterable[CardSet]) -> str:
    """A line for each set: poem n as bit n of a little-endian number in base64, then the name."""
    return "\n".join(f"{_encoded(card_set.cards)} {card_set.name}" for card_set in sets)


def parse_sets(text: str) -> Pasted:
    """A line that is no set is skipped, with the reason, and the rest are kept."""
    if len(text) > LONGEST_TEXT:
        raise KarutaError("sets.too_long", most=LONGEST_TEXT)
    sets, skipped = [], []
    for line, written in enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1):
        try:
            for name, bits in _entries(written):
                if problem := _problem(name, bits, line):
                    skipped.append(problem)
                else:
                    sets.append(CardSet(name, frozenset(n for n in ALL_CARDS if bits >> n & 1)))
        except (ValueError, TypeError, AttributeError, RecursionError):
            skipped.append(reason("sets.not_a_set", line=line))
    if len(sets) > MOST_SETS:
        raise KarutaError("sets.too_many", count=len(sets), most=MOST_SETS)
    return Pasted(tuple(sets), tuple(skipped))


def _entries(written: str) -> Iterator[tuple[str, int]]:
    if not written.strip():
        return
    code, *title = written.strip().split(maxsplit=1)
    code = unicodedata.normalize("NFKC", code)
    if not code.startswith(_LINK):
        yield "".join(title), int.from_bytes(_decoded(code), "little")
        return
    for group in json.loads(_decoded(unquote(code.removeprefix(_LINK)))).values():
        for entry in group:
            # In a link, poem n is bit n - 1.
            yield from ((name, int(bits, 36) << 1) for name, bits in entry.items())


def _problem(name: str, bits: int, line: int) -> Reason | None:
    if bits & 1 or bits >> (max(ALL_CARDS) + 1):
        return reason("sets.not_a_set", line=line)
    if not bits:
        return reason("sets.no_poems", line=line)
    return None if name.strip() else reason("sets.no_title", line=line)


def _encoded(cards: frozenset[int]) -> str:
    bits = sum(1 << card for card in cards)
    return urlsafe_b64encode(bits.to_bytes((bits.bit_length() + 7) // 8, "little")).decode()


def _decoded(code: str) -> bytes:
    code = code.rstrip("=")
    return b64decode(code + "=" * (-len(code) % 4), altchars=b"-_", validate=True)
