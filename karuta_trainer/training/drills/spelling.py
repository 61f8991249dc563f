"""Reading a typed kimariji: kana of either script, old or new spelling, or any common romaji."""

import re

from karuta_trainer.rules.kana import by_sound, to_hiragana
from karuta_trainer.rules.kimariji import deciding_length
from karuta_trainer.rules.poems import Poem, Poems

_PASSPORT_LONG_O = re.compile("おh|おう|おー|おほ")  # ohko, ouko, おーこ and the old おほえ


def sounds_of(typed: str) -> str | None:
    """In one spelling, without spaces or hyphens; None if it is not kana or romaji."""
    kana = re.sub(r"[\s\-・'’.,。、]", "", to_hiragana(typed[:200]))
    kana = _PASSPORT_LONG_O.sub("おお", by_sound(kana)).replace("ゆー", "ゆう")
    return kana if re.fullmatch("[ぁ-ん]+", kana) else None


def spells(poem: Poem, length: int, sounds: str) -> bool:
    """Whether these are exactly the poem's first `length` morae."""
    spellings = (
        poem.opening(length),
        "".join(poem.upper_morae[:length]),
        poem.kana[0] + poem.kana[1],
    )
    return any(sounds == sounds_of(spelling[:length]) for spelling in spellings)


def card_named(poems: Poems, sounds: str) -> int | None:
    """The poem whose full kimariji this is."""
    named = (p.number for p in poems if spells(p, deciding_length(poems, p.number), sounds))
    return next(named, None)
