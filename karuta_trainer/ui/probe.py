"""Tries Qt for `karuta doctor`, in a process of its own since a failing Qt ends its process.

`python -m karuta_trainer.ui.probe display|font` prints what it found, or the cause of failure.
"""

import os
import sys

from karuta_trainer.resources import font_file, load_poems


def describe_display() -> str:
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    def report(kind: QtMsgType, _context: object, message: str) -> None:
        print(message, file=sys.stderr, flush=True)
        if kind is QtMsgType.QtFatalMsg:
            os._exit(1)

    qInstallMessageHandler(report)
    app = QApplication(["karuta"])
    size = app.primaryScreen().size()
    return f"{app.platformName()}, {size.width()}×{size.height()}"


def describe_font() -> str:
    from PySide6.QtGui import QGuiApplication, QRawFont

    app = QGuiApplication(["karuta", "-platform", "offscreen"])
    font = QRawFont(str(font_file()), 16)
    if not font.isValid():
        sys.exit(font_file().name)
    wanted = {char for poem in load_poems() for char in "".join((*poem.text, poem.torifuda))}
    if missing := sorted(char for char in wanted if not font.supportsCharacter(ord(char))):
        sys.exit("".join(missing))
    family = font.familyName()
    del font, app
    return family


if __name__ == "__main__":
    try:
        print({"display": describe_display, "font": describe_font}[sys.argv[1]]())
    except ImportError as error:
        sys.exit(str(error))
