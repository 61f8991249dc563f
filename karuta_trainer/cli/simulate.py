"""`karuta simulate`: two computer levels play each other, without window or sound."""

import sys
from functools import partial
from secrets import randbits

import click

from karuta_trainer.cli._common import echo_json, echo_table, json_option, seed_option
from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.simulation import Summary, simulate, summarise
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.board import PerSide, Side
from karuta_trainer.rules.deal import FULL_HAND, deal
from karuta_trainer.text import _

MOST_MATCHES = 1_000_000
_LEVEL = click.Choice(list(LEVELS), case_sensitive=False)


@click.command("simulate", help=_("Let two computer levels play many matches, and sum them up."))
@click.option("--a", "level_a", type=_LEVEL, default="C", help=_("Side A's level."))
@click.option("--b", "level_b", type=_LEVEL, default="C", help=_("Side B's level."))
@click.option(
    "--matches",
    type=click.IntRange(1, MOST_MATCHES),
    default=100,
    show_default=True,
    help=_("How many matches to play."),
)
@click.option("--cards", type=int, default=FULL_HAND, help=_("Cards dealt to each side."))
@click.option("--b-cards", type=int, help=_("Side B's cards, for a handicap."))
@click.option("--ghosts", type=int, help=_("Further poems to read; all the rest if left out."))
@seed_option
@json_option
def command(
    level_a: str,
    level_b: str,
    matches: int,
    cards: int,
    b_cards: int | None,
    ghosts: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    seed = randbits(32) if seed is None else seed
    counts = PerSide(cards, cards if b_cards is None else b_cards)
    dealer = partial(deal, cards=counts, ghosts=ghosts)
    dealer(seed)  # Refuses impossible counts before the progress bar is drawn.
    skills = PerSide(LEVELS[level_a], LEVELS[level_b])
    played = simulate(load_poems(), skills, matches, seed, dealer)
    with click.progressbar(played, matches, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        summary = summarise(bar)
    if as_json:
        echo_json(
            {
                "matches": summary.matches,
                "wins": summary.wins.as_dict(),
                "faults_per_match": summary.faults_per_match.as_dict(),
                "mean_margin": summary.mean_margin,
                "mean_turns": summary.mean_turns,
                "seed": seed,
            }
        )
    else:
        _echo_summary(summary, PerSide(level_a, level_b), seed)


def _echo_summary(summary: Summary, levels: PerSide[str], seed: int) -> None:
    echo_table(
        (_("Seat"), _("Plays at level"), _("Matches won"), _("Faults per match")),
        (
            (
                side.value,
                levels[side],
                f"{summary.wins[side]} ({summary.wins[side] / summary.matches:.1%})",
                f"{summary.faults_per_match[side]:.2f}",
            )
            for side in Side
        ),
    )
    click.echo(
        _(
            "On average a match was won by {margin} cards, after {turns} poems. Seed: {seed}",
            margin=f"{summary.mean_margin:.1f}",
            turns=f"{summary.mean_turns:.1f}",
            seed=seed,
        )
    )
