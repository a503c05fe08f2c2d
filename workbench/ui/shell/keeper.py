"""Watching over an open project's file: backups, changes that commands make, and failures to save."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from workbench.errors import CopiaError
from workbench.jobs.desk.desk import Desk
from workbench.jobs.keeping import back_up, is_outdated
from workbench.ui.labels import plain_label
from workbench.ui.sitting import Sitting

_BACKUP_EVERY, _LOOK_EVERY = 5 * 60_000, 1500  # milliseconds


class Keeper(QObject):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._sitting, self._lane = sitting, sitting.lane()
        self._suspect = self._edited = self._looking = False
        self._complaint = ""
        self.backups, looks = QTimer(self, interval=_BACKUP_EVERY), QTimer(self, interval=_LOOK_EVERY)
        for timer, call in ((self.backups, self._back_up), (looks, self._look)):
            timer.timeout.connect(call)
            timer.start()
            sitting.closing.connect(timer.stop)
        sitting.changed.connect(self._changed)
        self._back_up()

    def _back_up(self) -> None:
        path = self._sitting.desk.path

        def attempt() -> str:
            try:
                back_up(path)
            except (CopiaError, OSError) as error:
                return f"No backup could be made. {error}"
            return ""

        self._lane.submit(attempt, self._complain)

    def _complain(self, complaint: str) -> None:
        if complaint and not self._complaint:
            self._sitting.failed.emit(complaint)
        self._complaint = complaint

    def _changed(self) -> None:
        self._edited = True

    def _look(self) -> None:
        """The window's own jobs touch the file too, and a reload costs the undo steps, so compare first."""
        if self._looking:
            return
        edited, self._edited = self._edited, False
        if edited or self._sitting.runner.busy:
            return
        self._looking = True
        if self._suspect:
            desk = self._sitting.desk.snapshot()
            self._lane.submit(lambda: self._outdated(desk), self._compared)
        else:
            self._lane.submit(self._sitting.disturbed, self._looked)

    def _looked(self, disturbed: bool) -> None:
        self._looking, self._suspect = False, disturbed
        if disturbed:
            self._look()

    def _outdated(self, desk: Desk) -> bool | None:
        """None where it cannot be told just now."""
        if self._sitting.save():
            return None
        with suppress(CopiaError, OSError):
            return is_outdated(desk)
        return False

    def _compared(self, outdated: bool | None) -> None:
        self._looking = False
        self._suspect = outdated is None or self._edited or self._sitting.runner.busy
        if outdated and not self._suspect:
            self._sitting.said.emit("Another program has changed the project, so it has been read again.")
            self._sitting.reload()


class Banner(QWidget):
    """A trouble that lasts, with the way out."""

    def __init__(self) -> None:
        super().__init__()
        self.text, self.remedy = plain_label(), QPushButton()
        self.text.setForegroundRole(QPalette.ColorRole.BrightText)
        self.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self.setAutoFillBackground(True)
        self._call: Callable[[], Any] = self.hide
        self.remedy.clicked.connect(lambda: self._call())
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 8, 12, 8)
        layout.addWidget(self.text, 1)
        layout.addWidget(self.remedy)
        self.hide()

    def put_up(self, text: str, remedy: str, call: Callable[[], Any]) -> None:
        self.text.setText(text)
        self.remedy.setText(remedy)
        self._call = call
        self.show()
