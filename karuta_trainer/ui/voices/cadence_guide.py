"""The 5-3-1-6 as a bar that a marker runs along, with the reader's own lengths beneath it."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from karuta_trainer.sound.cadence import STANDARD, Cadence
from karuta_trainer.text import _
from karuta_trainer.ui.theme import colours, font

_BAR, _GAP = 46, 8


def part_names() -> tuple[str, ...]:
    return _("lower verse"), _("hold"), _("gap"), _("upper verse")


def verdicts(cadence: Cadence) -> list[str]:
    """Each length, marked as kept (○), too long (▲) or too short (▼)."""
    parts = zip(cadence.parts, STANDARD.parts, cadence.kept, strict=True)
    return [f"{'○' if kept else '▲' if part > due else '▼'}{part:.1f}" for part, due, kept in parts]


class CadenceGuide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._elapsed: float | None = None
        self._cadence: Cadence | None = None
        self.setFixedHeight(2 * _BAR + _GAP)

    def show_state(self, elapsed: float | None, cadence: Cadence | None) -> None:
        self._elapsed, self._cadence = elapsed, cadence
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, cadence = colours(), self._cadence
        scale = self.width() / max(sum(STANDARD.parts), sum(cadence.parts) if cadence else 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(15))
            names = [f"{n}\n{s:g}" for n, s in zip(part_names(), STANDARD.parts, strict=True)]
            _paint_bar(painter, 0, scale, STANDARD, names, [theme.line] * 4)
            if cadence is not None:
                edges = [theme.good if kept else theme.bad for kept in cadence.kept]
                texts = [f"{text[0]}\n{text[1:]}" for text in verdicts(cadence)]
                _paint_bar(painter, _BAR + _GAP, scale, cadence, texts, edges)
            if self._elapsed is not None:
                x = min(max(self._elapsed * scale, 2), self.width() - 2)
                painter.setPen(QPen(QColor(theme.bad), 4))
                painter.drawLine(QLineF(x, 0, x, _BAR + _GAP))


def _paint_bar(
    painter: QPainter, top: int, scale: float, cadence: Cadence, texts: list[str], edges: list[str]
) -> None:
    left = 0.0
    for seconds, text, edge in zip(cadence.parts, texts, edges, strict=True):
        box = QRectF(left, top, seconds * scale, _BAR).adjusted(1, 1, -1, -1)
        painter.setPen(QPen(QColor(edge), 2))
        painter.setBrush(QColor(colours().panel))
        painter.drawRoundedRect(box, 6, 6)
        painter.setPen(QColor(colours().text))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
        left += seconds * scale
