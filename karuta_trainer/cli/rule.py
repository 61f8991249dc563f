"""`karuta rule`: rule on single turns."""

from pathlib import Path

import click

from karuta_trainer.cli._common import PATH, echo_json
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.ruling import rule
from karuta_trainer.rules.turn_data import facts_from_data, ruling_to_data
from karuta_trainer.storage.files import read_json
from karuta_trainer.text import _, word


@click.command("rule", help=_("Print the ruling of each turn in a JSON list."))
@click.argument("file", type=PATH)
@click.option("--explain", is_flag=True, help=_("Add each ruling's reason."))
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def command(file: Path, explain: bool) -> None:
    turns = read_json(file)
    if not isinstance(turns, list):
        raise KarutaError("turn.not_a_list", path=file)
    rulings = [rule(facts_from_data(turn, position)) for position, turn in enumerate(turns, 1)]
    echo_json(
        [
            ruling_to_data(ruling) | ({"reason": word(ruling.reason())} if explain else {})
            for ruling in rulings
        ]
    )
