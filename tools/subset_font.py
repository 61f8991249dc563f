"""Cuts the shipped font from Klee One SemiBold: `python -m tools.subset_font FONT.ttf`.

It keeps all of Windows' Japanese character set, so that players' names show as well as poems.
"""

import sys

from fontTools import subset

from karuta_trainer.resources import font_file

LATIN = range(0x20, 0x180)
SYMBOLS = "–—‘’“”…•·←↑→↓↔⇒−×±▲△▼▽◀▶●○◎■□◆◇★☆♠♥♦♣♪〜①②③④⑤"


def characters() -> set[int]:
    pairs = (bytes((lead, trail)) for lead in range(0x81, 0xFD) for trail in range(0x40, 0xFD))
    japanese = "".join(pair.decode("cp932", "ignore") for pair in pairs)
    return {*LATIN, *map(ord, japanese + SYMBOLS)}


def main(source: str) -> None:
    options = subset.Options(hinting=False, layout_features=["kern"], name_IDs=["*"])
    font = subset.load_font(source, options)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters())
    cutter.subset(font)
    subset.save_font(font, str(font_file()), options)


if __name__ == "__main__":
    main(sys.argv[1])
