"""The list of stored matches."""

from karuta_trainer.activities.match_words import history_header, history_row
from karuta_trainer.storage.matches import MatchEntry
from karuta_trainer.text import _
from karuta_trainer.ui.match.opening import stored_match_screen
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.services import Services
from karuta_trainer.ui.widgets import STRETCH, Button, Table, label, row


class HistoryScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__(_("History"))
        self._services = services
        self._entries: list[MatchEntry] = []
        self.table = Table(history_header())
        self.table.doubleClicked.connect(self._open)
        self.table.currentCellChanged.connect(self._name_the_action)
        self._empty = label(_("No matches yet. They are stored here as you play."), "muted")
        self.open_button = Button(_("Open"), self._open, "Return", primary=True)
        self.body.addWidget(self.table, 1)
        self.body.addLayout(row(self._empty, STRETCH, self.open_button))
        self.setFocusProxy(self.table)

    def entered(self) -> None:
        self._entries = self._services.matches.history()
        self.table.set_rows(map(history_row, self._entries))
        self.table.selectRow(max(self.table.currentRow(), 0))
        self._empty.setVisible(not self._entries)
        self.open_button.setEnabled(bool(self._entries))
        self._name_the_action(self.table.currentRow())

    def _name_the_action(self, index: int) -> None:
        unfinished = index >= 0 and self._entries[index].winner is None
        self.open_button.set_label(_("Resume the match") if unfinished else _("Open"))

    def _open(self) -> None:
        entry = self._entries[self.table.currentRow()]
        self.opened.emit(stored_match_screen(self._services, entry.id))
