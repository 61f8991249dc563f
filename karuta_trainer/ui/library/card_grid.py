"""The hundred as a grid of kimariji, of which any may be chosen."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from karuta_trainer.rules.cardset import opening_order
from karuta_trainer.rules.kimariji import kimariji
from karuta_trainer.rules.poems import ALL_CARDS, Poems
from karuta_trainer.training.library.spelling import card_name
from karuta_trainer.ui.fitting import fitted_font
from karuta_trainer.ui.theme import colours

_COLUMNS = 7
_PADDING = 10


class _Name(QStyledItemDelegate):
    """Sister cards differ only at the end, so a name is never cut short."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.font = fitted_font(option.font, [option.text], option.rect.width() - _PADDING)
        option.fontMetrics = QFontMetrics(option.font)


class CardGrid(QTableWidget):
    """A click or Space asks for a card to be added or removed. Chosen cards carry a dot."""

    toggled = Signal(int)

    def __init__(self, poems: Poems, romaji: bool) -> None:
        super().__init__(-(-len(ALL_CARDS) // _COLUMNS), _COLUMNS)
        self._poems, self._romaji = poems, romaji
        self.order = sorted(ALL_CARDS, key=lambda card: opening_order(kimariji(poems, card)))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setItemDelegate(_Name(self))
        self.setStyleSheet("QTableView { font-size: 14px; } QTableView::item { padding: 0; }")
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(18)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.pressed.connect(self._toggle)
        self.doubleClicked.connect(self._toggle)

    def show_cards(self, cards: frozenset[int]) -> None:
        for index, card in enumerate(self.order):
            name, chosen = card_name(self._poems, card, self._romaji), card in cards
            item = QTableWidgetItem(f"●{name}" if chosen else name)
            item.setForeground(QColor(colours().accent if chosen else colours().muted))
            self.setItem(*divmod(index, _COLUMNS), item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _toggle(self, cell: QModelIndex) -> None:
        index = cell.row() * _COLUMNS + cell.column()
        if 0 <= index < len(self.order):
            self.toggled.emit(self.order[index])
