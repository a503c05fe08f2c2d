"""The bench's window. It only puts panels together."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.errors import CopiaError
from workbench.jobs.bench.pages import Cell, Request, Whereabouts
from workbench.jobs.comparing.marking import spans_of
from workbench.jobs.desk.edits import Touched
from workbench.jobs.measuring import all_measures
from workbench.ui.bench import saving
from workbench.ui.bench.figures import FiguresTab
from workbench.ui.bench.inquiry import Inquiry
from workbench.ui.bench.measures import MeasureChoice
from workbench.ui.bench.sentences import SentencesPane
from workbench.ui.bench.shelf import Shelf
from workbench.ui.bench.tables import TablesTab
from workbench.ui.bench.words import WordsTab
from workbench.ui.labels import plain_label
from workbench.ui.shell.forms import heading
from workbench.ui.sitting import Sitting, Spot
from workbench.ui.status import StatusStrip

_EMPTY = (
    "Add projects or loose files on the left, tick some measures, and press Compare.\n"
    "Every number, word and point then leads to the sentences behind it."
)
_STALE = "The texts or choices have changed since these figures; compare again."


class Bench(QWidget):
    """A window with no parent, so that it can stand behind the book as well as beside it."""

    models_wanted = Signal()
    jumped = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Bench – Copia")
        self.resize(1300, 700)
        self._sitting: Sitting | None = None
        self._changes = self._asked_at = 0
        self.inquiry = inquiry = Inquiry(self)
        self.shelf, self.measures, self.status = Shelf(), MeasureChoice(), StatusStrip()
        self.tables, self.words, self.figures = TablesTab(inquiry), WordsTab(inquiry), FiguresTab(inquiry)
        self.sentences, self.tabs, self._pages = SentencesPane(inquiry), QTabWidget(), QStackedWidget()
        self.start, self.export = QPushButton("&Compare", default=True), QPushButton("&Export")
        self.stale, self._empty = plain_label(_STALE), plain_label(_EMPTY, quiet=True)
        self.models = QPushButton("&Models…")
        self._lay_out()
        self._connect()
        inquiry.preparer.submit(all_measures, self.measures.offer)

    def follow(self, sitting: Sitting | None) -> None:
        """Take this for the open project."""
        self._sitting = sitting
        self.shelf.follow(sitting)
        self.sentences.follow(sitting.desk.path.resolve() if sitting else None)
        if sitting:
            sitting.changed.connect(self._edited)
            self._changed()

    def bring_up(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if self._sitting and not self.inquiry.outline:
            self.compare()

    def compare(self) -> None:
        if self.inquiry.runner.busy:
            return
        try:
            request = Request(self.shelf.chosen(), self.measures.plan())
            if not request.books:
                raise CopiaError("There is nothing to compare; add or tick a project or some files.")
        except CopiaError as error:
            self.status.warn(str(error))
            return
        self.status.say("")
        self._asked_at = self._changes
        self.inquiry.compare(request)

    def restyle(self) -> None:
        self.sentences.restyle()
        self.figures.redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.shelf.list_renderings()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.inquiry.close()
        self.closed.emit()
        self.deleteLater()

    def _lay_out(self) -> None:
        side = QWidget(maximumWidth=420)
        column = QVBoxLayout(side)
        column.setContentsMargins(16, 10, 14, 8)
        for title, panel, share in (("Books", self.shelf, 3), ("Measures", self.measures, 5)):
            column.addWidget(heading(title, 13))
            column.addWidget(panel, share)
            column.addSpacing(6)
        self.stale.hide()
        column.addWidget(self.stale)
        self.start.setMinimumHeight(32)
        self.models.setMinimumHeight(32)
        column.addLayout(buttons := QHBoxLayout())
        buttons.addWidget(self.start, 1)
        buttons.addWidget(self.models)
        for title, tab in (("&Tables", self.tables), ("&Words", self.words), ("&Figures", self.figures)):
            self.tabs.addTab(tab, title)
        self.tabs.setDocumentMode(True)
        self.tabs.setAccessibleName("Views")
        corner = QHBoxLayout(holder := QWidget())
        corner.setContentsMargins(0, 3, 16, 0)
        corner.addWidget(self.export)
        self.tabs.setCornerWidget(holder)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._down, across = QSplitter(Qt.Orientation.Vertical), QSplitter()
        for splitter, panels, sizes in (
            (self._down, (self.tabs, self.sentences), [310, 360]),
            (across, (side, self._pages), [270, 1030]),
        ):
            for each in panels:
                splitter.addWidget(each)
            splitter.setSizes(sizes)
            splitter.setChildrenCollapsible(False)
        across.setStretchFactor(1, 1)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._down)
        self._pages.setBackgroundRole(QPalette.ColorRole.Base)
        self._pages.setAutoFillBackground(True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(across, 1)
        layout.addWidget(self.status)
        self.shelf.setFocus()

    def _connect(self) -> None:
        inquiry, menu = self.inquiry, QMenu(self)
        for runner in (inquiry.runner, inquiry.preparer):
            self.status.watch(runner)
            runner.stopped.connect(lambda: self.status.say("Stopped."))
        inquiry.runner.busy_changed.connect(self._busy)
        inquiry.failed.connect(self.status.warn)
        inquiry.compared.connect(self._compared)
        self.shelf.changed.connect(self._changed)
        self.measures.changed.connect(self._changed)
        self.start.clicked.connect(self.compare)
        self.tabs.currentChanged.connect(self._make_room)
        for rows in (self.tables.rows, self.words.rows):
            rows.reached.connect(lambda cell: self.sentences.put(cell.opens))
            rows.entered_cell.connect(self._enter)
        self.figures.opened.connect(self.sentences.put)
        for button in (self.models, self.tables.models):
            button.clicked.connect(self.models_wanted)
        self.sentences.jumped.connect(self._jump)
        self.figures.save.clicked.connect(self._save_figure)
        menu.addAction("&Tables…", partial(self._save, "tables", saving.TABLES, "save"))
        menu.addAction("These &words…", self._save_words)
        menu.addAction("&Report…", partial(self._save, "report", saving.REPORT, "save"))
        menu.aboutToShow.connect(lambda: menu.actions()[1].setEnabled(self.words.rows.sheet.rowCount() > 0))
        self.export.setMenu(menu)
        keys: dict[str, Callable[[], Any]] = {
            "Ctrl+Return": self.compare,
            "Ctrl+W": self.close,
            "Escape": self._back,
        }
        for key, call in keys.items():
            QShortcut(QKeySequence(key), self, call)

    def _busy(self, busy: bool) -> None:
        if busy and self.start.hasFocus():
            (self.tabs.currentWidget() if self.inquiry.outline else self.shelf).setFocus()
        self.start.setEnabled(not busy)
        self.export.setEnabled(not busy and self.inquiry.outline is not None)
        self.figures.save.setEnabled(not busy)
        self._empty.setText("Comparing…" if busy else _EMPTY)

    def _edited(self, touched: Touched) -> None:
        if touched.structure or any(touched.texts.values()):
            self._changed()

    def _changed(self) -> None:
        self._changes += 1
        self.stale.setVisible(self.inquiry.outline is not None)

    def _compared(self) -> None:
        assert self.inquiry.outline
        self.measures.follow(self.inquiry.outline)
        self.stale.setVisible(self._asked_at != self._changes)
        if self._pages.currentWidget() is not self._down:
            self._pages.setCurrentWidget(self._down)
            if self.focusWidget() is self.shelf.books:
                self._back()

    def _make_room(self) -> None:
        self._down.setSizes([440, 230] if self.tabs.currentWidget() is self.figures else [310, 360])

    def _back(self) -> None:
        self.tabs.currentWidget().setFocus()

    def _enter(self, cell: Cell) -> None:
        if cell.opens:
            self.sentences.put(cell.opens)
            self.sentences.setFocus()

    def _jump(self, where: Whereabouts) -> None:
        assert self._sitting
        desk = self._sitting.desk
        if not (segments := [segment for segment in where.segments if segment in desk.places]):
            self.status.warn("That sentence has been split or merged since; compare again.")
            return
        self._sitting.go_to(segments[0])
        self._sitting.point_out(
            [
                Spot(name, segment, *span)
                for name, words in where.words.items()
                for segment in segments
                if (text := desk.renderings.get(name, {}).get(segment))
                for span in spans_of(text.plain, words)
            ]
        )
        self.jumped.emit()

    def _save_figure(self) -> None:
        if key := self.figures.which.currentData():
            self._save("figure", saving.FIGURES, "save", key)

    def _save_words(self) -> None:
        self._save("words", saving.TABLES, "save_words", self.words.rows.sheet.question)

    def _save(self, what: str, kinds: Mapping[str, str], method: str, *arguments: Any) -> None:
        def write(path: Path) -> None:
            self.inquiry.save(lambda _: self.status.say(f"Saved {path}."), method, path, *arguments)

        saving.ask_where(self, f"Save the {what}", what, kinds, write)
