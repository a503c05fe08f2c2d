"""Colours and type. Widgets paint from the palette and from `ink`, so that they follow the theme."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from workbench.paths import RESOURCES
from workbench.ui.preferences import recall

Role = QPalette.ColorRole

BOOK_FACE, BOOK_SIZE = "Vollkorn", 12

# Light, then dark.
_ROLES = {
    Role.Window: ("#f1ede4", "#25262a"),
    Role.Base: ("#fdfbf6", "#1c1d20"),
    Role.AlternateBase: ("#fbefc9", "#3d3722"),  # the current sentence
    Role.Button: ("#f8f5ee", "#303237"),
    Role.WindowText: ("#2b2722", "#dcd8cf"),
    Role.Text: ("#221f1b", "#e6e2d9"),
    Role.ButtonText: ("#2b2722", "#dcd8cf"),
    Role.PlaceholderText: ("#6f675b", "#9d998f"),
    Role.Mid: ("#ddd6c7", "#3b3d43"),  # rules
    Role.Highlight: ("#2f6578", "#3f7f96"),
    Role.HighlightedText: ("#ffffff", "#ffffff"),
    Role.Accent: ("#2f6578", "#7dbbd1"),
    Role.Link: ("#2f6578", "#7dbbd1"),
    Role.BrightText: ("#a5402d", "#ee9580"),  # warnings
    Role.ToolTipBase: ("#fdfbf6", "#303237"),
    Role.ToolTipText: ("#221f1b", "#e6e2d9"),
}
_INKS = {
    "differs": ("#d9e8ee", "#27424d"),  # behind words that another text lacks
    "spot": ("#f6cf9c", "#6b4a1e"),  # behind words that were looked for
    "confirmed": ("#4d7c4a", "#8fc08b"),
    "source": ("#9a9183", "#7f7b73"),
    "reference": ("#b3671b", "#e5a35e"),
    "plain": ("#6f675b", "#9d998f"),
    "tailored": ("#2f6578", "#7dbbd1"),
    "draft": ("#7a4b8c", "#c79fd8"),
}

_STYLE = """
QSplitter::handle { background: palette(mid); }
QSplitter::handle:horizontal { width: 1px; }
QSplitter::handle:vertical { height: 1px; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab {
    padding: 4px 12px; border: none; border-bottom: 2px solid transparent; color: palette(placeholder-text);
}
QTabBar::tab:hover, QTabBar::tab:selected { color: palette(window-text); }
QTabBar::tab:selected { border-bottom-color: palette(link); }
QTabBar::tab:selected:focus { background: palette(mid); }
QScrollBar { background: transparent; border: none; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: rgba(135, 128, 115, 110); border-radius: 3px; margin: 3px; }
QScrollBar::handle:vertical { min-height: 32px; }
QScrollBar::handle:horizontal { min-width: 32px; }
QScrollBar::handle:hover { background: palette(placeholder-text); }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QHeaderView::section {
    background: palette(base); color: palette(placeholder-text); padding: 2px 4px;
    border: none; border-bottom: 1px solid palette(mid);
}
QPushButton {
    background: palette(button); border: 1px solid palette(mid); border-radius: 4px; padding: 3px 10px;
}
QPushButton:hover, QPushButton:focus { border-color: palette(link); }
QPushButton:pressed, QPushButton:checked { background: palette(mid); }
QPushButton:default:enabled { background: palette(highlight); color: palette(highlighted-text); }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QDialogButtonBox QPushButton { padding: 5px 18px; }
QDialog QListWidget::item { padding: 3px 6px; }
QCheckBox::indicator:unchecked { background: palette(base); border: 1px solid palette(placeholder-text); }
QProgressBar { background: palette(mid); border: none; border-radius: 3px; }
QProgressBar::chunk { background: palette(link); border-radius: 3px; }
QMenuBar { background: palette(window); border-bottom: 1px solid palette(mid); }
"""


@cache
def _furnish_application() -> None:
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    QApplication.setStyle("Fusion")
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "copia.svg")))
    for file in (RESOURCES / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(file))


def apply_theme(dark: bool = False) -> None:
    _furnish_application()
    palette = QPalette(QColor(_ROLES[Role.Button][dark]), QColor(_ROLES[Role.Window][dark]))
    for role, colours in _ROLES.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (Role.Text, Role.ButtonText, Role.WindowText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(("#a39b8d", "#6b6963")[dark]))
    QApplication.setPalette(palette)
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setStyleSheet(_STYLE)  # a sheet reads the palette only when it is set


def ink(name: str) -> QColor:
    """A colour with a meaning, or a rendering's. An imported rendering has the machine's."""
    dark = QApplication.palette().base().color().lightness() < 128
    return QColor(_INKS.get(name, _INKS["plain"])[dark])


def book_font() -> QFont:
    font = QFont([recall("type/face", BOOK_FACE), BOOK_FACE], recall("type/size", BOOK_SIZE))
    font.setStyleHint(QFont.StyleHint.Serif)
    return font
