"""A study's results, where a number opens its sentences and their answers."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPalette, QTextBlockFormat, QTextCharFormat
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QSplitter,
    QTabBar,
    QTableWidget,
    QTableWidgetItem,
    QTextEdit,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.book.study import Card, Study
from workbench.errors import CopiaError
from workbench.jobs.comparing.table import write_tables
from workbench.jobs.study.findings import Results, results
from workbench.jobs.study.raw import answers_table, answers_to
from workbench.jobs.study.tables import Evidence, Sheet, Titles, sheets, tables
from workbench.progress import Job, Progress
from workbench.ui.background import Lane
from workbench.ui.editor.lettering import direction
from workbench.ui.labels import plain_label, rendering_title
from workbench.ui.shell.forms import JobForm, Mode, PathField, heading, table
from workbench.ui.sitting import Sitting
from workbench.ui.study.choosing import StudyBox
from workbench.ui.theme import book_font
from workbench.ui.workspace import Workspace

_ITEM = Qt.ItemDataRole.UserRole
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class Answers(QTextEdit):
    """One sentence: its source, its versions, and what each rater said of them."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName("Versions and answers")
        self.setPlaceholderText("Choose a number, and the sentences behind it are shown here.")
        self.document().setDocumentMargin(10)

    def put(self, study: Study, number: int, systems: tuple[str, ...], title: Titles) -> None:
        self.clear()
        item = study.items[number]
        for text in dict.fromkeys(item.versions[system] for system in systems):
            alike = (title(system) for system, version in item.versions.items() if version == text)
            self._passage(" = ".join(alike), text)
            for line in answers_to(study, Card(number, text)):
                self._line(line, self.font(), QPalette.ColorRole.Text, indent=16)
        if item.reference:
            self._passage("Judges' reference", item.reference)
        self._passage("Source", item.source)
        self.moveCursor(self.textCursor().MoveOperation.Start)

    def _passage(self, label: str, text: str) -> None:
        self._line(label, self.font(), QPalette.ColorRole.PlaceholderText, above=10)
        self._line(text, book_font(), QPalette.ColorRole.Text)

    def _line(
        self, text: str, font: QFont, role: QPalette.ColorRole, indent: int = 0, above: int = 1
    ) -> None:
        cursor, block, style = self.textCursor(), QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin(above)
        block.setLeftMargin(indent)
        block.setLayoutDirection(direction(text))
        style.setFont(font)
        style.setForeground(self.palette().brush(role))
        if not self.document().isEmpty():
            cursor.insertBlock(block)
        cursor.insertText(text, style)


class SaveDialog(JobForm):
    def __init__(self, parent: QWidget, sitting: Sitting, found: Results, title: Titles) -> None:
        super().__init__(parent, "Export the study", "Export")
        self._project, self._found, self._title = sitting.desk.path, found, title
        self.what, self.replace = QComboBox(), QCheckBox("&Replace a file of that name")
        self.what.addItems(["The tables", "Every answer, with the raters' names"])
        self.file = PathField("Export to", Mode.AnyFile, self._project.parent, "Tables (*.csv *.tex *.json)")
        self.file.fill(self._project.with_name(f"{self._project.stem}-study.csv"))
        self.form.addRow(plain_label("The name's ending gives the format: .csv, .tex or .json.", quiet=True))
        self.form.addRow("&What", self.what)
        self.form.addRow("&Save as", self.file)
        self.form.addRow("", self.replace)

    def act(self) -> None:
        path, raw = self.file.required(), bool(self.what.currentIndex())
        if path.is_file() and not self.replace.isChecked():
            raise CopiaError(f"{path.name} exists already; tick Replace, or give another name.")

        def write() -> Job[None]:
            yield Progress("Writing")
            chosen = (
                [answers_table(self._found.study, self._title)] if raw else tables(self._found, self._title)
            )
            write_tables(chosen, path, [self._project])

        self.run_and_close(write(), lambda _: None)


class ResultsDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setWindowTitle("Study results")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1080, 660)
        self._sitting, self._lane = workspace.sitting, Lane(self)
        self._title = partial(rendering_title, desk=self._sitting.desk)
        self._found: Results | None = None
        self._sheets: list[Sheet] = []
        self._evidence: Evidence | None = None
        self.studies, self.tabs, self.numbers = StudyBox(self._sitting), QTabBar(), QTableWidget()
        self.summary, self.note = plain_label(quiet=True), plain_label(quiet=True)
        self.sentences, self.answers = (
            table("Sentences behind the number", ["Value", "Sentence"], 80),
            Answers(),
        )
        self.jump, self.export, self.dismiss = (
            QPushButton(text, autoDefault=False) for text in ("Show in the &book", "&Export…", "Close")
        )
        self._lay_out()
        self._lane.failed.connect(self.summary.setText)
        self.finished.connect(self._lane.close)
        self._sitting.closing.connect(self.reject)
        self._sitting.changed.connect(self._changed)
        self.studies.currentIndexChanged.connect(self._reckon)
        self.tabs.currentChanged.connect(self._show_sheet)
        self.numbers.currentCellChanged.connect(self._show_sentences)
        self.numbers.cellActivated.connect(lambda: self.sentences.setFocus())
        self.sentences.currentItemChanged.connect(self._show_answers)
        self.jump.clicked.connect(self._jump)
        self.export.clicked.connect(self._export)
        self.dismiss.clicked.connect(self.reject)
        self._reckon()

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName("Tables")
        self.tabs.setExpanding(False)
        self.numbers.setAccessibleName("Results")
        self.numbers.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.numbers.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.numbers.setShowGrid(False)
        self.numbers.setTabKeyNavigation(False)
        self.numbers.verticalHeader().hide()
        self.numbers.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.numbers.horizontalHeader().setHighlightSections(False)
        self.sentences.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        top, foot, layout, below = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self), QSplitter()
        top.addWidget(heading("Study results"), 1)
        top.addWidget(self.studies)
        below.addWidget(self.sentences)
        below.addWidget(self.answers)
        below.setSizes([400, 620])
        foot.addWidget(self.summary, 1)
        for button in (self.jump, self.export, self.dismiss):
            foot.addWidget(button)
        layout.setContentsMargins(20, 12, 20, 12)
        layout.addLayout(top)
        for widget, stretch in ((self.tabs, 0), (self.numbers, 2), (self.note, 0), (below, 3)):
            layout.addWidget(widget, stretch)
        layout.addLayout(foot)

    def _changed(self) -> None:
        if self.studies.stale:
            self.reject()

    def _reckon(self) -> None:
        study = self.studies.study
        self.summary.setText("Working out the results…")
        self.export.setEnabled(False)
        self._lane.submit(lambda: (found := results(study), sheets(found, self._title)), self._reckoned)

    def _reckoned(self, answer: tuple[Results, list[Sheet]]) -> None:
        self._found, self._sheets = answer
        self.summary.setText(f"{self._found.summary}\n{self._found.signature}")
        self.export.setEnabled(True)
        self.tabs.blockSignals(True)
        while self.tabs.count():
            self.tabs.removeTab(0)
        for sheet in self._sheets:
            self.tabs.addTab(sheet.table.title)
        self.tabs.blockSignals(False)
        self._show_sheet()
        self.numbers.setFocus()

    def _show_sheet(self) -> None:
        shown = self._sheets[self.tabs.currentIndex()].table
        self.numbers.setRowCount(0)
        self.numbers.setColumnCount(len(shown.columns))
        self.numbers.setRowCount(len(shown.rows))
        for column, name in enumerate(shown.columns):
            cells = [QTableWidgetItem(text) for text in (name, *(row[column].shown for row in shown.rows))]
            for cell in cells:
                cell.setTextAlignment(_LEFT if shown.is_text(column) else _RIGHT)
            self.numbers.setHorizontalHeaderItem(column, cells[0])
            for row, cell in enumerate(cells[1:]):
                self.numbers.setItem(row, column, cell)
        self.note.setText(" ".join(shown.notes))
        self.numbers.setCurrentCell(0, 2)
        self._show_sentences()

    def _show_sentences(self) -> None:
        place = self.numbers.currentRow(), self.numbers.currentColumn()
        self._evidence = None
        self.sentences.clear()
        self._evidence = evidence = self._sheets[self.tabs.currentIndex()].evidence.get(place)
        self.sentences.setHeaderLabels([evidence.measure if evidence else "", "Sentence"])
        if evidence and self._found:
            for number in evidence.items():
                text = self._found.study.items[number].versions[evidence.systems[0]]
                row = QTreeWidgetItem(
                    self.sentences, [f"{round(evidence.score.by_item[number], 2):zg}", text[:200]]
                )
                row.setData(0, _ITEM, number)
            if first := self.sentences.topLevelItem(0):
                self.sentences.setCurrentItem(first)
        self._show_answers()

    def _show_answers(self) -> None:
        row = self.sentences.currentItem()
        if row and self._found and self._evidence:
            self.answers.put(self._found.study, row.data(0, _ITEM), self._evidence.systems, self._title)
        else:
            self.answers.clear()
        self.jump.setEnabled(self._segment() is not None)

    def _segment(self) -> int | None:
        """None where the sentence has since been split or merged."""
        if not ((row := self.sentences.currentItem()) and self._found and self._evidence):
            return None
        segments = self._found.study.items[row.data(0, _ITEM)].segments
        return next((each for each in segments if each in self._sitting.desk.places), None)

    def _jump(self) -> None:
        if (segment := self._segment()) is not None:
            self.accept()
            self._sitting.go_to(segment)

    def _export(self) -> None:
        if self._found:
            SaveDialog(self, self._sitting, self._found, self._title).open()
