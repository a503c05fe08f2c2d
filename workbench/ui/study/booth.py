"""Where raters sit. While it is open, nothing else of Copia's can be seen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QKeyEvent, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QStackedWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from workbench.book.study import Role
from workbench.errors import CopiaError
from workbench.jobs.desk.edits import Touched
from workbench.jobs.study.answering import enrol
from workbench.jobs.study.findings import headway
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import heading, table
from workbench.ui.sitting import Sitting
from workbench.ui.study.choosing import StudyBox
from workbench.ui.study.questions import Questions
from workbench.ui.workspace import Workspace

_ROLES = {
    Role.READER: "as a reader, who says how well each sentence can be understood",
    Role.JUDGE: "as a judge, who holds each sentence against the reference",
}
_WELCOME = "Carry on where you stopped, or join under a name or code. Every answer is saved as you give it."


class Lobby(QWidget):
    """Who is to answer. It shows no text and no result."""

    seated = Signal(str, str)  # the study's id and the rater's name

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.studies, self.raters = StudyBox(sitting), table("Raters", ["Rater", "Role", "Answered"], 120)
        self.name, self.role = QLineEdit(placeholderText="Name or code", maxLength=80), QComboBox()
        self.name.setAccessibleName("New rater's name")
        self.role.setAccessibleName("New rater's role")
        self.note = plain_label(_WELCOME)
        self.join, self.resume, self.leave = (
            QPushButton(text, autoDefault=False)
            for text in ("&Join", "&Carry on", "Close and show the &book")
        )
        top, joining, foot, layout = QHBoxLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(heading("Take part in a study"), 1)
        top.addWidget(self.studies)
        joining.addWidget(self.name, 1)
        joining.addWidget(self.role)
        joining.addWidget(self.join)
        foot.addWidget(self.leave)
        foot.addStretch()
        foot.addWidget(self.resume)
        layout.setSpacing(12)
        layout.addLayout(top)
        layout.addWidget(self.note)
        layout.addLayout(joining)
        layout.addWidget(self.raters, 1)
        layout.addLayout(foot)
        self.studies.currentIndexChanged.connect(lambda: self.refresh())
        for signal in (self.join.clicked, self.name.returnPressed):
            signal.connect(self._join)
        for other in (self.resume.clicked, self.raters.itemActivated):
            other.connect(self._resume)

    def refresh(self, note: str = "", last: str = "") -> None:
        study = self.studies.study
        self.note.setText(note or _WELCOME)
        self.note.setForegroundRole(QPalette.ColorRole.WindowText)
        self.role.clear()
        for role in Role if study.plan.reference else [Role.READER]:
            self.role.addItem(_ROLES[role], role.value)
        self.raters.clear()
        for each in headway(study):
            row = QTreeWidgetItem(
                self.raters, [each.rater, each.role, f"{each.answered:,} of {each.total:,}"]
            )
            if each.rater == last or not self.raters.currentItem():
                self.raters.setCurrentItem(row)
        self.resume.setEnabled(bool(study.raters))
        self.name.setFocus()  # from the list, a newcomer's Enter would answer in another's name

    def _join(self) -> None:
        try:
            self._sitting.do(enrol(self.studies.study, self.name.text(), Role(self.role.currentData())))
        except CopiaError as error:
            self.note.setText(str(error))
            self.note.setForegroundRole(QPalette.ColorRole.BrightText)
            return
        self.name.clear()
        self.seated.emit(self.studies.study.id, list(self.studies.study.raters)[-1])

    def _resume(self) -> None:
        if row := self.raters.currentItem():
            self.seated.emit(self.studies.study.id, row.text(0))


class Booth(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(window := workspace.window())
        self.setWindowTitle("Study")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(820, 540)
        self._window, self._sitting = window, workspace.sitting
        self._hidden: list[QWidget] = []
        self._title = window.windowTitle()
        self.lobby, self.questions = Lobby(self._sitting), Questions(self._sitting)
        self.trouble, self._pages = plain_label(), QStackedWidget()
        self.trouble.setForegroundRole(QPalette.ColorRole.BrightText)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 12, 24, 12)
        layout.addWidget(self.trouble)
        layout.addWidget(self._pages, 1)
        self._pages.addWidget(self.lobby)
        self._pages.addWidget(self.questions)
        self.lobby.seated.connect(self._seat)
        self.lobby.leave.clicked.connect(self.accept)
        self.questions.ended.connect(self._return)
        self._sitting.saving_changed.connect(self._saving_changed)
        self._sitting.changed.connect(self._changed)
        self._sitting.closing.connect(self.accept)
        self._saving_changed(self._sitting.trouble)
        self.lobby.refresh()

    def reject(self) -> None:
        """A rater's Escape must not uncover the book, however often it is pressed."""
        if self._pages.currentWidget() is self.questions:
            self.questions.stop()
        else:
            self.lobby.leave.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No button is the default, so Enter presses only one that has the focus."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(
            button := self.focusWidget(), QPushButton
        ):
            button.click()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._pages.currentWidget() is self.questions:
            self.questions.stop()
            event.ignore()
        else:
            self.accept()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if event.spontaneous():
            return
        others = (each for each in QApplication.topLevelWidgets() if each not in (self, self._window))
        self._hidden = [each for each in others if each.isVisible()]
        if isinstance(self._window, QMainWindow) and (book := self._window.centralWidget()):
            self._hidden.append(book)
        for each in self._hidden:
            each.hide()
        self._window.setWindowTitle("Copia")

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # as it is when the window is minimised
            self._window.setWindowTitle(self._title)
            for each in filter(isValid, self._hidden):
                each.show()

    def _seat(self, study: str, rater: str) -> None:
        self._pages.setCurrentWidget(self.questions)
        self.questions.seat(study, rater)

    def _return(self, note: str, rater: str) -> None:
        self._pages.setCurrentWidget(self.lobby)
        self.lobby.refresh(note, rater)

    def _changed(self, touched: Touched) -> None:
        """The project may have been read again, with fewer raters or studies than before."""
        if touched.structure:
            if self.lobby.studies.stale:
                self.accept()
            else:
                self._return("", "")

    def _saving_changed(self, trouble: str) -> None:
        self.trouble.setText(f"Answers are not being saved; tell whoever runs the study. {trouble}")
        self.trouble.setVisible(bool(trouble))
