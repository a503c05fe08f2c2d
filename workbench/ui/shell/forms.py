"""What the dialogs are made of."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.errors import CopiaError
from workbench.formats import all_formats
from workbench.plugins.loading import installed
from workbench.progress import Job, Pace, Progress
from workbench.ui.background import Runner
from workbench.ui.labels import plain_label
from workbench.ui.theme import BOOK_FACE

Mode = QFileDialog.FileMode


def file_filter(title: str, suffixes: Iterable[str]) -> str:
    return f"{title} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"


def book_filter() -> str:
    return file_filter(
        "Books", (suffix for known in all_formats() if known.read for suffix in known.suffixes)
    )


def add_plugin_problems(form: QFormLayout) -> None:
    """For a form that has listed what the plugins add: why something may be missing from it."""
    if problems := list(installed().problems.values()):
        form.addRow("", plain_label("\n".join(problems), quiet=True))


def megabytes(size: int) -> str:
    return f"{size / 10**6:,.{1 if size < 10**7 else 0}f} MB"


def heading(text: str, size: int = 17) -> QWidget:
    label = plain_label(text)
    font = label.font()
    font.setFamily(BOOK_FACE)
    font.setPointSize(size)
    label.setFont(font)
    return label


def table(name: str, columns: list[str], height: int) -> QTreeWidget:
    rows = QTreeWidget()
    rows.setAccessibleName(name)
    rows.setHeaderLabels(columns)
    rows.setRootIsDecorated(False)
    rows.setStyleSheet("QTreeView::item { padding: 3px 14px 3px 1px; }")
    rows.setUniformRowHeights(True)
    rows.setMinimumHeight(height)
    rows.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return rows


def browse(
    parent: QWidget, title: str, mode: Mode, start: str, kinds: str, then: Callable[[Path], Any]
) -> None:
    dialog = QFileDialog(parent, title, start, kinds)
    dialog.setFileMode(mode)
    if mode is Mode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # whoever writes the file sees to that
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def typed_path(typed: str, folder: Path) -> Path | None:
    typed = typed.strip().strip('"')
    # Path's own `expanduser` raises for an unknown user.
    return folder / os.path.expanduser(typed) if typed else None  # noqa: PTH111


class PathField(QWidget):
    """A path to type or to browse for. One typed with no folder is taken to be in `folder`."""

    def __init__(self, title: str, mode: Mode, folder: Path, kinds: str = "") -> None:
        super().__init__()
        self.line, self._folder = QLineEdit(), folder
        self.line.setAccessibleName(title)
        button = QPushButton("Browse…", autoDefault=False)
        button.setAccessibleName(f"Browse: {title}")
        button.clicked.connect(lambda: browse(self, title, mode, str(self.path or folder), kinds, self.fill))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.line, 1)
        layout.addWidget(button)
        self.setFocusProxy(self.line)

    @property
    def path(self) -> Path | None:
        return typed_path(self.line.text(), self._folder)

    def required(self) -> Path:
        if self.path is None:
            raise CopiaError("Give the name of a file.")
        return self.path

    def fill(self, path: Path) -> None:
        self.line.setText(str(path))


class Form(QDialog):
    """Questions and a button. Whatever goes wrong is said in the dialog, and the answers stay."""

    def __init__(self, parent: QWidget, title: str, verb: str, width: int = 620) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.questions, self.problem = QWidget(), plain_label()
        self.questions.setMinimumWidth(width)
        self.problem.setForegroundRole(QPalette.ColorRole.BrightText)
        self.problem.hide()
        self.form = QFormLayout(self.questions)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setSpacing(10)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.buttons = QDialogButtonBox()
        self.cancel = self.buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self.start = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.attempt)
        self.buttons.rejected.connect(self.reject)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(24, 18, 24, 18)
        self.column.setSpacing(12)
        self.column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        for widget in (heading(title), self.questions, self.problem, self.buttons):
            self.column.addWidget(widget)
        self.start.setDefault(True)

    def act(self) -> None:
        """Do what the button says. May raise `CopiaError`."""
        raise NotImplementedError

    def attempt(self) -> None:
        self.complain("")
        try:
            self.act()
        except (CopiaError, OSError) as error:
            self.complain(str(error))

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))


class JobForm(Form):
    """A form that runs its own job, so the job waits behind no other. Cancel stops the job first."""

    noticed = Signal(str)

    def __init__(self, parent: QWidget, title: str, verb: str, width: int = 620) -> None:
        super().__init__(parent, title, verb, width)
        self.runner, self._pace = Runner(self), Pace()
        self.stage, self._bar = plain_label(quiet=True), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedHeight(6)
        for widget in (self.stage, self._bar):
            self.column.insertWidget(self.column.count() - 1, widget)
            widget.hide()
        self.runner.failed.connect(self.complain)
        self.runner.progressed.connect(self._progressed)
        self.runner.busy_changed.connect(self._busy)
        self.finished.connect(self.runner.close)

    def run_and_close(self, job: Job[Any], then: Callable[[Any], Any]) -> None:
        def done(result: Any) -> None:
            self.accept()
            then(result)

        self.runner.run(job, done)

    def reject(self) -> None:
        if self.runner.busy:
            self.runner.cancel()
        else:
            super().reject()

    def _busy(self, busy: bool) -> None:
        self.questions.setEnabled(not busy)
        self.start.setEnabled(not busy)
        self.stage.setVisible(busy)
        self._bar.setVisible(busy)
        if not busy:  # the focus has fallen to Cancel, where Enter would throw the answers away
            self.start.setFocus()
            self.start.setDefault(True)

    def _progressed(self, progress: Progress) -> None:
        if progress.notice:
            self.noticed.emit(progress.notice)
        self.stage.setText(f"{progress.stage}  {self._pace.describe(progress)}")
        self._bar.setMaximum(1000 if progress.total else 0)
        self._bar.setValue(1000 * progress.done // (progress.total or 1))
