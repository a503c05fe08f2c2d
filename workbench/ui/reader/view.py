"""The scrolling columns of prose."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTextCharFormat
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from workbench.book.structure import PLAIN, SOURCE, TAILORED
from workbench.jobs.desk.edits import Touched
from workbench.ui.editor.draft import DraftEditor
from workbench.ui.labels import rendering_title
from workbench.ui.reader.galley import Galley
from workbench.ui.reader.typeset import span
from workbench.ui.sitting import Sitting, Spot
from workbench.ui.theme import book_font

_MARGIN, _HEAD = 18, 30


class Reader(QAbstractScrollArea):
    """Its place is a row and an offset into it, which holds still as guessed heights are mended."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.setAccessibleName("The book, side by side")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self._sitting = sitting
        self.galley = Galley(sitting.desk, (SOURCE, PLAIN, TAILORED), book_font())
        self._row, self._offset = 0, 0.0
        self._syncing = False
        self.clicked_at: Spot | None = None
        self.editor = DraftEditor(sitting, self.viewport())
        self.editor.hide()
        sitting.moved.connect(self._reveal)
        sitting.changed.connect(self._refresh)

    def place_of(self, segment: int, rendering: str) -> QPointF | None:
        """A point of the viewport at the start of a segment, if its row is in sight."""
        column = self.galley.columns.index(rendering)
        for row, top in self._in_sight():
            cell = self.galley.cells(row)[column]
            if segment in cell.extents:
                start = cell.extents[segment][0] + 1
                line = cell.layout.lineForTextPosition(start)
                x, _ = cast(tuple[float, int], line.cursorToX(start))
                return QPointF(self._left(column) + x, top + line.y() + line.height() / 2)
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, lit = self.palette(), QTextCharFormat()
        lit.setBackground(palette.alternateBase())
        with QPainter(self.viewport()) as painter:
            painter.setPen(palette.text().color())
            for row, top in self._in_sight():
                for column, cell in enumerate(self.galley.cells(row)):
                    current = cell.extents.get(self._sitting.current)
                    marks = [span(*current, lit)] if current else []
                    cell.layout.draw(painter, QPointF(self._left(column), top), marks)
            painter.fillRect(0, 0, self.viewport().width(), _HEAD, palette.window())
            for column, name in enumerate(self.galley.columns):
                left = self._left(column)
                painter.setPen(palette.placeholderText().color())
                head = QRectF(left, 0, self.galley.width, _HEAD)
                painter.drawText(head, Qt.AlignmentFlag.AlignVCenter, rendering_title(name))
                painter.setPen(palette.mid().color())
                painter.drawLine(QPointF(left - _MARGIN, 0), QPointF(left - _MARGIN, self.height()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.galley.resize(max(40, self.viewport().width() / len(self.galley.columns) - 2 * _MARGIN))
        self._scroll(0)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._syncing:
            return
        bar = self.verticalScrollBar()
        if abs(dy) > 2 * self.height() or bar.value() == 0:
            self._row = self.galley.row_at(bar.value())
            self._offset, dy = bar.value() - self.galley.top(self._row), 0
        self._scroll(-dy)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        column = min(int(point.x() / (self.galley.width + 2 * _MARGIN)), len(self.galley.columns) - 1)
        above = [(row, top) for row, top in self._in_sight() if top - self.galley.inset(row) <= point.y()]
        if above and point.y() > _HEAD:
            row, top = above[-1]
            segment = self.galley.cells(row)[column].segment_at(point - QPointF(self._left(column), top))
            self._sitting.go_to(segment or self.galley.rows[row].segments[0].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
        if event.key() in steps:
            self._sitting.step(steps[event.key()])
        else:
            super().keyPressEvent(event)

    def _left(self, column: int) -> float:
        return _MARGIN + column * (self.galley.width + 2 * _MARGIN)

    def _in_sight(self) -> Iterator[tuple[int, float]]:
        """Each visible row, and the top of its first line."""
        row, y = self._row, _HEAD - self._offset
        while row < len(self.galley.rows) and y < self.viewport().height():
            yield row, y + self.galley.inset(row)
            y += self.galley.height(row)
            row += 1

    def _scroll(self, pixels: float) -> None:
        galley, last = self.galley, len(self.galley.rows) - 1
        self._offset += pixels
        while self._offset < 0 and self._row > 0:
            self._row -= 1
            self._offset += galley.height(self._row)
        while self._offset >= galley.height(self._row) and self._row < last:
            self._offset -= galley.height(self._row)
            self._row += 1
        self._offset = max(0.0, self._offset)
        bar = self.verticalScrollBar()
        if not bar.isSliderDown():
            self._syncing = True
            position = round(galley.top(self._row) + self._offset)
            bar.setPageStep(self.viewport().height() - 2 * _HEAD)
            bar.setMaximum(max(position, round(galley.top(last + 1) - self.viewport().height() / 2)))
            bar.setValue(position)
            self._syncing = False
        self.viewport().update()

    def _reveal(self, segment: int) -> None:
        row = self.galley.row_of[segment]
        extents = [cell.rows_of(segment) for cell in self.galley.cells(row) if segment in cell.extents]
        first, last = min(top for top, _ in extents), max(bottom for _, bottom in extents)
        top = dict(self._in_sight()).get(row)
        if top is None or top + first < _HEAD or top + last > self.viewport().height():
            self._row, self._offset = row, first - self.viewport().height() / 5
        self._scroll(0)

    def _refresh(self, touched: Touched) -> None:
        if touched.structure:
            width, self.galley = (
                self.galley.width,
                Galley(self._sitting.desk, self.galley.columns, book_font()),
            )
            self.galley.resize(width)
        else:
            self.galley.forget(touched.segments)
        self._scroll(0)
