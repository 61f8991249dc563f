"""`karuta strikes`: reaction times from a recording of the room."""

from pathlib import Path

import click

from karuta_trainer.cli._common import PATH, echo_json, echo_table, json_option
from karuta_trainer.cli._meter import meter
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.kimariji import kimariji
from karuta_trainer.text import _


@click.command("strikes", help=_("Time the strikes in a recording of the room."))
@click.argument("room", type=PATH, metavar="ROOM.wav")
@click.option(
    "--reading",
    type=PATH,
    required=True,
    metavar="FILE.wav",
    help=_("The reading that was played, from karuta read --out."),
)
@click.option(
    "--marks", type=PATH, required=True, metavar="FILE.json", help=_("That reading's marks.")
)
@json_option
def command(room: Path, reading: Path, marks: Path, as_json: bool) -> None:
    from karuta_trainer.activities.strikes.recording import time_recording
    from karuta_trainer.sound.strikes.turn import Outcome

    with meter("") as progress:
        turns = time_recording(room, reading, marks, progress)
    if absent := sum(turn.outcome is Outcome.NO_READING for turn in turns):
        warning = _("Poems not found in the recording: {n} of {total}.", n=absent, total=len(turns))
        click.echo(warning, err=True)
    if as_json:
        echo_json(
            [
                {"poem": turn.poem, "reaction_ms": turn.reaction_ms}
                | ({"approximate": True} if turn.approximate else {})
                for turn in turns
            ]
        )
        return
    poems = load_poems()
    echo_table(
        (_("No."), _("Kimariji"), _("Reaction"), ""),
        ((turn.poem, kimariji(poems, turn.poem), turn.time, turn.note) for turn in turns),
    )
