"""The main window. It only puts panels together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox, QStackedWidget, QVBoxLayout, QWidget

from workbench.jobs.desk.desk import Desk, open_desk
from workbench.jobs.new import begun_project, names_project, new_project
from workbench.ui.background import Runner
from workbench.ui.commands import Commands, Menus
from workbench.ui.features import furnish
from workbench.ui.labels import plain_label
from workbench.ui.new_project import NewProjectDialog
from workbench.ui.sitting import Sitting
from workbench.ui.status import StatusStrip
from workbench.ui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Copia")
        self.resize(1360, 740)
        self.workspace: Workspace | None = None
        self.status, self._pages, self._runner = StatusStrip(), QStackedWidget(), Runner(self)
        self.status.watch(self._runner)
        self._runner.failed.connect(self.status.warn)
        invitation = plain_label(
            "Choose File > Open to begin with a book, or to return to a project.", quiet=True
        )
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(invitation)
        centre = QWidget()
        self.setCentralWidget(centre)
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.status)
        self._menus = Menus(self.menuBar())
        commands = Commands(self._menus, self)
        commands.add("open", "&Open…", self._browse, QKeySequence.StandardKey.Open)
        commands.add("quit", "&Quit", self.close, QKeySequence.StandardKey.Quit)

    def open(self, path: Path) -> None:
        if not self._may_leave():
            return
        if project := path if names_project(path) else begun_project(path):
            self._runner.run(open_desk(project), self._sit)
            return
        dialog = NewProjectDialog(path, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(partial(self._create, dialog))
        dialog.open()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_leave():
            self._runner.close()
            self._leave()
        else:
            event.ignore()

    def _may_leave(self) -> bool:
        trouble = self.workspace.sitting.save() if self.workspace else ""
        if not trouble:
            return True
        buttons = QMessageBox.StandardButton
        text = f"Your latest changes are not saved. {trouble}"
        question = QMessageBox(
            QMessageBox.Icon.Warning, "Copia", text, buttons.Discard | buttons.Cancel, self
        )
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setDefaultButton(buttons.Cancel)
        return question.exec() == buttons.Discard

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Open a book or a project")
        if name:
            self.open(Path(name))

    def _create(self, dialog: NewProjectDialog) -> None:
        languages = dialog.source.currentData(), dialog.target.currentData()
        job = new_project(dialog.book, Path(dialog.project.text()), *languages)
        self._runner.run(job, lambda path: self._runner.run(open_desk(path), self._begin))

    def _begin(self, desk: Desk) -> None:
        self._sit(desk)
        self._translate()

    def _translate(self) -> None:
        if self.workspace:
            self.workspace.sitting.translate()

    def _sit(self, desk: Desk) -> None:
        self._leave()
        sitting = Sitting(desk, self)
        sitting.said.connect(self.status.say)
        sitting.failed.connect(self.status.warn)
        sitting.saving_changed.connect(self.status.warn)
        self.status.watch(sitting.runner)
        self.workspace = Workspace(sitting, self._menus)
        commands = self.workspace.commands
        commands.add("translate", "&Translate the rest", sitting.translate, "Ctrl+T")
        commands.add("undo", "&Undo", sitting.undo, QKeySequence.StandardKey.Undo)
        commands.add("undo", "&Redo", sitting.redo, QKeySequence.StandardKey.Redo)
        furnish(self.workspace)
        self._pages.setCurrentIndex(self._pages.addWidget(self.workspace))
        self.workspace.setFocus()
        self.setWindowTitle(f"{desk.book.title} – Copia")

    def _leave(self) -> None:
        if self.workspace:
            self.workspace.sitting.close()
            self.workspace.sitting.deleteLater()
            self.workspace.deleteLater()
            self.workspace = None
