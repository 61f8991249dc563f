"""`karuta parlour score`: what a pile or a hand of the parlour's games is worth."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from karuta_trainer.cli._common import echo_json, json_option
from karuta_trainer.parlour.fifty_one import cards
from karuta_trainer.parlour.fifty_one.words import suit_name
from karuta_trainer.parlour.hohpai import tiles
from karuta_trainer.parlour.hohpai.hands import best_reading
from karuta_trainer.parlour.hohpai.options import Option, read_options, tile_set
from karuta_trainer.parlour.hohpai.words import OPTION_WORDS, reading_name
from karuta_trainer.parlour.koikoi.yaku import score_pile
from karuta_trainer.parlour.words import points_text
from karuta_trainer.text import _

_OPTIONS_OF_PLAY = (Option.RESHUFFLE, Option.TOK_SETTLEMENT)  # They change no hand's worth.


def _hohpai_flags(function: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed([option for option in Option if option not in _OPTIONS_OF_PLAY]):
        flag = click.option(
            f"--{option}", option.name.lower(), is_flag=True, help=_(OPTION_WORDS[option])
        )
        function = flag(function)
    return function


@click.group("parlour", help=_("Koi-Koi, Japanese 51 and Ho-Hpai."))
def command() -> None:
    pass


@command.group("score", help=_("Say what a pile or a hand is worth."))
def score() -> None:
    pass


@score.command("koikoi", help=_("The yaku of a capture pile, such as 03-bright 09-animal."))
@click.argument("pile", nargs=-1, metavar="CARD...")
@click.option(
    "--table",
    type=click.Choice(["standard", "classic"], case_sensitive=False),
    default="standard",
    show_default=True,
    help=_("The table of points."),
)
@json_option
def koikoi(pile: Sequence[str], table: str, as_json: bool) -> None:
    points, yaku = score_pile(_separated(pile), table)
    if as_json:
        echo_json({"points": points, "yaku": yaku})
    else:
        _echo_points(points, ", ".join(map(_, yaku)) or _("no yaku"))


@score.command("fifty-one", help=_("A hand of five cards, such as AS KS 10S 4H 2D."))
@click.argument("hand", nargs=-1, metavar="CARD...")
@json_option
def fifty_one(hand: Sequence[str], as_json: bool) -> None:
    held = cards.parse_hand(_separated(hand))
    if as_json:
        echo_json({"points": cards.score(held)})
    else:
        _echo_points(cards.score(held), _("counting {suit}", suit=suit_name(cards.best_suit(held))))


@score.command("hohpai", help=_("A hand of six tiles, such as 1-2 3-6 4-5 1-4 2-6 3-5."))
@click.argument("hand", nargs=-1, metavar="TILE...")
@_hohpai_flags
@json_option
def hohpai(hand: Sequence[str], as_json: bool, **flags: bool) -> None:
    options = read_options(Option[name.upper()] for name, given in flags.items() if given)
    held = tiles.parse_hand(_separated(hand), tile_set(options))
    reading = best_reading(tiles.faces_of(held), options)
    points = reading.points if reading else 0
    if as_json:
        echo_json({"points": points})
    else:
        _echo_points(points, reading_name(reading) if reading else _("not a winning hand"))


def _separated(arguments: Sequence[str]) -> list[str]:
    """A hand may come as one argument, and with commas."""
    return re.findall(r"[^\s,，、]+", " ".join(arguments))


def _echo_points(points: int, why: str) -> None:
    click.echo(f"{points_text(points)} ({why})")
