"""The card sets that every player has: the five colours, kimariji lengths and first sounds."""

from collections.abc import Mapping
from dataclasses import dataclass

from karuta_trainer.reasons import Reason, reason
from karuta_trainer.rules.cardset import SOUND_GROUPS
from karuta_trainer.rules.kana import to_romaji
from karuta_trainer.rules.kimariji import deciding_length
from karuta_trainer.rules.poems import Poems

COLOUR_NAMES = {
    "blue": reason("set.blue"),
    "pink": reason("set.pink"),
    "yellow": reason("set.yellow"),
    "green": reason("set.green"),
    "orange": reason("set.orange"),
}


@dataclass(frozen=True)
class ReadySet:
    name: Reason
    cards: frozenset[int]


@dataclass(frozen=True)
class Family:
    """Sets that share out the hundred between them."""

    name: Reason
    sets: tuple[ReadySet, ...]


def ready_made(poems: Poems, romaji: bool = False) -> tuple[Family, ...]:
    colours = {poem.number: poem.colour for poem in poems}
    lengths = {poem.number: deciding_length(poems, poem.number) for poem in poems}
    groups = {
        poem.number: next(group for group in SOUND_GROUPS if poem.upper_morae[0] in group)
        for poem in poems
    }
    by_colour = (ReadySet(name, _having(colours, colour)) for colour, name in COLOUR_NAMES.items())
    by_length = (
        ReadySet(reason("set.length", morae=length), _having(lengths, length))
        for length in sorted(set(lengths.values()))
    )
    by_sound = (
        ReadySet(_group_name(group, _having(groups, group), romaji), _having(groups, group))
        for group in SOUND_GROUPS
    )
    return (
        Family(reason("set.colours"), tuple(by_colour)),
        Family(reason("set.lengths"), tuple(by_length)),
        Family(reason("set.sounds"), tuple(by_sound)),
    )


def _having(values: Mapping[int, object], wanted: object) -> frozenset[int]:
    return frozenset(card for card, value in values.items() if value == wanted)


def _group_name(group: str, cards: frozenset[int], romaji: bool) -> Reason:
    sounds = " ".join(map(to_romaji, group)) if romaji else group
    return reason("set.sound_group", sounds=sounds, each=len(cards) // len(group))
