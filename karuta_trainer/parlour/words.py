"""Words that the parlour's games share."""

from karuta_trainer.text import ngettext


def points_text(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)
