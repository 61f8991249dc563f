"""A field for naming cards in the card-set language."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.cardset import parse_cards
from karuta_trainer.rules.poems import ALL_CARDS
from karuta_trainer.text import _, ngettext, word
from karuta_trainer.ui.services import Services
from karuta_trainer.ui.widgets import column, label, set_role


class CardSetField(QWidget):
    """Says as it is typed how many cards it names, or what is wrong. Left empty, it is all."""

    changed = Signal()

    def __init__(self, services: Services, text: str = "") -> None:
        super().__init__()
        self._poems = services.poems
        self.edit = QLineEdit(text, placeholderText=_("All 100, or for example: 1-20 きみ"))
        self._note = label(role="muted", wrap=True)
        self.setLayout(column(self.edit, self._note, spacing=2))
        self.setFocusProxy(self.edit)
        self.edit.textChanged.connect(self._describe)
        self._describe()

    def text(self) -> str:
        return self.edit.text()

    def cards(self) -> frozenset[int]:
        """Raises KarutaError while the text is mistyped."""
        return parse_cards(self._poems, self.text()) if self.text().strip() else ALL_CARDS

    def _describe(self) -> None:
        try:
            self._note.setText(ngettext("{count} card", "{count} cards", len(self.cards())))
            set_role(self._note, "muted")
        except KarutaError as error:
            self._note.setText(word(error))
            set_role(self._note, "notice")
        self.changed.emit()
