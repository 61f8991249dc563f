"""Kana as players type them: morae, katakana, and romaji in both directions."""

import re
import unicodedata

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "s": "さしすせそ", "t": "たちつてと", "n": "なにぬねの",
    "h": "はひふへほ", "m": "まみむめも", "y": "や_ゆ_よ", "r": "らりるれろ", "w": "わゐ_ゑを",
    "g": "がぎぐげご", "z": "ざじずぜぞ", "d": "だぢづでど", "b": "ばびぶべぼ", "p": "ぱぴぷぺぽ",
}  # fmt: skip
_GLIDES = {"a": "ゃ", "u": "ゅ", "o": "ょ"}
_NIHON = {
    consonant + vowel: kana
    for consonant, row in _ROWS.items()
    for vowel, kana in zip("aiueo", row, strict=True)
    if kana != "_"
} | {
    f"{consonant}y{vowel}": row[1] + small
    for consonant, row in _ROWS.items()
    if consonant not in ("", "y", "w")
    for vowel, small in _GLIDES.items()
}
_HEPBURN = {"shi": "し", "chi": "ち", "tsu": "つ", "fu": "ふ", "ji": "じ"} | {
    start + vowel: kana + small
    for start, kana in (("sh", "し"), ("ch", "ち"), ("j", "じ"))
    for vowel, small in _GLIDES.items()
}
_FROM_ROMAJI = _NIHON | _HEPBURN | {"dzu": "づ", "ci": "し"}
_TO_ROMAJI = {kana: romaji for romaji, kana in (_NIHON | _HEPBURN).items()} | {
    "ぢ": "ji", "づ": "zu", "ん": "n",
}  # fmt: skip
_LONG_VOWELS = str.maketrans(
    {mark: vowel * 2 for vowel, marks in zip("aiueo", ("āâ", "īî", "ūû", "ēê", "ōô"), strict=True)
     for mark in marks}
)  # fmt: skip
_FROM_KATAKANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SAME_SOUND = str.maketrans("をぢづゐゑ", "おじずいえ")
_MORA = re.compile(".[ゃゅょ]?")
_ROMAJI_PIECE = re.compile(
    "|".join(sorted(_FROM_ROMAJI, key=len, reverse=True))
    + r"|n'|nn(?![aiueoy])|n|m(?=[bmp])|([kstp])(?=\1)|t(?=ch)"
)


def split_morae(kana: str) -> tuple[str, ...]:
    return tuple(_MORA.findall(kana))


def to_romaji(kana: str) -> str:
    """Hepburn, with long vowels spelled out so that each mora stays visible."""
    spelled = "".join(_TO_ROMAJI.get(mora, mora) for mora in split_morae(kana))
    return re.sub("っ(.)", r"\1\1", spelled)


def to_hiragana(text: str) -> str:
    """Katakana and Hepburn, Kunrei or Nihon romaji of any case or width become hiragana.

    Whatever is none of these stays, in lower case.
    """
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(_LONG_VOWELS).translate(_FROM_KATAKANA)
    return _ROMAJI_PIECE.sub(_romaji_piece, text)


def by_sound(hiragana: str) -> str:
    """Fold the letters that sound alike (を and お, づ and ず), for comparing spellings."""
    return hiragana.translate(_SAME_SOUND)


def unvoiced(kana: str) -> str:
    """Without voicing marks, as on a torifuda."""
    return re.sub("[\u3099\u309a]", "", unicodedata.normalize("NFD", kana))


def _romaji_piece(piece: re.Match[str]) -> str:
    return _FROM_ROMAJI.get(piece[0]) or ("ん" if piece[0][0] in "nm" else "っ")
