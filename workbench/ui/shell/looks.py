"""Light or dark, and the book's type."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFontComboBox, QSpinBox, QWidget

from workbench.ui.commands import Commands
from workbench.ui.labels import plain_label
from workbench.ui.preferences import recall, remember
from workbench.ui.shell.forms import Form
from workbench.ui.theme import BOOK_FACE, BOOK_SIZE, apply_theme, book_font

_THEMES = {"system": "As the &system is", "light": "&Light", "dark": "&Dark"}
_SMALLEST, _LARGEST = 8, 32


def apply_chosen_theme() -> None:
    chosen = recall("theme", "system")
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    apply_theme(dark=chosen == "dark" or (chosen == "system" and system_is_dark))


class Looks(QObject):
    restyled = Signal()

    def __init__(self, window: QWidget, commands: Commands) -> None:
        super().__init__(window)
        menu, group = commands.submenu("looks", "T&heme"), QActionGroup(self)
        for name, title in _THEMES.items():
            action = commands.add(menu, title, partial(self._choose, name))
            action.setCheckable(True)
            action.setChecked(name == recall("theme", "system"))
            group.addAction(action)
        larger = commands.add("looks", "&Larger type", lambda: self._grow(1))
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        commands.add("looks", "&Smaller type", lambda: self._grow(-1), "Ctrl+-")
        commands.add("looks", "T&ypeface…", lambda: TypeDialog(window, self).open())
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def set_type(self, face: str, size: int) -> None:
        remember("type/face", face)
        remember("type/size", min(max(size, _SMALLEST), _LARGEST))
        self.restyled.emit()

    def _grow(self, step: int) -> None:
        self.set_type(recall("type/face", BOOK_FACE), recall("type/size", BOOK_SIZE) + step)

    def _choose(self, theme: str) -> None:
        remember("theme", theme)
        self._apply()

    def _apply(self) -> None:
        apply_chosen_theme()
        self.restyled.emit()


class TypeDialog(Form):
    def __init__(self, parent: QWidget, looks: Looks) -> None:
        super().__init__(parent, "The book's type", "Use", 460)
        self._looks = looks
        self.face = QFontComboBox()
        self.face.setEditable(False)
        self.face.setCurrentText(recall("type/face", BOOK_FACE))
        self.points = QSpinBox(minimum=_SMALLEST, maximum=_LARGEST, suffix=" pt")
        self.points.setValue(book_font().pointSize())
        self._specimen = plain_label("“Déjà vu,” said the ferryman, and pushed off.")
        self._specimen.setMinimumHeight(70)
        self.form.addRow("&Face", self.face)
        self.form.addRow("&Size", self.points)
        self.form.addRow(self._specimen)
        self.form.addRow(plain_label(f"Copia's own face is {BOOK_FACE}.", quiet=True))
        self.face.currentTextChanged.connect(self._preview)
        self.points.valueChanged.connect(self._preview)
        self._preview()

    def act(self) -> None:
        self._looks.set_type(self.face.currentText(), self.points.value())
        self.accept()

    def _preview(self) -> None:
        font = book_font()
        font.setFamilies([self.face.currentText()])
        font.setPointSize(self.points.value())
        self._specimen.setFont(font)
