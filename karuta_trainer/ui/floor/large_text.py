"""A line of text as large as its space, to be read from across a room."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from karuta_trainer.ui.theme import colours, font

_MEASURED_AT = 100


class LargeText(QWidget):
    def __init__(self, *, muted: bool = False) -> None:
        super().__init__()
        self.text, self._muted = "", muted
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = QFontMetricsF(font(_MEASURED_AT)).horizontalAdvance(self.text)
        size = min(self.height() * 0.78, _MEASURED_AT * 0.97 * self.width() / max(width, 1))
        with QPainter(self) as painter:
            painter.setFont(font(size))
            painter.setPen(QColor(colours().muted if self._muted else colours().text))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)
