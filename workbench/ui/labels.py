"""Labels that show what they are given as text. Qt's own guess whether it is HTML."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED

_TITLES = {SOURCE: "Source", REFERENCE: "Human", PLAIN: "Machine", TAILORED: "Tailored", DRAFT: "My draft"}


def rendering_title(name: str) -> str:
    return _TITLES.get(name, name)


def plain_label(text: str = "", *, quiet: bool = False, wrap: bool = True) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    if quiet:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label
