"""A button that opens a short menu of actions."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from karuta_trainer.ui.widgets import Action, Button


def add_actions(menu: QMenu, actions: Mapping[str, Action]) -> None:
    """The texts stay plain, so they may be a player's own words."""
    for text, action in actions.items():
        menu.addAction(text.replace("&", "&&")).triggered.connect(partial(_run, action))


def open_below(menu: QMenu, widget: QWidget) -> None:
    menu.popup(widget.mapToGlobal(widget.rect().bottomLeft()))
    menu.setActiveAction(menu.actions()[0])


class MenuButton(Button):
    def __init__(self, text: str, actions: Mapping[str, Action], key: str) -> None:
        super().__init__(f"{text} ▼", self._open, key)
        self._menu = QMenu(self)
        add_actions(self._menu, actions)

    def _open(self) -> None:
        open_below(self._menu, self)


def _run(action: Action, _checked: bool = False) -> None:
    action()
