"""A card's name: its full kimariji, in the script that the player reads."""

from karuta_trainer.rules.kimariji import deciding_length
from karuta_trainer.rules.poems import Poems


def card_name(poems: Poems, card: int, romaji: bool) -> str:
    spell = poems[card].opening_romaji if romaji else poems[card].opening
    return spell(deciding_length(poems, card))


def glossed_name(poems: Poems, card: int, romaji: bool, length: int = 0) -> str:
    """Always in kana, with romaji after it if wanted. A `length` replaces the full kimariji's."""
    poem, length = poems[card], length or deciding_length(poems, card)
    kana = poem.opening(length)
    return f"{kana} {poem.opening_romaji(length)}" if romaji else kana
