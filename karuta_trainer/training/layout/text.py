"""The text form of a layout: a line for each half-row, such as `leftUpper:3,12`."""

import re
import unicodedata
from dataclasses import dataclass

from karuta_trainer.reasons import KarutaError, Reason, reason
from karuta_trainer.rules.board import AREAS, Area
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.training.layout.homes import Layout

LONGEST_TEXT = 100_000
_HEADER = "# position v2"
_MOST_REPEATS_NAMED = 10
_AREAS_BY_KEY = {area.key.lower(): area for area in AREAS} | dict(
    zip(("左上段", "左中段", "左下段", "右上段", "右中段", "右下段"), AREAS, strict=True)
)
# A spreadsheet adds quotes, and pads short rows with its separator.
_PADDING = ' \t",;、\ufeff'
_SEPARATORS = re.compile(r'[\s",;、]+')


@dataclass(frozen=True)
class Parsed:
    layout: Layout
    warnings: tuple[Reason, ...]


def as_seen(layout: Layout) -> dict[str, list[int]]:
    """Each half-row from left to right, so a right one ends with its outermost card."""
    return {area.key: list(layout.blocks[area][:: 1 if area.is_left else -1]) for area in AREAS}


def format_layout(layout: Layout) -> str:
    lines = (
        f"{key}:{','.join(map(str, cards))}" for key, cards in as_seen(layout).items() if cards
    )
    return "\n".join((_HEADER, *lines))


def parse_layout(text: str) -> Parsed:
    """One fault refuses the whole text. A repeated card keeps its first place."""
    if len(text) > LONGEST_TEXT:
        raise KarutaError("layout.too_long", most=LONGEST_TEXT)
    text = unicodedata.normalize("NFKC", text)
    if text.lstrip().startswith(("{", "[")):
        raise KarutaError("layout.is_json")
    seen: dict[Area, list[int]] = {area: [] for area in AREAS}
    first_lines: dict[int, int] = {}
    repeats = []
    for line, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        content = written.strip().strip(_PADDING)
        if not content or content.startswith("#") or content.lower() == "v2":
            continue
        area, cards = _half_row(content, line)
        for card in cards:
            if card in first_lines:
                first = first_lines[card]
                repeats.append(reason("layout.repeated", card=card, line=line, first=first))
            else:
                first_lines[card] = line
                seen[area].append(card)
    if not first_lines:
        raise KarutaError("layout.empty")
    layout = Layout.of({area: cards[:: 1 if area.is_left else -1] for area, cards in seen.items()})
    return Parsed(layout, _warnings(layout, repeats))


def _half_row(content: str, line: int) -> tuple[Area, list[int]]:
    key, colon, listed = content.partition(":")
    area = _AREAS_BY_KEY.get(re.sub(r'[\s_"-]', "", key).lower())
    if area is None or not colon:
        keys = ", ".join(area.key for area in AREAS)
        raise KarutaError("layout.unknown_key", line=line, key=_quotable(key), keys=keys)
    cards = [_card(token, line) for token in _SEPARATORS.split(listed) if token]
    if not cards:
        raise KarutaError("layout.no_cards", line=line, key=area.key)
    return area, cards


def _card(token: str, line: int) -> int:
    if not re.fullmatch("[0-9]{1,4}", token) or int(token) not in ALL_CARDS:
        raise KarutaError("layout.unknown_card", line=line, card=_quotable(token))
    return int(token)


def _quotable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text.strip()[:40])


def _warnings(layout: Layout, repeats: list[Reason]) -> tuple[Reason, ...]:
    warnings = repeats[:_MOST_REPEATS_NAMED]
    if len(repeats) > len(warnings):
        warnings.append(reason("layout.more_repeats", count=len(repeats) - len(warnings)))
    if missing := layout.homeless:
        warnings.append(reason("layout.missing", count=len(missing), cards=_ranges(missing)))
    return tuple(warnings)


def _ranges(cards: frozenset[int]) -> str:
    starts = sorted(card for card in cards if card - 1 not in cards)
    ends = sorted(card for card in cards if card + 1 not in cards)
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
