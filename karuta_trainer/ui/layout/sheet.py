"""A layout on one sheet of A4."""

from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from karuta_trainer.rules.poems import Poems
from karuta_trainer.training.layout.homes import Layout
from karuta_trainer.ui.layout.chart import Chart
from karuta_trainer.ui.printing import UNITS_PER_MM, pdf_pages
from karuta_trainer.ui.theme import INK, font

_MARGIN = 10 * UNITS_PER_MM
_TITLE = 16 * UNITS_PER_MM
_CHART = 150 * UNITS_PER_MM


def write_sheet(path: Path, poems: Poems, name: str, layout: Layout, romaji: bool) -> None:
    with pdf_pages(path, name, landscape=True) as pages:
        painter, width = pages.painter, pages.width - 2 * _MARGIN
        painter.setPen(QColor(INK))
        painter.setFont(font(min(_TITLE / 2, width / len(name))))
        painter.drawText(
            QRectF(_MARGIN, _MARGIN, width, _TITLE), Qt.AlignmentFlag.AlignCenter, name
        )
        space = QRectF(_MARGIN, _MARGIN + _TITLE, width, _CHART)
        chart = Chart(poems, layout, space, romaji=romaji, with_tray=bool(layout.homeless))
        chart.paint(painter, QColor(INK))
