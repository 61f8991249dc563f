"""A card's name: its full kimariji, in the script that the player reads."""

from karuta_trainer.rules.kimariji import deciding_length
from karuta_trainer.rules.poems import Poems


def card_name(poems: Poems, card: int, romaji: bool) -> str:
    spell = poems[card].opening_romaji if romaji else poems[card].opening
    return spell(deciding_length(poems, card))


def glossed_name(poems: Poems, card: int, romaji: bool) -> str:
    """Always in kana, with romaji after it if wanted."""
    kana = card_name(poems, card, False)
    return f"{kana}  {card_name(poems, card, True)}" if romaji else kana
