"""Carrying on in another file: a copy of the work as it is now, or a backup."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QMessageBox, QWidget

from workbench.jobs.keeping import backups_of, restore, save_copy
from workbench.jobs.new import free_project_name
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import JobForm, Mode, PathField, megabytes
from workbench.ui.shell.welcome import note_recent
from workbench.ui.sitting import Sitting


def _destination(project: Path, word: str) -> PathField:
    folder = project.parent if project.parent.is_dir() else Path.home()
    field = PathField("Save the project as", Mode.AnyFile, folder, "Projects (*.copia)")
    field.fill(free_project_name(folder / f"{project.stem} {word}{project.suffix}"))
    return field


class CopyDialog(JobForm):
    def __init__(self, parent: QWidget, sitting: Sitting, then: Callable[[Path], Any]) -> None:
        super().__init__(parent, "Save a copy", "Save")
        self._sitting, self._then = sitting, then
        self.file = _destination(sitting.desk.path, "copy")
        note = "The copy has all of your work, saved or not, and you carry on in it."
        self.form.addRow(plain_label(f"{note} If the disk is full, choose another.", quiet=True))
        self.form.addRow("&Save as", self.file)

    def act(self) -> None:
        self.run_and_close(save_copy(self._sitting.desk.snapshot(), self.file.required()), self._then)


class RestoreDialog(JobForm):
    def __init__(self, parent: QWidget, project: Path, identity: str, then: Callable[[Path], Any]) -> None:
        super().__init__(parent, "Restore a backup", "Restore")
        self._backups, self._then = backups_of(project, identity), then
        self.states, self.file = QListWidget(), _destination(project, "restored")
        self.states.setAccessibleName("Backups, latest first")
        for backup in self._backups:
            when = time.strftime("%A %d %B %Y, %H:%M:%S", time.localtime(backup.saved))
            self.states.addItem(f"{when}   ·   {megabytes(backup.size)}")
        self.states.setCurrentRow(0)
        note = f"The backup opens as a new project. {project.name} stays as it is."
        if not self._backups:
            note = f"There is no backup of {project.name} on this computer."
        self.form.addRow(plain_label(note, quiet=True))
        self.form.addRow(self.states)
        self.form.addRow("&Save as", self.file)
        self.start.setEnabled(bool(self._backups))

    def act(self) -> None:
        self.run_and_close(restore(self._backups[self.states.currentRow()], self.file.required()), self._then)


class UnsavedQuestion(QMessageBox):
    """Asked before leaving a project whose last changes could not be saved."""

    def __init__(self, parent: QWidget, sitting: Sitting, trouble: str, leave: Callable[[], Any]) -> None:
        super().__init__(QMessageBox.Icon.Warning, "Copia", "", parent=parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(f"Your latest changes are not saved. {trouble}")
        self.copy = self.addButton("&Save a copy…", QMessageBox.ButtonRole.AcceptRole)
        self.discard = self.addButton("&Discard them", QMessageBox.ButtonRole.DestructiveRole)
        self.setEscapeButton(self.addButton(QMessageBox.StandardButton.Cancel))
        self.setDefaultButton(self.copy)
        self.discard.clicked.connect(lambda: leave())

        def saved(path: Path) -> None:
            note_recent(path)
            leave()

        self.copy.clicked.connect(lambda: CopyDialog(parent, sitting, saved).open())
        self.finished.connect(self.deleteLater)
