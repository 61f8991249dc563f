"""`karuta kimariji`: what decides each card now."""

import click

from karuta_trainer.cli._common import cards_named, echo_json, echo_table, json_option
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.cardset import opening_order
from karuta_trainer.rules.kimariji import kimariji
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.text import _


@click.command("kimariji", help=_("Show each unread poem's present kimariji."))
@click.option("--read", metavar="SET", help=_("The poems read so far, ghosts included."))
@json_option
def command(read: str | None, as_json: bool) -> None:
    poems = load_poems()
    unread = ALL_CARDS if read is None else ALL_CARDS - cards_named(read)
    present = {number: kimariji(poems, number, unread) for number in sorted(unread)}
    if as_json:
        echo_json(present)
        return
    echo_table(
        (_("No."), _("Now"), _("At the start")),
        (
            (number, present[number], kimariji(poems, number))
            for number in sorted(present, key=lambda number: opening_order(present[number]))
        ),
    )
