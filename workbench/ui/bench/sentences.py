"""The sentences behind a number, side by side."""

from pathlib import Path

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QResizeEvent, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from workbench.jobs.bench.pages import Cell, Question, Whereabouts
from workbench.ui.bench.inquiry import Inquiry
from workbench.ui.bench.sheets import Index, SheetView
from workbench.ui.bench.tab import Note
from workbench.ui.editor.lettering import direction, flow, one_paragraph, qt_length
from workbench.ui.labels import plain_label
from workbench.ui.theme import book_font, ink

_MARGIN, _GUTTER = 7, 18
_PLACE_WIDTH = 118
_EMPTY = "Choose a number, a word or a point, and the sentences behind it are shown here."


def _text_font() -> QFont:
    """A little smaller than the reader's, as there are more columns."""
    font = book_font()
    font.setPointSize(font.pointSize() - 1)
    return font


class _Typesetter(QStyledItemDelegate):
    def __init__(self, view: SheetView) -> None:
        super().__init__(view)
        self._view, self.font = view, _text_font()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        layout = self._set(index)
        return QSize(_PLACE_WIDTH, round(layout.boundingRect().height()) + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, rect = option.palette, option.rect
        painter.save()
        painter.setClipRect(rect)
        lit = index.row() == self._view.currentIndex().row() and not index.column()
        painter.fillRect(rect, palette.alternateBase() if lit else palette.base())
        painter.setPen(palette.mid().color())
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(rect.left(), rect.top(), 2, rect.height(), palette.link())
        painter.setPen((palette.text() if index.column() else palette.placeholderText()).color())
        self._set(index).draw(painter, QPointF(rect.left() + _MARGIN, rect.top() + _MARGIN))
        painter.restore()

    def _set(self, index: Index) -> QTextLayout:
        cell = self._view.sheet.cell(index) or Cell("…")
        text, style = one_paragraph(cell.text), QTextCharFormat()
        style.setBackground(ink("spot"))
        style.setFontWeight(QFont.Weight.DemiBold)  # so that colour is not the only sign
        ranges = []
        for start, end in cell.spans:
            ranges.append(span := QTextLayout.FormatRange())
            span.start, span.length, span.format = qt_length(text[:start]), qt_length(text[start:end]), style
        layout = QTextLayout(text, self.font if index.column() else self._view.font())
        layout.setTextOption(flow(direction(text)))
        layout.setFormats(ranges)
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(self._view.columnWidth(index.column()) - _GUTTER, 20))
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout


class _Columns(SheetView):
    """Only the rows in view are set in type, so a whole book opens at once."""

    def __init__(self, inquiry: Inquiry) -> None:
        super().__init__(inquiry, "Sentences")
        self.typesetter = _Typesetter(self)
        self.setItemDelegate(self.typesetter)
        self.verticalHeader().setDefaultSectionSize(64)
        self.horizontalHeader().setMinimumSectionSize(_PLACE_WIDTH)
        self.soon = QTimer(self, singleShot=True, interval=0)
        self.soon.timeout.connect(self._measure)
        for signal in (
            self.sheet.dataChanged,
            self.verticalScrollBar().valueChanged,
            self.horizontalHeader().sectionResized,
        ):
            signal.connect(lambda *_: self.soon.start())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Down reads a sentence that is taller than the pane to its end, before it goes to the next."""
        room, bar = self.viewport().height(), self.verticalScrollBar()
        below = self.visualRect(self.currentIndex()).bottom() - room
        if event.key() == Qt.Key.Key_Down and below > 0 and bar.value() < bar.maximum():
            bar.setValue(bar.value() + min(below, room * 2 // 3))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        share = (self.viewport().width() - _PLACE_WIDTH) // max(header.count() - 1, 1)
        for column in range(header.count()):
            header.resizeSection(column, max(share, 190) if column else _PLACE_WIDTH)
        self.soon.start()

    def _measure(self) -> None:
        row, current = max(self.rowAt(0), 0), self.currentIndex()
        seen = self.visualRect(current).intersects(self.viewport().rect())
        while row < self.sheet.rowCount() and self.rowViewportPosition(row) < self.viewport().height():
            before, option = self.rowHeight(row), QStyleOptionViewItem()
            cells = (self.sheet.index(row, column) for column in range(self.sheet.columnCount()))
            self.setRowHeight(row, max(self.typesetter.sizeHint(option, cell).height() for cell in cells))
            if seen and row <= current.row() and before != self.rowHeight(row):
                self.updateGeometries()
                self.scrollTo(current)
            row += 1


class SentencesPane(QWidget):
    jumped = Signal(Whereabouts)

    def __init__(self, inquiry: Inquiry) -> None:
        super().__init__()
        self.rows = _Columns(inquiry)
        self.title, self.note = plain_label(), Note(3)
        font = self.title.font()
        font.setBold(True)
        self.title.setFont(font)
        self.jump = QPushButton("Show in the boo&k")
        self._project: Path | None = None
        words, head, layout = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        words.setSpacing(2)
        words.addWidget(self.title)
        words.addWidget(self.note)
        head.setContentsMargins(16, 10, 16, 2)
        head.addLayout(words, 1)
        head.addWidget(self.jump, alignment=Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(head)
        layout.addWidget(self.rows, 1)
        self.rows.setStyleSheet(f"{self.rows.styleSheet()} QTableView {{ margin-left: 9px; }}")
        self.setFocusProxy(self.rows)
        self.rows.sheet.modelReset.connect(self._describe)
        self.rows.reached.connect(self._offer_jump)
        self.rows.entered_cell.connect(self._jump)
        self.jump.clicked.connect(self._jump)
        inquiry.compared.connect(lambda: self.rows.sheet.put(None))
        self._describe()

    def put(self, question: Question | None) -> None:
        if question != self.rows.sheet.question:
            self.rows.sheet.put(question)

    def follow(self, project: Path | None) -> None:
        """Let this project's sentences lead to the reader."""
        self._project = project
        self._offer_jump()

    def restyle(self) -> None:
        self.rows.typesetter.font = _text_font()
        self.rows.soon.start()
        self.rows.viewport().update()

    def _whereabouts(self) -> Whereabouts | None:
        cell = self.rows.sheet.cell(self.rows.currentIndex())
        where = cell.whereabouts if cell else None
        return where if where and where.project == self._project else None

    def _offer_jump(self) -> None:
        self.jump.setVisible(self._whereabouts() is not None)

    def _jump(self) -> None:
        if where := self._whereabouts():
            self.jumped.emit(where)

    def _describe(self) -> None:
        sheet = self.rows.sheet
        self.title.setText(sheet.head.title or "Sentences")
        self.note.put(sheet.head.note if sheet.head.title else "Looking…" if sheet.question else _EMPTY)
        self.rows.setAccessibleDescription(f"{sheet.head.title}. {sheet.head.note}")
        self.rows.setCurrentIndex(sheet.index(0, 0))
        self.rows.scrollToTop()
        self._offer_jump()
