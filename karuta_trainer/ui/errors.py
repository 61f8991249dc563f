"""Errors reach the player as a sentence. Any slot may simply raise KarutaError."""

import sqlite3
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QWidget

from karuta_trainer.reasons import KarutaError
from karuta_trainer.storage.database import explain
from karuta_trainer.text import word
from karuta_trainer.ui.dialogs import tell


def report_uncaught(window: QWidget, data_file: Path) -> None:
    showing = False

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        nonlocal showing
        if showing:  # A timer that fails at every tick must not stack up dialogs.
            return
        showing = True
        try:
            tell(window, word(_as_karuta_error(error, data_file)))
        finally:
            showing = False

    sys.excepthook = report


def _as_karuta_error(error: BaseException, data_file: Path) -> KarutaError:
    if isinstance(error, KarutaError):
        return error
    if isinstance(error, sqlite3.DatabaseError):
        return explain(error, data_file)
    log = data_file.with_name("last-error.txt")
    try:
        log.write_text("".join(traceback.format_exception(error)), encoding="utf-8")
    except OSError:
        traceback.print_exception(error)
    return KarutaError("program.fault", cause=repr(error)[:200], log=log)
