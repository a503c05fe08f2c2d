"""Naming loose files as one book of the shelf."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFileDialog, QHBoxLayout, QPlainTextEdit, QPushButton, QWidget

from workbench.errors import CopiaError
from workbench.jobs.comparing import Inputs
from workbench.ui.labels import plain_label
from workbench.ui.new_project import language_choice
from workbench.ui.preferences import recall
from workbench.ui.shell.forms import Form, Mode, PathField, typed_path


def browse_many(
    parent: QWidget, title: str, folder: Path, kinds: str, then: Callable[[list[Path]], Any]
) -> None:
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setFileMode(Mode.ExistingFiles)
    dialog.accepted.connect(lambda: then(list(map(Path, dialog.selectedFiles()))))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


class FilesDialog(Form):
    def __init__(self, parent: QWidget, folder: Path, then: Callable[[Inputs], Any]) -> None:
        super().__init__(parent, "Add loose files", "Add")
        self._folder, self._then = folder, then
        self.systems = QPlainTextEdit(tabChangesFocus=True)
        self.systems.setMaximumHeight(96)
        self.systems.setPlaceholderText("One file a line, each a system. Or a folder of books.")
        more = QPushButton("Browse…", autoDefault=False)
        more.setAccessibleName("Browse: translations")
        more.clicked.connect(lambda: browse_many(self, "Translations", folder, "", self._append))
        self.reference = PathField("Human translation", Mode.ExistingFile, folder)
        self.source = PathField("Source", Mode.ExistingFile, folder)
        for field in (self.reference, self.source):
            field.line.setPlaceholderText("Optional")
        self.source_language = language_choice(recall("languages/source", "en"))
        self.language = language_choice(recall("languages/target", "de"))
        self.whole = QCheckBox("These are &whole books, not files with a line for each segment")
        self.form.addRow("&Translations", self.systems)
        self.form.addRow("", beside := QHBoxLayout())
        beside.addStretch()
        beside.addWidget(more)
        self.form.addRow("&Human translation", self.reference)
        self.form.addRow("&Source", self.source)
        self.form.addRow("&From", self.source_language)
        self.form.addRow("&Into", self.language)
        self.form.addRow("", self.whole)
        self.form.addRow("", plain_label("The files make one book, and are only read.", quiet=True))

    def act(self) -> None:
        typed = (typed_path(line, self._folder) for line in self.systems.toPlainText().splitlines())
        inputs = Inputs(
            tuple(filter(None, typed)),
            self.source.path,
            tuple(filter(None, [self.reference.path])),
            self.source_language.currentData(),
            self.language.currentData(),
            whole=self.whole.isChecked(),
        )
        if not (inputs.paths or inputs.references):
            raise CopiaError("Give at least one translation.")
        inputs.files()  # refuses what is not there, while the answers can still be put right
        self._then(inputs)
        self.accept()

    def _append(self, paths: list[Path]) -> None:
        self.systems.appendPlainText("\n".join(map(str, paths)))
