"""A list of candidates set as prose, in which a row can be picked and a word can be pointed at."""

from collections.abc import Sequence
from html import escape
from typing import cast

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QFrame, QListWidget, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from workbench.book.difference import word_at
from workbench.ui.candidates.rows import FIGURES, Row, Span, set_in_type, styled
from workbench.ui.editor.lettering import line_step, plain_offset
from workbench.ui.theme import book_font

Align, Key = Qt.AlignmentFlag, Qt.Key
Index = QModelIndex | QPersistentModelIndex

_GUTTER = 38  # for the number
_PADDING, _GAP = 2, 12
_REMARKS = 0.23  # of the width
_ROOM_FOR_FIGURES = 620


class CandidateList(QListWidget):
    """With `brief` there are no numbers or figures, and a click anywhere picks."""

    picked = Signal(int)
    word_chosen = Signal(int, int, int)  # the row, and the word's span

    def __init__(self, parent: QWidget, *, brief: bool = False) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = ()
        self.word: tuple[int, Span] | None = None  # under the pointer, or reached by the arrow keys
        self._brief, self._face = brief, book_font()
        self._gutter = _GAP if brief else _GUTTER
        self._layouts: dict[int, QTextLayout] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_Delegate(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.verticalScrollBar().setSingleStep(12)
        self.setMouseTracking(True)

    def show_rows(self, rows: Sequence[Row]) -> None:
        """Where the candidates are the same ones, or more, the scrolling and the keyboard's place stay."""
        held = [row.candidate for row in self.rows]
        same = bool(held) and [row.candidate for row in rows[: len(held)]] == held
        if not same:
            self.clear()  # Qt measures the old items once more, so their rows must still be there
        reset = not same or [row.differences for row in rows] != [row.differences for row in self.rows]
        self.rows = rows
        if not same:
            self.word = None
        self.addItems([row.candidate.text.plain for row in rows[self.count() :]])
        for index, row in enumerate(rows):
            item, remarks = self.item(index), row.remarks()
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, ". ".join(remarks))
            item.setToolTip("<qt>" + "<br>".join(map(escape, remarks)))
        if reset:
            self.restyle()
        self.viewport().update()
        if not same:
            self.setCurrentRow(next((index for index, row in enumerate(rows) if row.chosen), 0))

    def restyle(self) -> None:
        self._face = book_font()
        self._layouts.clear()
        self.doItemsLayout()

    def small_font(self) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.92)
        return font

    def columns(self) -> list[tuple[int, int]]:
        """The left edge and width of the text, the remarks, and each figure that there is room for."""
        width = self.viewport().width() - _GAP
        figure = QFontMetrics(self.small_font()).horizontalAdvance("−0.0000") + _GAP
        count = 0 if self._brief or width < _ROOM_FOR_FIGURES else len(FIGURES)
        figures = width - count * figure
        remarks = 0 if self._brief and not any(row.warning for row in self.rows) else int(width * _REMARKS)
        return [
            (self._gutter, max(40, figures - remarks - _GAP - self._gutter)),
            (figures - remarks, remarks),
            *((figures + index * figure, figure) for index in range(count)),
        ]

    def row_height(self, index: int) -> int:
        return self._layout(index).lineCount() * line_step(self._face) + 2 * _PADDING

    def point_of(self, index: int, offset: int) -> QPoint:
        """Where in the viewport a character of a row stands."""
        position = styled(self.rows[index].candidate.text.plain, (offset, offset), QTextCharFormat()).start
        line = self._layout(index).lineForTextPosition(position)
        x, _ = cast("tuple[float, int]", line.cursorToX(position))
        top = self.visualItemRect(self.item(index)).top() + _PADDING
        return QPoint(self._gutter + round(x), top + round(line.y() + line.height() / 2))

    def step_word(self, direction: int) -> None:
        if (index := self.currentRow()) < 0:
            return
        plain = self.rows[index].candidate.text.plain
        start, end = self.word[1] if self.word and self.word[0] == index else (len(plain), -1)
        offsets = range(end + 1, len(plain)) if direction > 0 else range(start - 1, -1, -1)
        if (offset := next((at for at in offsets if plain[at].isalnum()), None)) is not None:
            self._light((index, word_at(plain, offset)))
            y, bar = self.point_of(index, offset).y(), self.verticalScrollBar()
            if not 0 < y < self.viewport().height():
                bar.setValue(bar.value() + y - self.viewport().height() // 2)

    def paint_row(self, painter: QPainter, area: QRect, index: int) -> None:
        row, palette, step = self.rows[index], self.palette(), line_step(self._face)
        current = index == self.currentRow()
        if row.chosen or (self._brief and current):
            painter.fillRect(area, palette.alternateBase())
        if current and self.hasFocus():
            painter.fillRect(QRect(area.left(), area.top(), 3, area.height()), palette.accent())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.small_font())
        top = area.top() + _PADDING
        if not self._brief:
            self._paint_number(painter, QRect(0, top, self._gutter, step), index)
        _, (left, width), *figures = self.columns()
        painter.setPen(palette.placeholderText().color())
        for (x, room), figure in zip(figures, row.figures, strict=False):
            painter.drawText(QRect(x, top, room, step), Align.AlignRight | Align.AlignVCenter, figure)
        spare = self._spare() if width else 0
        self._paint_remarks(painter, QRect(left - spare, area.top(), width + spare, area.height()), row)

        lit = QTextCharFormat()
        lit.setBackground(palette.highlight())
        lit.setForeground(palette.highlightedText())
        words = (
            [styled(row.candidate.text.plain, self.word[1], lit)]
            if self.word and self.word[0] == index
            else []
        )
        painter.setPen((palette.placeholderText() if row.ruled_out else palette.text()).color())
        self._layout(index).draw(painter, QPointF(self._gutter, top), words)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._layouts.clear()
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._light(self._word_under(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._light(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or (index := self.indexAt(point).row()) < 0:
            return
        if word := self._word_under(point):
            self.word_chosen.emit(index, *word[1])
        else:
            self.setCurrentRow(index)
            self.picked.emit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has acted, and the rows may be others by now."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Key.Key_Return, Key.Key_Enter):
            self.picked.emit(self.currentRow())
        elif key in (Key.Key_Left, Key.Key_Right):
            self.step_word(1 if key == Key.Key_Right else -1)
        elif key == Key.Key_Space and self.word:
            self.word_chosen.emit(self.word[0], *self.word[1])
        elif key == Key.Key_Escape:
            self._light(None)
            event.ignore()
        else:
            self._light(None)
            super().keyPressEvent(event)

    def _paint_number(self, painter: QPainter, area: QRect, index: int) -> None:
        row, palette, side = self.rows[index], self.palette(), min(area.height() - 3, area.width() - 14)
        accent, quiet = palette.accent().color(), palette.placeholderText().color()
        badge = QRect(0, 0, side, side)
        badge.moveCenter(area.center())
        painter.setPen(accent if row.chosen else palette.mid().color())
        painter.setBrush(accent if row.pinned else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(badge)
        painter.setPen(palette.base().color() if row.pinned else accent if row.chosen else quiet)
        painter.drawText(badge, Align.AlignCenter, "·" if row.foreseen else str(row.number or "+"))

    def _spare(self) -> int:
        """The width that short sentences leave to the remarks."""
        layouts = [self._layout(index) for index in range(len(self.rows))]
        if any(layout.lineCount() > 1 for layout in layouts):
            return 0
        used = max(layout.lineAt(0).naturalTextRect().right() for layout in layouts)
        return max(0, self.columns()[0][1] - int(used) - _GAP)

    def _paint_remarks(self, painter: QPainter, area: QRect, row: Row) -> None:
        """As many lines as the text beside them has room for; the tooltip has them whole."""
        palette, metrics = self.palette(), painter.fontMetrics()
        remarks = [
            (row.warning, palette.brightText()),
            (row.verdict, palette.accent() if row.chosen else palette.placeholderText()),
        ]
        room, lines = max(1, area.height() // metrics.height()), []
        for remark, brush in remarks:
            words = remark.split()
            while words and room:
                count, room = len(words), room - 1
                while (
                    room and count > 1 and metrics.horizontalAdvance(" ".join(words[:count])) > area.width()
                ):
                    count -= 1
                lines.append((" ".join(words[:count]), brush))
                words = words[count:]
        level = _PADDING + (line_step(self._face) - metrics.height()) // 2  # with the text's first line
        y = area.top() + min(level, (area.height() - len(lines) * metrics.height()) // 2) + metrics.ascent()
        for number, (line, brush) in enumerate(lines):
            painter.setPen(brush.color())
            elided = metrics.elidedText(line, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area.left(), y + number * metrics.height(), elided)

    def _layout(self, index: int) -> QTextLayout:
        if index not in self._layouts:
            self._layouts[index] = set_in_type(self.rows[index], self._face, self.columns()[0][1])
        return self._layouts[index]

    def _word_under(self, point: QPoint) -> tuple[int, Span] | None:
        if self._brief or (index := self.indexAt(point).row()) < 0:
            return None
        layout, x = self._layout(index), point.x() - self._gutter
        y = point.y() - self.visualItemRect(self.item(index)).top() - _PADDING
        line = layout.lineAt(min(max(0, y // line_step(self._face)), layout.lineCount() - 1))
        if not line.naturalTextRect().left() <= x <= line.naturalTextRect().right():
            return None
        plain = self.rows[index].candidate.text.plain
        start, end = word_at(plain, plain_offset(plain, line.xToCursor(x)))
        return (index, (start, end)) if start < end else None

    def _light(self, word: tuple[int, Span] | None) -> None:
        if word != self.word:
            self.word = word
            self.viewport().update()


class _Delegate(QStyledItemDelegate):
    def __init__(self, listing: CandidateList) -> None:
        super().__init__(listing)
        self._listing = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self._listing.viewport().width(), self._listing.row_height(index.row()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        self._listing.paint_row(painter, option.rect, index.row())
        painter.restore()
