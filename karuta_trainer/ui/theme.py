"""Colours, type and the style sheet, light and dark."""

from dataclasses import asdict, dataclass
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from karuta_trainer.resources import font_file


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    raised: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    bad: str
    notice: str
    tatami: str
    weave: str


LIGHT = Colours(
    window="#f3efe4", panel="#fcfaf4", raised="#e9e3d2", line="#cfc7b0", text="#24271f",
    muted="#66695a", accent="#2e6b47", on_accent="#ffffff", good="#1f6f9c", bad="#b83a26",
    notice="#9a6408", tatami="#c9c58d", weave="#bcb87f",
)  # fmt: skip
DARK = Colours(
    window="#1b1e1a", panel="#252923", raised="#333830", line="#484e43", text="#ebe8dc",
    muted="#a7aa99", accent="#7dbf93", on_accent="#12200f", good="#74bde6", bad="#f08c78",
    notice="#e6b455", tatami="#54563a", weave="#4b4d33",
)  # fmt: skip
PAPER, INK, CARD_GREEN = "#fbf7e9", "#1c1c1a", "#2c6a41"

_STYLE = """
QLabel[role="title"] {{ font-size: 26px; }}
QLabel[role="heading"] {{ font-size: 20px; }}
QLabel[role="big"] {{ font-size: 40px; }}
QLabel[role="muted"] {{ color: {muted}; font-size: 14px; }}
QLabel[role="good"] {{ color: {good}; }}
QLabel[role="bad"] {{ color: {bad}; }}
QLabel[role="notice"] {{ color: {notice}; font-size: 14px; }}
QFrame[role="panel"] {{ background: {panel}; border: 1px solid {line}; border-radius: 10px; }}
QPushButton {{
    background: {raised}; border: 2px solid {raised}; border-radius: 8px; padding: 4px 14px;
}}
*[role="compact"] QPushButton {{ padding: 4px 2px; }}
QPushButton[role="tile"] {{
    background: {panel}; border: 2px solid {line}; border-radius: 12px; padding: 0;
}}
QPushButton[role="primary"], QPushButton:checked {{
    background: {accent}; border-color: {accent}; color: {on_accent};
}}
QPushButton:hover, QPushButton[role="tile"]:hover {{ border-color: {accent}; }}
QPushButton:focus, QPushButton[role="tile"]:focus {{ border-color: {notice}; }}
QPushButton:disabled {{ background: {window}; border-color: {raised}; color: {muted}; }}
QLineEdit, QPlainTextEdit, QTextEdit, QAbstractItemView {{
    background: {panel}; border: 1px solid {line}; border-radius: 6px; padding: 3px;
}}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QHeaderView {{ border: none; padding: 0; }}
QHeaderView::section {{
    background: {panel}; color: {muted}; border: none; border-bottom: 1px solid {line};
    padding: 3px 8px;
}}
QTableView::item {{ padding: 0 6px; }}
QTableView::item:selected {{ background: {accent}; color: {on_accent}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {line}; }}
QTabBar::tab {{ padding: 5px 18px; color: {muted}; border-bottom: 3px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QScrollArea {{ border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 14px; }}
QScrollBar:horizontal {{ height: 14px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QCheckBox, QRadioButton {{ spacing: 8px; }}
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; background: {panel};
}}
QCheckBox::indicator:checked, QRadioButton::indicator:checked {{
    width: 6px; height: 6px; border: 4px solid {accent}; background: {on_accent};
}}
QRadioButton::indicator {{ border-radius: 7px; }}
QProgressBar {{ background: {raised}; border: none; border-radius: 5px; text-align: center; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 5px; }}
"""

_applied: Colours | None = None


def colours() -> Colours:
    return _applied or LIGHT


@cache
def _family() -> str:
    return QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFont(str(font_file()))
    )[0]


def font(pixels: float) -> QFont:
    """The shipped font, which has every kana and kanji that the program shows."""
    chosen = QFont(_family())
    chosen.setPixelSize(max(round(pixels), 1))
    chosen.setWeight(QFont.Weight.DemiBold)  # The system may have the family's thinner face too.
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return chosen


def apply_theme(name: str | None) -> None:
    """Use "light" or "dark"; anything else follows the system."""
    global _applied
    system_dark = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    chosen = DARK if name == "dark" or (name != "light" and system_dark) else LIGHT
    app = QApplication.instance()
    if chosen is _applied or not isinstance(app, QApplication):
        return
    if _applied is None:
        app.setStyle("Fusion")
        app.setFont(font(16))
    _applied = chosen
    app.setPalette(_palette(chosen))
    app.setPalette(_spin_box_palette(chosen), "QAbstractSpinBox")  # type: ignore[arg-type]
    app.setStyleSheet(_STYLE.format(**asdict(chosen)))


def _spin_box_palette(theme: Colours) -> QPalette:
    """Fusion outlines a box in a darker Window, and a style sheet's border costs it its arrows."""
    palette = _palette(theme)
    if theme is DARK:
        palette.setColor(QPalette.ColorRole.Window, QColor(theme.muted))
    return palette


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for colour, roles in (
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.panel, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Accent, role.Link)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette
