"""The questions that a new project needs answered."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from workbench.book.languages import language_names
from workbench.jobs.new import free_project_name
from workbench.ui.labels import plain_label


def _languages(chosen: str) -> QComboBox:
    box = QComboBox()
    for code, name in sorted(language_names().items(), key=lambda pair: pair[1]):
        box.addItem(name, code)
    box.setCurrentIndex(box.findData(chosen))
    return box


class NewProjectDialog(QDialog):
    def __init__(self, book: Path, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New project")
        self.setMinimumWidth(480)
        self.book = book
        self.source, self.target = _languages("en"), _languages("de")
        self.project = QLineEdit(str(free_project_name(book)))
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.start = self.buttons.addButton("Translate", QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("Book", plain_label(book.name))
        form.addRow("&From", self.source)
        form.addRow("&Into", self.target)
        form.addRow("&Save as", self.project)
        form.addRow(self.buttons)
