"""The areas that the home screen leads to. Each is imported only when it is opened."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name

from karuta_trainer.text import N_
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.services import Services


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


AREAS = (
    AreaEntry(
        "P",
        N_("Play"),
        N_("A full or short match against the computer"),
        "ui.match.setup:SetupScreen",
    ),
    AreaEntry(
        "H",
        N_("History"),
        N_("Every match you have played, turn by turn"),
        "ui.match.history:HistoryScreen",
    ),
    AreaEntry(
        "S",
        N_("Settings"),
        N_("Players, language, look and sound"),
        "ui.settings.screen:SettingsScreen",
    ),
)
