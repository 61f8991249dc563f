"""A game's rules, as a page to scroll through."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QScrollArea, QWidget

from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.widgets import STRETCH, column, label, panel


@dataclass(frozen=True)
class Section:
    """Words already in the player's language, and perhaps a picture to go under them."""

    heading: str
    text: str
    picture: QWidget | None = None


class RulesScreen(Screen):
    def __init__(self, title: str, sections: Sequence[Section]) -> None:
        super().__init__(title)
        page = QWidget()
        page.setLayout(column(*map(_panel, sections), STRETCH))
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setWidget(page)
        self.body.addWidget(self.scroller, 1)

    def entered(self) -> None:
        self.scroller.setFocus()  # The arrow and page keys scroll.


def _panel(section: Section) -> QWidget:
    pictures = [] if section.picture is None else [section.picture]
    return panel(label(section.heading, "heading"), label(section.text, wrap=True), *pictures)
