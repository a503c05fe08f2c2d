"""Colours and type. Widgets paint from the palette and from `ink`, so that they follow the theme."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from workbench.ui.preferences import recall

Role = QPalette.ColorRole

_BOOK_FACES = ["Iowan Old Style", "Palatino Linotype", "Charter", "Georgia", "Noto Serif", "Liberation Serif"]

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


def apply_theme(dark: bool = False) -> None:
    QApplication.setStyle("Fusion")
    palette = QPalette(QColor(_ROLES[Role.Button][dark]), QColor(_ROLES[Role.Window][dark]))
    for role, colours in _ROLES.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (Role.Text, Role.ButtonText, Role.WindowText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(("#a39b8d", "#6b6963")[dark]))
    QApplication.setPalette(palette)


def ink(name: str) -> QColor:
    """A colour with a meaning, or a rendering's. An imported rendering has the machine's."""
    dark = QApplication.palette().base().color().lightness() < 128
    return QColor(_INKS.get(name, _INKS["plain"])[dark])


def book_font() -> QFont:
    font = QFont(_BOOK_FACES, recall("type/size", 12))
    font.setStyleHint(QFont.StyleHint.Serif)
    return font
