"""`karuta poems`: list poems."""

import click

from karuta_trainer.cli._common import cards_named, echo_json, echo_table, json_option
from karuta_trainer.resources import load_poems
from karuta_trainer.rules.kimariji import deciding_length, kimariji
from karuta_trainer.text import _


@click.command("poems", help=_("List the poems of SET, or all hundred."))
@click.argument("card_set", metavar="[SET]", required=False)
@json_option
def command(card_set: str | None, as_json: bool) -> None:
    poems = load_poems()
    entries = [
        {
            "number": poem.number,
            "poet": poem.poet,
            "poet_reading": poem.poet_reading,
            "text": " ".join(poem.text),
            "reading": " ".join(poem.reading),
            "torifuda": poem.torifuda,
            "kimariji": kimariji(poems, poem.number),
            "romaji": poem.opening_romaji(deciding_length(poems, poem.number)),
            "colour": poem.colour,
        }
        for poem in map(poems.__getitem__, sorted(cards_named(card_set)))
    ]
    if as_json:
        echo_json(entries)
        return
    echo_table(
        (_("No."), _("Kimariji"), _("Romaji"), _("Torifuda"), _("Poet")),
        ([e[key] for key in ("number", "kimariji", "romaji", "torifuda", "poet")] for e in entries),
    )
