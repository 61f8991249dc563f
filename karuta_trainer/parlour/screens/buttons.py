"""The buttons under a table."""

from PySide6.QtGui import QMouseEvent

from karuta_trainer.ui.widgets import Button


class MoveButton(Button):
    """These take each other's places, so the second half of a double click must press none."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pass
