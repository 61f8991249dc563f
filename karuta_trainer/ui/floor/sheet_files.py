"""Saving a match sheet."""

from PySide6.QtWidgets import QWidget

from karuta_trainer.activities.floor.sheet import players_text, sheet_html, write_sheet_csv
from karuta_trainer.rules.poems import Poems
from karuta_trainer.storage.files import safe_file_name
from karuta_trainer.storage.readings import Sheet
from karuta_trainer.text import _
from karuta_trainer.ui import dialogs
from karuta_trainer.ui.printing import html_to_pdf


def save_sheet(parent: QWidget, poems: Poems, sheet: Sheet, suffix: str) -> None:
    """Asks where. `suffix` is ".pdf" or ".csv"."""
    title = players_text(sheet.match)
    name = safe_file_name(f"{sheet.reading.started_at:%Y-%m-%d} {title}") + suffix
    path = dialogs.file_to_save(parent, _("Save the match sheet"), name)
    if path is None:
        return
    if suffix == ".csv":
        write_sheet_csv(path, poems, sheet)
    else:
        html_to_pdf(path, title, sheet_html(poems, sheet), landscape=True)
