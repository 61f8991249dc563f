"""Finding poems by kana, romaji, kanji, poet or number."""

import re
import unicodedata
from collections.abc import Mapping

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.cardset import parse_cards
from karuta_trainer.rules.kana import by_sound, to_hiragana
from karuta_trainer.rules.poems import OPENING, Poem, Poems

LONGEST_QUERY = 200
_OPENING_NAMES = ("0", "序歌", "じょか")
_LENGTHENING = re.compile(
    "(?<=[おこそとのほもよろごぞどぼょ])[うお]|(?<=[うくすつぬふむゆるぐずぶゅ])う"
)
_UPPER_START, _LOWER_START, _WITHIN, _IN_NOTES = range(4)


def search(
    poems: Poems, query: str, notes: Mapping[int, str], *, openings_if_any: bool = False
) -> list[int]:
    """The poems that have every word of `query`, those that begin with it first.

    `notes` holds further words for each poem, such as its sense. A query that finds nothing is
    tried in the card-set language. An empty one lists all, with the opening poem last.
    `openings_if_any` leaves out the rest if any poem begins with the query.
    """
    query = unicodedata.normalize("NFKC", query[:LONGEST_QUERY]).casefold().strip()
    if to_hiragana(query) in _OPENING_NAMES:
        return [OPENING]
    if query[:1].isdigit() and (named := _as_card_set(poems, query)):
        return named
    words = [(word, _sound_of(word)) for word in query.replace("・", " ").split()]
    ranked: dict[int, int] = {}
    for poem in (*poems, poems[OPENING]):
        ranks = [_rank(poem, word, sound, notes.get(poem.number, "")) for word, sound in words]
        if None not in ranks:
            ranked[poem.number] = next(iter(ranks), None) or _UPPER_START
    if openings_if_any and _UPPER_START in ranked.values():
        return [card for card, rank in ranked.items() if rank == _UPPER_START]
    return sorted(ranked, key=ranked.__getitem__) or _as_card_set(poems, query)


def _sound_of(word: str) -> str:
    """Romaji may break off in mid-mora, as it does while it is being typed."""
    return by_sound(re.sub("(?<=[ぁ-ん])(?:[b-df-hj-np-tv-z]|[sc]h|ts)$", "", to_hiragana(word)))


def _rank(poem: Poem, word: str, sound: str, note: str) -> int | None:
    text = "".join(poem.text)
    written = poem.opening(len(poem.upper_morae))
    uppers = [by_sound(kana) for kana in ("".join(poem.reading), "".join(poem.kana), written)]
    lowers = [by_sound("".join(v)) for v in (poem.reading[3:], poem.kana[3:], poem.torifuda)]
    if text.startswith(word) or any(verse.startswith(sound) for verse in uppers):
        return _UPPER_START
    if any(verse.startswith(sound) for verse in lowers):
        return _LOWER_START
    if word in text or word in poem.poet or any(sound in verse for verse in uppers + lowers):
        return _WITHIN
    # Names are usually romanised without their long vowels: Sei Shonagon.
    if _LENGTHENING.sub("", sound) in _LENGTHENING.sub("", by_sound(poem.poet_reading)):
        return _WITHIN
    note = unicodedata.normalize("NFKC", note).casefold()
    return _IN_NOTES if re.search(f"(?<![a-z]){re.escape(word)}", note) else None


def _as_card_set(poems: Poems, query: str) -> list[int]:
    try:
        return sorted(parse_cards(poems, query))
    except KarutaError:
        return []
