"""The current sentence's note, and the versions that its draft has had."""

from datetime import datetime

from PySide6.QtCore import QDateTime, QLocale, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QShowEvent, QTextCursor
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QPlainTextEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
)

from workbench.book.structure import DRAFT
from workbench.jobs.desk.drafting import restore
from workbench.jobs.desk.edits import SetNote, Touched
from workbench.jobs.desk.journal import Change
from workbench.project.drafts import Version
from workbench.project.store import open_project
from workbench.ui.labels import plain_label
from workbench.ui.theme import book_font
from workbench.ui.workspace import Workspace
from workbench.ui.writing.panel import Panel, counted, pause


class NoteField(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Note on this sentence")
        self.setPlaceholderText("A doubt, a source, a question for the author…")
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)

    def text(self) -> str:
        """As typed: `toPlainText` would make no-break spaces plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


def _local_time(saved: str) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(datetime.fromisoformat(saved).timestamp()))
    return QLocale().toString(moment, "d MMM yyyy, HH:mm")


class NotesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lane = self._sitting.lane()
        self._segment = 0  # whose note and history are shown
        self._versions: list[Version] = []
        self.note, self.history = NoteField(), QTreeWidget()
        self.history.setAccessibleName("Versions of this sentence, newest first")
        self.history.setColumnCount(3)
        self.history.setHeaderHidden(True)
        self.history.setRootIsDecorated(False)
        self.history.setWordWrap(True)
        for column in (0, 1):
            self.history.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self._heading = plain_label(quiet=True, wrap=False)
        self._summary = plain_label("History", quiet=True, wrap=False)
        self.restore = QPushButton("Restore this version")
        layout = QGridLayout(self)
        layout.setContentsMargins(10, 4, 10, 6)
        layout.setHorizontalSpacing(12)
        layout.setVerticalSpacing(4)
        layout.addWidget(self._heading, 0, 0)
        layout.addWidget(self.note, 1, 0)
        layout.addWidget(self._summary, 0, 1)
        layout.addWidget(self.history, 1, 1, 1, 2)
        layout.addWidget(self.restore, 0, 2, Qt.AlignmentFlag.AlignRight)
        for column, share in enumerate((3, 4, 2)):
            layout.setColumnStretch(column, share)
        self.setFocusProxy(self.note)
        self._reading = pause(self, 200, self._read_history)
        self.note.textChanged.connect(self._write_note)
        self.history.itemActivated.connect(self._restore)
        self.history.currentItemChanged.connect(lambda item: self.restore.setEnabled(item is not None))
        self.history.header().sectionResized.connect(self._fit_versions)
        self.restore.clicked.connect(self._restore)
        self._sitting.moved.connect(self._follow)
        self._sitting.changed.connect(self._changed)
        self._sitting.restyled.connect(self._list_versions)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self._reading.start()

    def _changed(self, touched: Touched) -> None:
        if self.isVisible() and (touched.structure or self._segment in touched.segments):
            self._follow()
            if touched.structure or DRAFT in touched.texts:
                self._reading.start()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if self._segment != self._sitting.current:
            self._segment, self._versions = self._sitting.current, []
            self._heading.setText(f"Note on sentence {self._segment}")
            self._summary.setText("History")
            self._list_versions()
            self._reading.start()
        if (note := self._sitting.desk.notes.get(self._segment, "")) != self._typed():
            self.note.blockSignals(True)
            self.note.setPlainText(note)
            self.note.moveCursor(QTextCursor.MoveOperation.End)
            self.note.blockSignals(False)

    def _typed(self) -> str:
        return text if (text := self.note.text()).strip() else ""

    def _write_note(self) -> None:
        segment, desk = self._segment, self._sitting.desk
        if segment in desk.places and self._typed() != desk.notes.get(segment, ""):
            self._sitting.do(Change("writing a note", [SetNote(segment, self._typed())], segment, True))

    def _read_history(self) -> None:
        sitting, segment, path = self._sitting, self._segment, self._sitting.desk.path

        def read() -> list[Version]:
            sitting.save()
            with open_project(path) as project:
                return project.drafts.history(segment)[::-1]

        def show(versions: list[Version]) -> None:
            if segment != self._segment:
                return
            found = counted(len(versions), "version") if versions else "each version you write is kept here"
            self._summary.setText(f"History: {found}")
            if versions != self._versions:
                self._versions = versions
                self._list_versions()

        self._lane.submit(read, show)

    def _list_versions(self) -> None:
        self.history.clear()
        self.restore.setEnabled(False)
        quiet, font = self.palette().placeholderText(), book_font()
        for version in self._versions:
            cells = [
                f"{_local_time(version.saved)}  ",
                f"{version.cause}  ",
                version.text.plain or "(nothing)",
            ]
            item = QTreeWidgetItem(self.history, cells)
            item.setFont(2, font)
            for column in (0, 1):
                item.setForeground(column, quiet)
        self._fit_versions()

    def _fit_versions(self) -> None:
        """A tree wraps its text, but leaves the rows one line high."""
        metrics, room = QFontMetrics(book_font()), QRect(0, 0, self.history.columnWidth(2) - 10, 0)
        for row in range(len(self._versions)):
            if item := self.history.topLevelItem(row):
                box = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, item.text(2))
                item.setSizeHint(2, QSize(1, box.height() + 6))

    def _restore(self) -> None:
        row = self.history.currentIndex().row()
        if row >= 0:
            self._sitting.do(restore(self._segment, self._versions[row].text))
            self._workspace.setFocus()


def install(workspace: Workspace) -> None:
    panel = NotesPanel(workspace)
    workspace.add_tool("Notes", panel)
    workspace.commands.add("annotate", "&Note and history", lambda: workspace.show_tool(panel), "Ctrl+E")
