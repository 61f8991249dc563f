"""The areas that the home screen leads to. Each is imported only when it is opened."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

from PySide6.QtWidgets import QGridLayout

from karuta_trainer.text import N_, _
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.services import Services
from karuta_trainer.ui.widgets import Tile


@dataclass(frozen=True)
class AreaEntry:
    """`screen` names a Screen class that takes the Services, from `karuta_trainer` down."""

    key: str
    title: str
    detail: str
    screen: str

    def open(self, services: Services) -> Screen:
        make: Callable[[Services], Screen] = resolve_name(f"karuta_trainer.{self.screen}")
        return make(services)


def area_tiles(
    entries: Iterable[AreaEntry], columns: int, chosen: Callable[[AreaEntry], object]
) -> QGridLayout:
    tiles = QGridLayout()
    tiles.setSpacing(14)
    for index, entry in enumerate(entries):
        tile = Tile(_(entry.title), _(entry.detail), partial(chosen, entry), entry.key)
        tiles.addWidget(tile, *divmod(index, columns))
        tiles.setColumnStretch(index % columns, 1)
    return tiles


AREAS = (
    AreaEntry("P", N_("Play"), N_("A match against the computer"), "ui.match.setup:SetupScreen"),
    AreaEntry(
        "D", N_("Drill"), N_("Kimariji by ear and eye, and layouts"), "ui.drill.hub:DrillHub"
    ),
    AreaEntry(
        "R", N_("Real cards"), N_("Read, time and judge on the floor"), "ui.floor.hub:FloorHub"
    ),
    AreaEntry("C", N_("Club"), N_("Pairings, tournaments and results"), "ui.club.hub:ClubHub"),
    AreaEntry(
        "L", N_("Poems"), N_("The hundred, and your card sets"), "ui.library.screen:LibraryScreen"
    ),
    AreaEntry(
        "G", N_("Progress"), N_("Your times and weak spots"), "ui.progress.screen:ProgressScreen"
    ),
    AreaEntry(
        "V", N_("Voices"), N_("Import, record and choose readers"), "ui.voices.screen:VoicesScreen"
    ),
    AreaEntry(
        "H", N_("History"), N_("Your matches, turn by turn"), "ui.match.history:HistoryScreen"
    ),
    AreaEntry("A", N_("Parlour"), N_("Koi-Koi, Ho-Hpai and Japanese 51"), "parlour.hub:ParlourHub"),
    AreaEntry(
        "S",
        N_("Settings"),
        N_("Players, language, look and sound"),
        "ui.settings.screen:SettingsScreen",
    ),
)
