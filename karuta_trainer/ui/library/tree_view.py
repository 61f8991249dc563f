"""The kimariji tree, opened out."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from karuta_trainer.rules.poems import Poems
from karuta_trainer.text import _, ngettext
from karuta_trainer.training.library.tree import Branch, kimariji_tree

_CARD = Qt.ItemDataRole.UserRole


class TreeView(QTreeWidget):
    chosen = Signal(int)

    def __init__(self, poems: Poems, romaji: bool) -> None:
        super().__init__()
        self._poems, self._romaji = poems, romaji
        self._leaves: dict[int, QTreeWidgetItem] = {}
        self.setHeaderLabels([_("Kimariji"), _("Torifuda")])
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.setUniformRowHeights(True)
        self.setIndentation(16)
        for branch in kimariji_tree(poems):
            self._add(self.invisibleRootItem(), branch)
        self.expandAll()
        self.currentItemChanged.connect(self._announce)

    def point_at(self, card: int) -> None:
        if card in self._leaves:
            self.setCurrentItem(self._leaves[card])
            self.scrollToItem(self._leaves[card], QTreeWidget.ScrollHint.PositionAtCenter)

    def _add(self, parent: QTreeWidgetItem, branch: Branch) -> None:
        poem = self._poems[branch.cards[0]]
        opening = poem.opening(branch.length) + ("…" if branch.branches else "")
        if self._romaji:
            opening += f"  {poem.opening_romaji(branch.length)}"
        if branch.branches:
            count = ngettext("{count} card", "{count} cards", len(branch.cards))
            item = QTreeWidgetItem(parent, [opening, count])
            item.setForeground(1, self.palette().placeholderText())
            for smaller in branch.branches:
                self._add(item, smaller)
        else:
            item = self._leaves[poem.number] = QTreeWidgetItem(parent, [opening, poem.torifuda])
            item.setData(0, _CARD, poem.number)

    def _announce(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and (card := item.data(0, _CARD)):
            self.chosen.emit(card)
