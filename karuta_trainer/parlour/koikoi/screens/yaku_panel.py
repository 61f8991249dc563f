"""One player's total, the yaku that they have made, and those within reach."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from karuta_trainer.parlour.koikoi.round import Round, Seat
from karuta_trainer.parlour.koikoi.words import pot_lines, prospect_text
from karuta_trainer.parlour.koikoi.yaku import within_reach
from karuta_trainer.parlour.words import points_text
from karuta_trainer.text import _
from karuta_trainer.ui.widgets import STRETCH, column, label, row

_HEADING, _HALF_COLUMN = 4, 11  # in lines


class YakuPanel(QFrame):
    def __init__(self, seat: Seat, name: str) -> None:
        super().__init__()
        self._seat = seat
        self.total = label(role="heading")
        self.calls = label(role="notice")
        self.made = label(role="good", wrap=True)
        self.reach = label(role="muted", wrap=True)
        self._page = page = QWidget()
        page.setLayout(column(self.calls, self.made, self.reach, STRETCH, spacing=4))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.setWidget(page)
        page.setAutoFillBackground(False)
        scroller.setStyleSheet("QScrollArea { background: transparent; }")
        inside = column(row(label(name, "heading"), STRETCH, self.total), scroller, spacing=4)
        inside.setContentsMargins(14, 8, 10, 8)
        self.setLayout(inside)
        self.setProperty("role", "panel")

    def lines_needed(self) -> int:
        """Never fewer than half the column, so that the panels move only when one is full."""
        labels = (self.made, self.reach)
        height = sum(each.heightForWidth(self._page.width()) for each in labels)
        return max(_HALF_COLUMN, _HEADING + height // self.fontMetrics().height())

    def show_round(self, now: Round, total: int) -> None:
        seat = self._seat
        self.total.setText(points_text(total))
        self.calls.setText(_("Koi-koi calls: {count}", count=now.calls[seat]))
        self.calls.setVisible(now.calls[seat] > 0)
        lines = pot_lines(now, seat)
        pot = _("Pot: {points}", points=points_text(now.pot(seat)))
        self.made.setText("\n".join([*lines, pot]) if lines else _("No yaku yet"))
        prospects = [] if now.outcome else within_reach(now.piles[seat], now.piles[1 - seat])
        reach = [f"・{prospect_text(each)}" for each in prospects]
        self.reach.setText("\n".join([_("Within reach"), *reach]) if reach else "")
