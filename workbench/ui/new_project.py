"""The questions that a new project needs answered."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.book.languages import language_names
from workbench.jobs.guessing import guess_language
from workbench.jobs.new import free_project_name, new_project
from workbench.jobs.translate import Options
from workbench.ui.labels import plain_label
from workbench.ui.preferences import recall, remember
from workbench.ui.shell.forms import JobForm, Mode, PathField, add_plugin_problems, book_filter
from workbench.ui.shell.models import NONE, ModelChoice, aligning_note
from workbench.ui.shell.tailoring import method_choice
from workbench.ui.shell.translating import search_choice


def language_choice(chosen: str) -> QComboBox:
    box = QComboBox()
    for code, name in sorted(language_names().items(), key=lambda pair: pair[1]):
        box.addItem(name, code)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box


class NewProjectDialog(JobForm):
    made = Signal(Path, object)  # the project, and the options to translate it with, if any

    def __init__(self, book: Path, parent: QWidget) -> None:
        super().__init__(parent, "New project", "Translate")
        self.book, self._touched = book, False
        self.source = language_choice(recall("languages/source", "en"))
        self.target = language_choice(recall("languages/target", "de"))
        self.reference = PathField("Human translation", Mode.ExistingFile, book.parent, book_filter())
        self.reference.line.setPlaceholderText("Optional: one to read beside yours")
        self.project = PathField("Save the project as", Mode.AnyFile, book.parent, "Projects (*.copia)")
        self.project.fill(free_project_name(book))
        aligning = plain_label(aligning_note(), quiet=True)
        self.form.addRow("Book", plain_label(book.name))
        self.form.addRow("&From", self.source)
        self.form.addRow("&Into", self.target)
        self.form.addRow("&Human translation", self.reference)
        self.form.addRow("", aligning)
        self.model = ModelChoice(self.form, optional=True)
        self.method = method_choice()
        self.search = search_choice(self.method)
        self.form.addRow("M&ethod", self.method)
        self.form.addRow("Sea&rch", self.search)
        self.form.addRow("&Save as", self.project)
        add_plugin_problems(self.form)
        self.model.renamed.connect(self._model_named)
        for box in (self.source, self.target):
            box.currentIndexChanged.connect(self._offer)
        self.source.activated.connect(self._touch)
        self._offer()
        self.runner.submit(lambda: guess_language(book), self._guessed)

    def act(self) -> None:
        source, target = self.source.currentData(), self.target.currentData()
        model, project = self.model.chosen(), self.project.required()
        search = None if self.model.is_text_engine else self.search.currentData()
        options = Options(
            model, method=self.method.currentData(), search=search, style=self.model.chosen_style()
        )
        self._touch()
        remember("languages/source", source)
        remember("languages/target", target)
        self.run_and_close(
            new_project(self.book, project, source, target, self.reference.path),
            lambda path: self.made.emit(path, options if model else None),
        )

    def _model_named(self) -> None:
        name = self.model.currentText()
        self.form.setRowVisible(self.search, not self.model.is_text_engine)
        self.start.setText("Begin" if name == NONE else "Translate")
        for box in (self.method, self.search):
            box.setEnabled(name != NONE)

    def _touch(self) -> None:
        self._touched = True

    def _offer(self) -> None:
        self.model.offer(self.source.currentData(), self.target.currentData())

    def _guessed(self, language: str | None) -> None:
        if language and not self._touched:
            if language == self.target.currentData():
                self.target.setCurrentIndex(self.source.currentIndex())
            self.source.setCurrentIndex(self.source.findData(language))
