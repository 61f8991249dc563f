"""Listens to a reader's recordings: which poem, where its verses lie, when each mora begins."""

from karuta_trainer.sound.align.alignment import UNSURE, Alignment, align
from karuta_trainer.sound.align.features import Features, Span, analyse
from karuta_trainer.sound.align.identification import Identity, identify
from karuta_trainer.sound.align.verses import Verses, find_verses

__all__ = [
    "UNSURE",
    "Alignment",
    "Features",
    "Identity",
    "Span",
    "Verses",
    "align",
    "analyse",
    "find_verses",
    "identify",
]
