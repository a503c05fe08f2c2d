"""Tables whose rows are fetched as they come into view."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QLocale,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QStyledItemDelegate, QTableView

from workbench.jobs.bench.pages import PAGE, Cell, Page, Question
from workbench.ui.bench.inquiry import Inquiry

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_ROOT = QModelIndex()
_NOTHING = Page("", "", (), 0, ())
_RIGHT, _LEFT = (
    Qt.AlignmentFlag.AlignVCenter | side for side in (Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignLeft)
)


class Sheet(QAbstractTableModel):
    """The answer to one question. An answer to an earlier one is dropped."""

    def __init__(self, inquiry: Inquiry, parent: QObject) -> None:
        super().__init__(parent)
        self._inquiry = inquiry
        self.question: Question | None = None
        self.head = _NOTHING
        self._pages: dict[int, Page | None] = {}  # None while it is on its way

    def put(self, question: Question | None) -> None:
        self.question = question
        self._begin(_NOTHING)
        if question:
            self._fetch(0, self._begin)

    def cell(self, index: Index) -> Cell | None:
        if not index.isValid():
            return None
        number, row = divmod(index.row(), PAGE)
        if number not in self._pages:
            self._fetch(number, partial(self._add, number))
        page = self._pages[number]
        return page.rows[row][index.column()] if page else None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.head.total

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.head.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical or section >= len(self.head.columns):
            return None
        if role == Role.TextAlignmentRole:
            return _RIGHT if self.head.rows and self.head.rows[0][section].number else _LEFT
        return self.head.columns[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not (cell := self.cell(index)):
            return None
        match role:
            case Role.DisplayRole:
                return cell.text
            case Role.AccessibleTextRole:
                return f"{self.head.columns[index.column()]}: {cell.spoken or cell.text}"
            case Role.TextAlignmentRole:
                return _RIGHT if cell.number else _LEFT
            case Role.FontRole if cell.marked:
                font = QFont()
                font.setBold(True)
                return font
        return None

    def _fetch(self, number: int, then: Callable[[Page], None]) -> None:
        pages = self._pages
        pages[number] = None
        self._inquiry.ask(lambda: pages is self._pages, then, "page", self.question, number)

    def _begin(self, head: Page) -> None:
        self.beginResetModel()
        self.head, self._pages = head, {0: head}
        self.endResetModel()

    def _add(self, number: int, page: Page) -> None:
        self._pages[number] = page
        first = number * PAGE
        self.dataChanged.emit(
            self.index(first, 0), self.index(first + len(page.rows) - 1, len(page.columns) - 1)
        )


class _Padded(QStyledItemDelegate):
    def displayText(self, value: Any, locale: QLocale | QLocale.Language) -> str:
        return f" {value} "


class SheetView(QTableView):
    """Tab leaves the table, and the arrow keys move in it."""

    reached = Signal(Cell)
    entered_cell = Signal(Cell)  # with Enter or a double click

    def __init__(self, inquiry: Inquiry, name: str) -> None:
        super().__init__()
        self.sheet = Sheet(inquiry, self)
        self.setModel(self.sheet)
        self.setItemDelegate(_Padded(self))
        self.setWordWrap(False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setStyleSheet(
            "QHeaderView { background: palette(base); } QHeaderView::section { padding: 2px 7px; }"
        )
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setResizeContentsPrecision(PAGE // 2)
        self.sheet.modelReset.connect(self._fit)
        self.sheet.dataChanged.connect(self._arrived)
        self.doubleClicked.connect(self._enter)
        self.clicked.connect(self._reach)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._reach(current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        header = self.horizontalHeader()
        header.resizeSections(QHeaderView.ResizeMode.ResizeToContents)
        for column in range(header.count()):
            header.resizeSection(column, min(header.sectionSize(column), 720) + 14)

    def _arrived(self, first: Index, last: Index) -> None:
        if first.row() <= self.currentIndex().row() <= last.row():
            self._reach(self.currentIndex())

    def _reach(self, index: Index) -> None:
        if cell := self.sheet.cell(index):
            self.reached.emit(cell)

    def _enter(self, index: Index) -> None:
        if cell := self.sheet.cell(index):
            self.entered_cell.emit(cell)
