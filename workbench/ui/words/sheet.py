"""A table of book text with some words marked, whose rows grow to hold it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextLayout
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from workbench.ui.editor.lettering import direction, flow, qt_length
from workbench.ui.sitting import Sitting
from workbench.ui.theme import book_font, ink

Index = QModelIndex | QPersistentModelIndex

_ACROSS, _DOWN = 5, 3  # a cell's margins
_LONGEST, _LEAD = 160, 50  # characters shown of a sentence, and of them before its first mark


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    spans: Sequence[tuple[int, int]] = ()
    wash: str = "spot"  # the ink behind the spans
    tone: str = "book"  # or, in the window's own type: quiet, good or warning
    editable: bool = False

    def excerpt(self) -> tuple[str, list[tuple[int, int]]]:
        cut = max(self.spans[0][0] - _LEAD, 0) if self.spans and len(self.text) > _LONGEST else 0
        cut = max(self.text.rfind(" ", max(cut - _LEAD, 0), cut + 1), 0) or cut  # between words, if it can be
        text = self.text[cut : cut + _LONGEST].replace("\n", " ")
        text = ("…" + text[1:] if cut else text) + ("…" if cut + _LONGEST < len(self.text) else "")
        return text, [(start - cut, end - cut) for start, end in self.spans if start - cut < _LONGEST]


class _Rows(QAbstractTableModel):
    typed = Signal(int, int, str)

    def __init__(self, titles: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.titles = titles
        self.rows: Sequence[Sequence[Cell]] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.titles[section] if wanted else None

    def data(self, index: Index, role: int = 0) -> Any:
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
        return self.cell(index).text if wanted else None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        if value != self.cell(index).text:
            self.typed.emit(index.row(), index.column(), value)
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.isValid() and self.cell(index).editable else flags

    def cell(self, index: Index) -> Cell:
        return self.rows[index.row()][index.column()]


class _Setter(QStyledItemDelegate):
    def __init__(self, sheet: "Sheet") -> None:
        super().__init__(sheet)
        self._sheet = sheet
        self.font = book_font()

    def layout(self, index: Index) -> QTextLayout:
        cell = self._sheet.rows.cell(index)
        text, spans = cell.excerpt()
        layout = QTextLayout(text, self.font if cell.tone == "book" else self._sheet.font())
        layout.setTextOption(flow(direction(text)))
        washes = []
        for start, end in spans:
            washes.append(wash := QTextLayout.FormatRange())
            wash.start, wash.length = qt_length(text[:start]), qt_length(text[start:end])
            wash.format.setBackground(ink(cell.wash))
        layout.setFormats(washes)
        layout.beginLayout()
        top = QFontMetricsF(self.font).ascent() - QFontMetricsF(layout.font()).ascent()  # a shared baseline
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._sheet.columnWidth(index.column()) - 2 * _ACROSS)
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, round(self.layout(index).boundingRect().bottom()) + 2 * _DOWN + 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, cell, box = self._sheet.palette(), self._sheet.rows.cell(index), option.rect
        painter.save()
        painter.setClipRect(box)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, palette.alternateBase() if self._sheet.hasFocus() else palette.window())
        painter.setPen(palette.mid().color())
        painter.drawLine(box.bottomLeft(), box.bottomRight())
        if cell.editable and option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(palette.accent().color())
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        tones = {"quiet": palette.placeholderText(), "warning": palette.brightText()}
        painter.setPen(
            ink("confirmed") if cell.tone == "good" else tones.get(cell.tone, palette.text()).color()
        )
        self.layout(index).draw(painter, QPointF(box.left() + _ACROSS, box.top() + _DOWN))
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = QLineEdit(parent)
        field.setFont(self.font)
        field.setAccessibleName(self._sheet.rows.titles[index.column()])
        return field


class Sheet(QTableView):
    """`widths` gives each column's title and its width in letters, or 0 for a share of what is left."""

    chosen = Signal(int)  # a row, by Enter or a double click

    def __init__(self, sitting: Sitting, name: str, widths: dict[str, int]) -> None:
        super().__init__()
        self.rows, self._setter = _Rows(list(widths), self), _Setter(self)
        self.hint = ""  # shown while there are no rows
        self.setModel(self.rows)
        self.setItemDelegate(self._setter)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for column, letters in enumerate(widths.values()):
            header.resizeSection(column, letters * self.fontMetrics().horizontalAdvance("0") + 2 * _ACROSS)
            if not letters:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        header.sectionResized.connect(self._fit)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        self.doubleClicked.connect(self._choose)
        sitting.restyled.connect(self._restyle)

    @property
    def row(self) -> int:
        """The current one, or -1."""
        return self.currentIndex().row()

    @property
    def editing(self) -> bool:
        return self.state() == QTableView.State.EditingState

    def show_rows(self, rows: Sequence[Sequence[Cell]], hint: str, current: int = 0) -> None:
        self.hint, column = hint, max(self.currentIndex().column(), 0)
        if len(rows) == len(self.rows.rows):  # a cell that is being edited stays open
            self.rows.rows = rows
        else:
            self.rows.beginResetModel()
            self.rows.rows = rows
            self.rows.endResetModel()
        self.setCurrentIndex(self.rows.index(min(current, len(rows) - 1), column))
        self._fit()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.row >= 0 and not self.editing:
                self.chosen.emit(self.row)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(60, 0, -60, 0), flags, self.hint)

    def _choose(self, index: QModelIndex) -> None:
        if not self.rows.cell(index).editable:
            self.chosen.emit(index.row())

    def _restyle(self) -> None:
        self._setter.font = book_font()
        self._fit()
        self.viewport().update()

    def _fit(self) -> None:
        """Only the rows in sight are measured."""
        row = max(self.rowAt(0), 0)
        while row < len(self.rows.rows) and self.rowViewportPosition(row) < self.viewport().height():
            cells = (self.rows.index(row, column) for column in range(len(self.rows.titles)))
            self.setRowHeight(
                row, max(self._setter.sizeHint(QStyleOptionViewItem(), c).height() for c in cells)
            )
            row += 1
