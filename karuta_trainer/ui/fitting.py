"""Type that shrinks to fit, for words that mean nothing once their end is cut off."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from karuta_trainer.ui.theme import font

_SMALLEST = 7


def fitted_font(usual: QFont, pieces: Iterable[str], width: int) -> QFont:
    """The usual size, or the largest at which the widest piece fits."""
    metrics = QFontMetrics(usual)
    widest = max(pieces, key=metrics.horizontalAdvance, default="")
    sizes = map(font, range(usual.pixelSize(), _SMALLEST, -1))
    fitting = (each for each in sizes if QFontMetrics(each).horizontalAdvance(widest) <= width)
    return next(fitting, font(_SMALLEST))


class FittedLabel(QLabel):
    """Centred text that wraps at spaces, and is set smaller if a word would not fit."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._usual = self.font()

    def show_text(self, text: str, pixels: int) -> None:
        self._usual = font(pixels)
        self.setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.setFont(fitted_font(self._usual, self.text().split(), self.width() - 2))
