"""The optional rules of Ho-Hpai."""

from collections.abc import Iterable
from enum import StrEnum

from karuta_trainer.parlour.hohpai.tiles import FULL_SET, SHORT_SET, Tile
from karuta_trainer.reasons import KarutaError


class Option(StrEnum):
    NO_SOK = "no-sok"
    NO_SPLIT = "no-split"
    RESHUFFLE = "reshuffle"
    TOK_SCORING = "tok-scoring"
    CULIN_STRAIGHTS = "culin-straights"
    TOK_SETTLEMENT = "tok-settlement"
    SHORT_SET = "short-set"


Options = frozenset[Option]
DEFAULT: Options = frozenset()
SHORT_SET_SEATS = 3


def read_options(names: Iterable[str]) -> Options:
    options = frozenset(map(Option, names))
    if {Option.TOK_SCORING, Option.CULIN_STRAIGHTS} <= options:
        raise KarutaError("hohpai.two_scorings")
    return options


def tile_set(options: Options) -> tuple[Tile, ...]:
    return SHORT_SET if Option.SHORT_SET in options else FULL_SET
