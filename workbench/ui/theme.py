"""Colours and type."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

Role = QPalette.ColorRole

_BOOK_FACES = ["Iowan Old Style", "Palatino Linotype", "Charter", "Georgia", "Noto Serif", "Liberation Serif"]
_PAPER = {
    Role.Window: "#f1ede4",
    Role.Base: "#fdfbf6",
    Role.AlternateBase: "#fbefc9",  # the current sentence
    Role.Button: "#f8f5ee",
    Role.WindowText: "#2b2722",
    Role.Text: "#221f1b",
    Role.ButtonText: "#2b2722",
    Role.PlaceholderText: "#6f675b",
    Role.Mid: "#ddd6c7",
    Role.Highlight: "#2f6578",
    Role.HighlightedText: "#ffffff",
    Role.Accent: "#2f6578",
    Role.BrightText: "#a5402d",  # warnings
}


def apply_theme() -> None:
    QApplication.setStyle("Fusion")
    palette = QPalette(QColor(_PAPER[Role.Button]), QColor(_PAPER[Role.Window]))
    for role, colour in _PAPER.items():
        palette.setColor(role, QColor(colour))
    for role in (Role.Text, Role.ButtonText, Role.WindowText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#a39b8d"))
    QApplication.setPalette(palette)


def book_font() -> QFont:
    font = QFont(_BOOK_FACES, 12)
    font.setStyleHint(QFont.StyleHint.Serif)
    return font
