"""A passing notice over the top of the window. It takes neither clicks nor keys."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from karuta_trainer.ui.theme import colours

_SHOWN_MS = 7000
_TOP, _SIDE = 6, 40


class Banner(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        theme = colours()
        self.setStyleSheet(
            f"background: {theme.panel}; border: 2px solid {theme.notice};"
            "border-radius: 8px; padding: 6px 14px; font-size: 14px;"
        )
        self.setText(text)
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), self._window.width() - 2 * _SIDE)
        self.setWordWrap(True)
        left = (self._window.width() - width) // 2
        self.setGeometry(left, _TOP, width, self.heightForWidth(width))
        self.show()
        self.raise_()
        self._timer.start()
