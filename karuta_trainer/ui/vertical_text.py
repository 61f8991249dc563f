"""Text that runs from top to bottom."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from karuta_trainer.ui.theme import font

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_SMALL_KANA = "ゃゅょっ"


def draw_downward(painter: QPainter, column: QRectF, text: str, size: float) -> None:
    """From the top of `column`, in letters of `size` or as much smaller as they need to fit.

    Japanese stands upright, and romaji is turned on its side.
    """
    painter.save()
    if text.isascii():
        painter.setFont(font(size))
        natural = QFontMetricsF(painter.font()).horizontalAdvance(text)
        painter.translate(column.center().x(), column.top())
        painter.rotate(90)
        painter.scale(min(column.height() / max(natural, 1), 1), 1)
        painter.drawText(QRectF(0, -size * 1.05, natural, 2 * size), _CENTRED, text)
    else:
        step = min(size * 1.04, column.height() / len(text))
        painter.setFont(font(min(size, step)))
        for line, letter in enumerate(text):
            cell = QRectF(column.left(), column.top() + (line - 0.06) * step, column.width(), step)
            nudge = step * 0.12 * (letter in _SMALL_KANA)
            painter.drawText(cell.translated(nudge, -nudge), _CENTRED, letter)
    painter.restore()
