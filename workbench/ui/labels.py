"""Labels that show what they are given as text. Qt's own guess whether it is HTML."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED
from workbench.jobs.desk.desk import Desk

_TITLES = {SOURCE: "Source", REFERENCE: "Human", PLAIN: "Machine", TAILORED: "Tailored", DRAFT: "My draft"}


def rendering_title(name: str, desk: Desk) -> str:
    return "Model-written" if name == REFERENCE and desk.model_written else _TITLES.get(name, name)


def reference_phrase(desk: Desk) -> str:
    return f"the {rendering_title(REFERENCE, desk).lower()} translation"


def plain_label(text: str = "", *, quiet: bool = False, wrap: bool = True) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    if quiet:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label
