"""Bringing a file into the open project."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from workbench.book.structure import DRAFT, REFERENCE
from workbench.errors import CopiaError
from workbench.formats import TMX, XLIFF, format_of, glossary
from workbench.jobs.importing import import_file
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import Form, Mode, PathField
from workbench.ui.shell.models import aligning_note
from workbench.ui.workspace import Workspace


@dataclass(frozen=True, slots=True)
class _Kind:
    title: str
    name: str | None  # as `import_file` takes it
    note: str
    aligned: bool = False


_HUMAN = _Kind("A human translation", REFERENCE, "It gets a column of its own.", aligned=True)
_SYSTEM = _Kind("Another system's translation", None, "It gets a column of its own.", aligned=True)
_REVIEW = _Kind(
    "A reviewer's XLIFF, or my own draft", DRAFT, "It updates your draft, whose history keeps the older text."
)
_MEMORY = _Kind("A translation memory (TMX)", None, "Its sentences are offered as matches.")
_TERMS = _Kind("A glossary", "glossary", "Terms that you have already keep their translations.")
_KINDS = (_HUMAN, _SYSTEM, _REVIEW, _MEMORY, _TERMS)


class ImportDialog(Form):
    """The import runs behind the book. The dialog stays, hidden, so its answers are there after a failure."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Import", "Import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._sitting = workspace.sitting
        self.file = PathField("File to import", Mode.ExistingFile, self._sitting.desk.path.parent)
        self.kind, self.name, self._note = QComboBox(), QLineEdit(), plain_label(quiet=True)
        self.kind.addItems([kind.title for kind in _KINDS])
        self.replace = QCheckBox("&Replace the one that the project has, and its corrected links")
        self.form.addRow("&File", self.file)
        self.form.addRow("It &is", self.kind)
        self.form.addRow("&Column title", self.name)
        self.form.addRow("", self._note)
        self.form.addRow("", self.replace)
        self.file.line.textChanged.connect(self._file_named)
        self.kind.currentIndexChanged.connect(self._explain)
        self.name.textChanged.connect(self._explain)

    def open(self) -> None:
        self._explain()
        super().open()

    def act(self) -> None:
        file, sitting = self.file.required(), self._sitting
        if not file.is_file():
            raise CopiaError(f"There is no file {file}; check its name and folder.")
        if self._kind is _MEMORY and format_of(file.name) is not TMX:
            raise CopiaError("A memory's name ends in .tmx; choose such a file, or say what else this is.")
        if self._taken and not self.replace.isChecked():
            raise CopiaError("The project has that column already; tick Replace to put this in its place.")
        if sitting.runner.busy:
            sitting.said.emit(f"{file.name} will be imported when the work under way is done.")
        job = import_file(sitting.desk.path, file, self._name, replace=self.replace.isChecked())
        sitting.run(job, self._imported)
        self.accept()

    @property
    def _kind(self) -> _Kind:
        return _KINDS[self.kind.currentIndex()]

    @property
    def _name(self) -> str | None:
        if self._kind is _SYSTEM:
            return " ".join(self.name.text().split()) or self.name.placeholderText()
        return self._kind.name

    @property
    def _taken(self) -> bool:
        return self._kind.aligned and self._name in self._sitting.desk.alignments

    def _imported(self, summary: str) -> None:
        self.file.line.clear()
        self._sitting.said.emit(summary)
        self._sitting.reload()

    def _file_named(self) -> None:
        if path := self.file.path:
            self.name.setPlaceholderText(path.stem)
            known = format_of(path.name)
            if known is TMX or known is XLIFF:
                self.kind.setCurrentText((_MEMORY if known is TMX else _REVIEW).title)
            elif known is None and path.suffix.lower() in glossary.SUFFIXES:
                self.kind.setCurrentText(_TERMS.title)
        self._explain()

    def _explain(self) -> None:
        kind = self._kind
        self._note.setText(
            kind.note if kind in (_MEMORY, _TERMS) or self._is_xliff() else f"{kind.note} {aligning_note()}"
        )
        self.form.setRowVisible(self.name, kind is _SYSTEM)
        self.form.setRowVisible(self.replace, self._taken)
        self.replace.setChecked(False)

    def _is_xliff(self) -> bool:
        return format_of(self.file.line.text().strip()) is XLIFF


def install(workspace: Workspace) -> None:
    def ask() -> None:
        (workspace.findChild(ImportDialog) or ImportDialog(workspace)).open()

    workspace.commands.add("exchange", "&Import…", ask, "Ctrl+Shift+I")
