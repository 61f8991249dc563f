"""The settings screen."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from karuta_trainer.text import _
from karuta_trainer.ui.screen import Screen
from karuta_trainer.ui.services import Services
from karuta_trainer.ui.settings.general_page import GeneralPage
from karuta_trainer.ui.settings.sound_page import SoundPage


class SettingsScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__(_("Settings"))
        general = GeneralPage(services)
        general.restyled.connect(lambda: self.restarted.emit(partial(SettingsScreen, services)))
        self.pages = QTabWidget()
        self.pages.addTab(general, _("General"))
        self.pages.addTab(SoundPage(services), _("Sound"))
        self.body.addWidget(self.pages, 1)
