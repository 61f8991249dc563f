"""The home screen: what to do today, and the way to every area."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from karuta_trainer.text import _
from karuta_trainer.ui.areas import AREAS, AreaEntry
from karuta_trainer.ui.board.card_view import CardFan
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.services import Services
from karuta_trainer.ui.widgets import STRETCH, Button, Tile, choice, column, label, panel, row

_COLUMNS = 5
_FAN = (17, 87, 9, 77, 1)


class HomeScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__(_("Karuta Trainer"), back=False)
        self._services = services
        self._players = choice({})
        self._players.setMinimumWidth(180)
        self._players.setMaximumWidth(320)
        self._players.activated.connect(self._switch_player)
        self.header.addWidget(label(_("Player"), "muted"))
        self.header.addWidget(self._players)

        self._match_note = label(wrap=True)
        self._resume = Button(_("Resume the match"), self._resume_match, "Ctrl+R")
        today = panel(
            label(_("What shall I do today?"), "heading"),
            STRETCH,
            row(self._match_note, self._resume),
        )
        top = row(today, CardFan([services.poems[number] for number in _FAN]), spacing=14)
        top.setStretch(0, 3)
        top.setStretch(1, 2)
        tiles = QGridLayout()
        tiles.setSpacing(14)
        for index, area in enumerate(AREAS):
            tile = Tile(_(area.title), _(area.detail), partial(self._open, area), area.key)
            tiles.addWidget(tile, *divmod(index, _COLUMNS))
            tiles.setColumnStretch(index % _COLUMNS, 1)
        page = column(top, tiles, spacing=14)
        page.setStretch(0, 4)
        page.setStretch(1, 3)
        self.body.addLayout(page, 1)

    def entered(self) -> None:
        services = self._services
        self._players.clear()
        for profile in services.profiles.all():
            self._players.addItem(profile.name, profile.id)
        self._players.setCurrentIndex(self._players.findData(services.profile.id))
        unfinished = any(entry.winner is None for entry in services.matches.history(1))
        self._resume.setVisible(unfinished)
        self._match_note.setText(_("Your last match is unfinished.") if unfinished else "")

    def _open(self, area: AreaEntry) -> None:
        self.opened.emit(area.open(self._services))

    def _switch_player(self, index: int) -> None:
        self._services.switch_profile(self._services.profiles.all()[index])
        self.setFocus()
        self.entered()

    def _resume_match(self) -> None:
        from karuta_trainer.ui.match.opening import stored_match_screen

        latest = self._services.matches.history(1)[0]
        self.opened.emit(stored_match_screen(self._services, latest.id))
